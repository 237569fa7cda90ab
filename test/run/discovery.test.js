import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

async function suiteNames(files) {
  const { suites } = await run({ root: writeProject(files), dryRun: true });
  return suites.map(({ suiteName }) => suiteName);
}

const IMPORTS = {
  "import { describe } from 'node:test'; import { it } from 'vitest';": ['vitest'],
  "import { describe, mock } from 'node:test';": ['vitest'],
  "const { mock } = require('node:test');": ['vitest'],
  "import { expect } from 'vitest'; import {\n  it,\n} from 'node:test';": ['node:test', 'vitest'],
  "import it, { mock } from 'node:test';": ['node:test', 'vitest'],
  "const it = require('node:test');": ['node:test', 'vitest'],
};
for (const [header, expected] of Object.entries(IMPORTS)) {
  test(`a file belongs to the runner that declares its tests: ${JSON.stringify(header)}`, async () => {
    const files = {
      'package.json': { scripts: { test: 'vitest run' }, devDependencies: { vitest: '4' } },
      'test/price.test.js': `${header}\nit('adds', () => {});`,
    };
    assert.deepEqual(await suiteNames(files), expected);
  });
}

test("cargo-fuzz's crate is a suite only if it has tests", async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"',
    'src/lib.rs': '#[test]\nfn adds() {}',
    'fuzz/Cargo.toml': '[package]\nname = "shop-fuzz"\n[package.metadata]\ncargo-fuzz = true\n[workspace]',
    'fuzz/fuzz_targets/parse.rs': 'fuzz_target!(|data: &[u8]| {});',
  };
  assert.deepEqual(await suiteNames(files), ['cargo']);
  assert.deepEqual(await suiteNames({ ...files, 'fuzz/src/lib.rs': files['src/lib.rs'] }), ['cargo', 'fuzz:cargo']);
});
