import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { openWorkspace, readTestFiles } from '../../dist/analysis/workspace/index.js';
import { writeProject } from '../support/project.js';

async function declaring(packages, name) {
  const files = Array.from({ length: packages }, (_, index) => [
    [`p${index}/Gemfile`, 'gem "rspec"'],
    [`p${index}/spec/support/kit.rb`, `def verify; end\n${index === 1 ? '' : 'def elsewhere; end'}`],
    [`p${index}/spec/a_spec.rb`, 'it("a") { verify }'],
  ]);
  const root = writeProject(Object.fromEntries(files.flat()));
  const { sources } = (await openWorkspace({ root, cwd: root })).linker;
  await sources.loadFor('p1/spec/a_spec.rb');
  return sources.filesDeclaring(name, sources.parse('p1/spec/a_spec.rb'));
}

test('a name that a few projects declare is looked for in all of them', async () => {
  assert.equal((await declaring(3, 'verify')).length, 3);
});

test("a name that many projects declare is looked for in the test's own, where that has it", async () => {
  assert.deepEqual(await declaring(30, 'verify'), ['p1/spec/support/kit.rb']);
  assert.equal((await declaring(30, 'elsewhere')).length, 29);
});

/** The other files that were parsed in order to judge one test file. */
async function openedFor(path, files) {
  const root = writeProject(files);
  const workspace = await openWorkspace({ root, cwd: root, paths: [path] });
  const { sources } = workspace.linker;
  const opened = new Set();
  const open = sources.file.bind(sources);
  sources.file = (other) => (opened.add(other), open(other));
  await readTestFiles(workspace, 'mocks', () => {});
  return [...opened].filter((other) => other !== path);
}

const inEach = (files) =>
  Object.fromEntries(
    ['a', 'b', 'c'].flatMap((project) => Object.entries(files).map(([path, text]) => [`${project}/${path}`, text])),
  );

test("a Kotlin test opens its own project's helper, and no other's class of its name", async () => {
  const files = inEach({
    'build.gradle.kts': '',
    'src/test/kotlin/Kit.kt': 'package shop\nfun settled(n: Int) { check(n > 0) }\n',
    'src/test/kotlin/CartTest.kt':
      'package shop\nimport org.junit.Test\nclass CartTest {\n  @Test fun pays() { settled(pay()) }\n}\n',
  });
  assert.deepEqual(await openedFor('b/src/test/kotlin/CartTest.kt', files), ['b/src/test/kotlin/Kit.kt']);
});

test("a Swift test opens its own project's extension, and no other's class of its name", async () => {
  const files = inEach({
    'Package.swift': '',
    'Tests/Kit.swift': 'import XCTest\nextension CartTests {\n  func settled() { XCTAssertTrue(paid) }\n}\n',
    'Tests/CartTests.swift': 'import XCTest\nclass CartTests: XCTestCase {\n  func testPays() { settled() }\n}\n',
  });
  assert.deepEqual(await openedFor('b/Tests/CartTests.swift', files), ['b/Tests/Kit.swift']);
});

test("a Rust test looks into another crate's test code only where a feature offers it", async () => {
  const helper = 'pub mod kit {\n  pub struct Probe;\n  impl Probe { pub fn settle(&self) { assert!(paid()); } }\n}\n';
  const files = {
    ...inEach({ 'Cargo.toml': '[package]\nname = "shop"\n' }),
    'a/src/lib.rs': `#[cfg(test)]\n${helper}`,
    'b/tests/cart.rs': '#[test]\nfn pays() { for cart in carts() { cart.settle(); } }\n',
    'c/src/lib.rs': `#[cfg(any(test, feature = "kit"))]\n${helper}`,
  };
  assert.deepEqual(await openedFor('b/tests/cart.rs', files), ['c/src/lib.rs']);
});

test('a call that too many helpers are named for to follow is not said to check nothing', async () => {
  const confidenceAmong = async (helpers) => {
    const kits = Array.from({ length: helpers }, (_, index) => [
      `tests/helpers/kit${index}.py`,
      'def settle(self):\n  pay()\n',
    ]);
    const root = writeProject({
      ...Object.fromEntries(kits),
      'tests/test_cart.py': 'def test_pays(cart):\n  cart.settle()\n',
    });
    const { findings } = await audit({ root, cwd: root });
    return findings.find(({ rule }) => rule === 'no-assertion').confidence;
  };
  assert.notEqual(await confidenceAmong(200), 'low');
  assert.equal(await confidenceAmong(201), 'low');
});

test('each of many projects is judged by its own helper, whichever was read first', async () => {
  const files = Array.from({ length: 20 }, (_, index) => [
    [`p${index}/Gemfile`, 'gem "rspec"'],
    [`p${index}/spec/support/kit.rb`, `def settle\n  ${index === 7 ? 'pay' : 'expect(pay).to eq(1)'}\nend\n`],
    [`p${index}/spec/a_spec.rb`, 'describe "a" do\n  it("pays") { settle }\nend\n'],
  ]);
  const root = writeProject(Object.fromEntries(files.flat()));
  const { findings } = await audit({ root, cwd: root });
  assert.deepEqual(
    findings.filter(({ rule }) => rule === 'no-assertion').map(({ file }) => file),
    ['p7/spec/a_spec.rb'],
  );
});

test("a Go test opens the file with its own type's method, and no other type's of that name", async () => {
  const method = (receiver) =>
    `package shop\nimport "testing"\nfunc (${receiver}) settle(t *testing.T) { t.Fatal("open") }\n`;
  const files = {
    'go.mod': 'module shop\n',
    'cart_test.go':
      'package shop\nimport "testing"\ntype cart[T any] struct{}\nfunc TestPays(t *testing.T) {\n\tvar c cart[int]\n\tc.settle(t)\n}\n',
    'cart_kit_test.go': method('c *cart[T]'),
    'till_kit_test.go': method('c *till'),
  };
  assert.deepEqual(await openedFor('cart_test.go', files), ['cart_kit_test.go']);
});
