import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit, list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

function crate(files) {
  const root = writeProject({ 'Cargo.toml': '[package]\nname = "shop"\n', ...files });
  return { root, cwd: root };
}

async function listed(files, ...fields) {
  const { tests } = await list(crate(files));
  return tests.map((found) => fields.map((field) => found[field]));
}

test('inline modules are suites, and tests/ is the integration layer', async () => {
  const files = {
    'src/lib.rs': '#[cfg(test)]\nmod tests {\n  mod cart {\n    #[test]\n    fn sums() { run(); }\n  }\n}\n',
    'tests/pay.rs': '#[tokio::test]\nasync fn pays() { run(); }\n',
  };
  assert.deepEqual(await listed(files, 'id', 'layer', 'framework'), [
    ['src/lib.rs::tests::cart::sums', 'unit', 'cargo-test'],
    ['tests/pay.rs::pays', 'integration', 'cargo-test'],
  ]);
});

test('an ignore before an rstest case skips only that case', async () => {
  const text = `#[rstest]\n#[ignore]\n#[case(1)]\n#[case(2)]\nfn some(#[case] n: u8) { run(n); }
#[rstest]\n#[case(1)]\n#[ignore]\nfn all(#[case] n: u8) { run(n); }\n`;
  assert.deepEqual(await listed({ 'tests/a.rs': text }, 'name', 'status'), [
    ['some', 'conditional'],
    ['all', 'skipped'],
  ]);
});

test('a test inside a function is not listed', async () => {
  const text = 'fn outer() {\n  #[test]\n  fn inner() { run(); }\n}\n#[test]\nfn seen() { run(); }\n';
  assert.deepEqual(await listed({ 'tests/a.rs': text }, 'name'), [['seen']]);
});

test('a finding inside nested macros keeps its place after wide characters', async () => {
  const text = 'wrap! {\n  // 🛒 é\n  #[test]\n  fn sums() {\n    assert!(dbg!(sum()));\n  }\n}\n';
  const { findings } = await audit({ ...crate({ 'tests/a.rs': text }), rules: { 'pyramid-shape': 'off' } });
  assert.deepEqual(
    findings.map(({ rule, line, column }) => [rule, line, column]),
    [['debug-output', 5, 13]],
  );
});

test('a syntax error in one test leaves the others audited', async () => {
  const text = '#[test]\nfn broken() { let = ; }\n\n#[test]\nfn adds() { add(1); }\n';
  const { findings } = await audit({ ...crate({ 'tests/a.rs': text }), rules: { 'pyramid-shape': 'off' } });
  assert.deepEqual(
    findings.filter(({ confidence }) => confidence !== 'low').map(({ rule, line }) => [rule, line]),
    [['no-assertion', 5]],
  );
});
