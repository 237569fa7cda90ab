// No Swift toolchain is run. Output that is not recorded follows the formats that the tools document.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADAPTERS } from '../../dist/toolchains/swift/index.js';
import { coverageIn, declared, recorded, replay } from './replay.js';

const [swift] = ADAPTERS;
const FILE = 'ROOT/Tests/ShopTests/PriceTests.swift';
const SHOP = {
  'Package.swift': '',
  'Tests/ShopTests/PriceTests.swift': 'import XCTest',
  'Tests/ShopTests/CartTests.swift': 'import Testing',
  'Sources/Shop/Price.swift': '',
  '.build/debug/codecov/Old.json': '{}',
};

for (const [system, spell] of [
  ['Linux', (name) => `PriceTests.${name}`],
  ['macOS', (name) => `-[ShopTests.PriceTests ${name}]`],
]) {
  test(`keeps XCTest's results on ${system}, up to a hang`, async () => {
    const output = `Test Case '${spell('testAdds')}' passed (0.001 seconds).
${FILE}:9: error: ${spell('testRounds')} : XCTAssertTrue failed
Test Case '${spell('testRounds')}' failed (0.002 seconds).
${FILE}:12: ${spell('testLater')} : Test skipped - later
Test Case '${spell('testLater')}' skipped (0.0 seconds).
Test Case '${spell('testHangs')}' started.`;
    const { tests } = await replay(swift, SHOP, { output, exitCode: null });
    assert.deepEqual(tests, [
      ['passed', 'testAdds'],
      ['failed', 'testRounds', FILE, 9, 'XCTAssertTrue failed'],
      ['skipped', 'testLater'],
    ]);
  });
}

test('a package without a test target has no tests', async () => {
  const output = "error: no tests found; create a target in the 'Tests' directory";
  assert.equal((await replay(swift, SHOP, { output, exitCode: 1 })).noTests, true);
});

const CART = 'ROOT/Tests/ShopTests/CartTests.swift';
const XML = { 'SCRATCH/results-swift-testing.xml': recorded('swift-failures.xml') };
const TRAP = ['ROOT/Sources/Shop/Price.swift', 10, 'Fatal error: no price'];
const crash = (during) => ({
  name: 'crashed',
  file: TRAP[0],
  line: 10,
  message: `Fatal error: no price (while running ${during}). Later tests did not run.`,
});

test('counts and places the tests of both frameworks, also after output without a newline', async () => {
  const run = { output: recorded('swift-failures.txt'), files: XML, exitCode: 1, coverage: true };
  const { command, tests, faults, warnings, coverageFiles } = await replay(swift, SHOP, run);
  assert.equal(command.join(' '), 'swift test --xunit-output SCRATCH/results.xml --enable-code-coverage');
  assert.deepEqual(tests.toSorted(), [
    ['failed', 'adds()', CART, 11, 'Expectation failed: (add(2, 2) → 4) == 5'],
    ['failed', 'rounds()', CART, 6, 'Expectation failed: (add(1, 2) → 3) == 4'],
    ['failed', 'small(n:)', CART, 7, 'Expectation failed: (n → 3) < 3'],
    ['failed', 'testRounds', FILE, 9, 'XCTAssertEqual failed: ("3") is not equal to ("4") - '],
    ...['adds()', 'crashes()', 'free()', 'known()', 'testAdds', 'testAddsMore', 'testCrashes'].map((name) => [
      'passed',
      name,
    ]),
    ...['adds()', 'later()', 'testLater'].map((name) => ['skipped', name]),
  ]);
  assert.deepEqual([faults, coverageFiles], [[], []]);
  assert.match(warnings[0], /only when every test passes/);
});

test('a crash in XCTest fails its test, and Swift Testing still counts', async () => {
  const { tests, faults } = await replay(swift, SHOP, {
    output: recorded('swift-xctest-crash.txt'),
    files: XML,
    exitCode: 1,
  });
  assert.deepEqual(faults, [crash('PriceTests.testCrashes')]);
  assert.deepEqual([tests.length, tests.at(-1)], [12, ['failed', 'testCrashes', ...TRAP]]);
});

test('a crash in Swift Testing keeps the printed results, and blames no test among several', async () => {
  const output = recorded('swift-testing-crash.txt');
  const files = { 'SCRATCH/results-swift-testing.xml': '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n' };
  const alone = await replay(swift, SHOP, { output, files, exitCode: 1 });
  assert.deepEqual(alone.faults, [crash('crashes()')]);
  assert.deepEqual([alone.tests.length, alone.tests.at(-1)], [14, ['failed', 'crashes()', ...TRAP]]);

  const several = await replay(swift, SHOP, { output: output.replace(/.*free\(\) passed.*/, ''), files, exitCode: 1 });
  assert.match(several.faults[0].message, /while running (?:free\(\), crashes|crashes\(\), free)\(\)/);
  assert.equal(several.tests.length, 12);
});

test('a test that ends the process with code 0 fails, and one that only prints like a trap does not', async () => {
  const start = "Test Case 'PriceTests.testAdds' started at 2027-01-02 09:04:11.986\n";
  const { tests } = await replay(swift, SHOP, { output: start });
  assert.deepEqual(tests, [['failed', 'testAdds', null, null, 'The test process exited']]);
  const output = `${start}Test Case 'PriceTests.testAdds' passed (0.0 seconds)\nFatal error: only logged`;
  assert.deepEqual((await replay(swift, SHOP, { output })).faults, []);
});

test('a compile error is one fault with its place', async () => {
  const { faults } = await replay(swift, SHOP, { output: recorded('swift-compile-error.txt'), exitCode: 1 });
  assert.deepEqual(faults, [{ name: 'Build failed', message: "cannot find 'sum' in scope", file: FILE, line: 5 }]);
});

test('coverage holds no test, generated runner or dependency', async () => {
  const files = { 'ROOT/.build/debug/codecov/Shop.json': recorded('swift-coverage.json') };
  assert.deepEqual(await coverageIn(swift, SHOP, files), '3/11');
});

test('a broken coverage report loses no result', async () => {
  const files = { 'ROOT/.build/debug/codecov/Shop.json': '{"data":[' };
  const { tests } = await replay(swift, SHOP, { output: recorded('swift-failures.txt'), files, coverage: true });
  assert.equal(tests.length, 14);
});

test('selects tests with their overloads, and an inherited one in every class', async () => {
  const file = 'Tests/ShopTests/CartTests.swift';
  const project = {
    'Package.swift': 'let package = Package(name: "Shop", targets: [.testTarget(name: "ShopTests")])',
    [file]: `import Testing
@Test func adds() {}
enum Outer { struct Cart {
  @Test func adds() {}
  @Test(arguments: [1]) func adds(n: Int) {}
  struct Nested { @Test func adds() {} }
} }
final class Plain: XCTestCase { func testAdds() {} }
class Base: XCTestCase { func testRounds() {} }
class Sale<T>: ShopTests.Base {}
class CartSpec: QuickSpec {}`,
  };
  const filters = async (path, framework, files = project) =>
    (await replay(swift, files, { only: [declared(file, path, framework)] })).command.slice(4).join(' ');
  assert.equal(await filters('adds', 'swift-testing'), String.raw`--filter ^ShopTests\.adds\(`);
  assert.equal(await filters('Cart.adds', 'swift-testing'), String.raw`--filter ^ShopTests\.Outer/Cart/adds\(`);
  assert.equal(await filters('Plain.testAdds', 'xctest'), String.raw`--filter ^ShopTests\.Plain/testAdds(/|$)`);
  assert.equal(await filters('Base.testRounds', 'xctest'), '--filter /testRounds$');
  assert.equal(await filters('CartSpec.adds', 'quick'), String.raw`--filter ^ShopTests\.CartSpec/`);
  assert.equal(await filters('Shared.adds', 'quick'), '');
  const computed = { ...project, 'Package.swift': 'let targets = [Target.testTarget(name: name)]' };
  assert.equal(await filters('Plain.testAdds', 'xctest', computed), String.raw`--filter \.Plain/testAdds(/|$)`);
});
