import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADAPTERS as CARGO } from '../../dist/toolchains/cargo/index.js';
import { ADAPTERS as GO } from '../../dist/toolchains/go/index.js';
import { coverageIn } from './replay.js';

test("Cargo's report loses test files, dependencies and inline tests", async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': 'fn a() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn b() {\n    }\n}\nfn c() {}\n',
    'tests/api.rs': '#[test]\nfn d() {}\n',
  };
  const record = (file, lines) => `SF:${file}\n${lines.map((line) => `DA:${line},1\n`).join('')}end_of_record\n`;
  const report = record('src/lib.rs', [1, 5, 6, 8]) + record('tests/api.rs', [2]) + record('/registry/lib.rs', [1]);
  assert.equal(await coverageIn(CARGO[0], files, { 'SCRATCH/lcov.info': report }), '2/2');
});

test("Go's report loses test support and vendored code", async () => {
  const paths = ['price.go', 'testutil/fake.go', 'vendor/tax/tax.go'];
  const files = { 'go.mod': 'module example.com/shop\n', ...Object.fromEntries(paths.map((path) => [path, ''])) };
  const profile = (own) => `mode: set\n${own.map((path) => `example.com/shop/${path}:1.1,2.2 1 1\n`).join('')}`;
  assert.equal(await coverageIn(GO[0], files, { 'SCRATCH/cover.out': profile(paths) }), '1/1');
});
