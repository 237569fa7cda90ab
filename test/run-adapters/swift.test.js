// The outputs here are written after the formats that the tools document. No Swift toolchain is run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADAPTERS } from '../../dist/toolchains/swift/index.js';
import { replay } from './replay.js';

const [swift] = ADAPTERS;
const FILE = 'ROOT/Tests/ShopTests/PriceTests.swift';
const SHOP = {
  'Package.swift': '',
  'Tests/ShopTests/PriceTests.swift': 'import XCTest',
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

test("reads Swift Testing's xunit file, with the printed place, and only new coverage", async () => {
  const output = `✔ Test adds() passed after 0.001 seconds.
✘ Test rounds() recorded an issue at PriceTests.swift:7:5: Expectation failed: 1 == 2
✘ Test rounds() failed after 0.001 seconds with 1 issue.
✘ Test run with 2 tests failed after 0.002 seconds with 1 issue.`;
  const files = {
    'ROOT/.build/debug/codecov/Shop.json': '{}',
    'SCRATCH/results-swift-testing.xml': `<testsuites><testsuite name="TestResults"><testcase classname="ShopTests" name="adds()" />
<testcase classname="ShopTests" name="rounds()"><failure message="Expectation failed: 1 == 2" /></testcase></testsuite></testsuites>`,
  };
  assert.deepEqual(await replay(swift, SHOP, { output, files, exitCode: 1, coverage: true }), {
    command: ['swift', 'test', '--xunit-output', 'SCRATCH/results.xml', '--enable-code-coverage'],
    tests: [
      ['passed', 'adds()'],
      ['failed', 'rounds()', FILE, 7, 'Expectation failed: 1 == 2'],
    ],
    faults: [],
    noTests: false,
    coverageFiles: ['ROOT/.build/debug/codecov/Shop.json'],
  });
});

test('a compile error is a fault with its place', async () => {
  const { faults } = await replay(swift, SHOP, { output: `${FILE}:4:9: error: cannot find 'x' in scope`, exitCode: 1 });
  assert.deepEqual(faults, [{ name: 'Build failed', message: "cannot find 'x' in scope", file: FILE, line: 4 }]);
});

test('a package without a test target has no tests', async () => {
  const output = "error: no tests found; create a target in the 'Tests' directory";
  assert.equal((await replay(swift, SHOP, { output, exitCode: 1 })).noTests, true);
});
