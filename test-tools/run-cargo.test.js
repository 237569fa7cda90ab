import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countsOf, failuresOf, suiteOf } from './support/suite-runs.js';

const crate = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
const project = (source) => ({ 'Cargo.toml': crate('shop'), 'src/lib.rs': source });

test('sums the binaries and doc tests of a workspace, and places each failure', async () => {
  const suite = await suiteOf({
    'Cargo.toml': `${crate('shop')}[dependencies]\ntax = { path = "tax" }\n[workspace]\nmembers = ["crates/*"]\n`,
    'src/lib.rs': '/// ```\n/// assert_eq!(shop::price(), 5);\n/// ```\npub fn price() -> u8 { 5 }\n',
    'tax/Cargo.toml': crate('tax'),
    'tax/src/lib.rs':
      '#[test]\n#[should_panic]\nfn panics() { panic!() }\n#[test]\n#[ignore = "later"]\nfn waits() {}\n',
    'crates/cart/Cargo.toml': crate('cart'),
    'crates/cart/src/lib.rs':
      '#[test]\nfn totals() {\n  println!("running 1 test\\ntest fake ... ok");\n  assert!(1 > 2, "too dear");\n}\n',
  });
  assert.equal(countsOf(suite), 'failed: 2 passed, 1 failed, 1 skipped');
  assert.deepEqual(failuresOf(suite), [['totals', 'crates/cart/src/lib.rs:4', 'too dear']]);
});

test('a compile error is an error with its place', async () => {
  const suite = await suiteOf(project('#[test]\nfn a() { absent() }\n'));
  assert.equal(countsOf(suite), 'error: 0 passed, 0 failed, 0 skipped');
  assert.deepEqual(failuresOf(suite), [['build', 'src/lib.rs:2', 'cannot find function `absent` in this scope']]);
});

test('a crash is an error', async () => {
  const suite = await suiteOf(project('#[test]\nfn a() { std::process::abort() }\n'));
  assert.equal(suite.status, 'error');
  assert.match(failuresOf(suite)[0][2], /SIGABRT/);
});

test('no tests is a pass', async () => {
  assert.equal(countsOf(await suiteOf(project(''))), 'passed: 0 passed, 0 failed, 0 skipped');
});

test('a hang keeps the tests that had finished', async () => {
  const suite = await suiteOf(project('#[test]\nfn a() {}\n#[test]\nfn b() { loop { std::thread::park() } }\n'), {
    timeout: 10,
  });
  assert.deepEqual([countsOf(suite), suite.timedOut], ['error: 1 passed, 0 failed, 0 skipped', true]);
});

test('a missing toolchain is named', async () => {
  const suite = await suiteOf(project('#[test]\nfn a() {}\n'), { coverage: true }, { PATH: '', CARGO_HOME: 'absent' });
  assert.equal(suite.status, 'error');
  assert.match(JSON.stringify(suite), /Install Rust/);
});
