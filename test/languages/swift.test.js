import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

async function listed(text, ...fields) {
  const root = writeProject({
    'Package.swift': '// swift-tools-version:6.0\n',
    'Tests/ShopTests/ShopTests.swift': text,
  });
  const { tests } = await list({ root, cwd: root });
  return tests.map((found) => fields.map((field) => found[field]));
}

test('each test of a mixed file has its own framework, and is named after its function', async () => {
  const text = `import Testing
import XCTest
final class CartTests: XCTestCase { func testAdds() { XCTFail() } }
@Suite("The till") struct Till {
  @Test("Café ☕ receipts") func prints() { Issue.record() }
  @Test func \`gives change\`() { Issue.record() }
}
`;
  assert.deepEqual(await listed(text, 'name', 'suite', 'framework'), [
    ['testAdds', ['CartTests'], 'xctest'],
    ['prints', ['Till'], 'swift-testing'],
    ['gives change', ['Till'], 'swift-testing'],
  ]);
});

test('a driven app and a tag set the layer', async () => {
  const text = `import XCTest
class ScreenCase: XCTestCase { let app = XCUIApplication() }
class CheckoutTests: ScreenCase { func testPays() { XCTFail() } }
@Test(.tags(.integration)) func stores() { Issue.record() }
@Test func adds() { Issue.record() }
`;
  assert.deepEqual(await listed(text, 'name', 'layer'), [
    ['testPays', 'e2e'],
    ['stores', 'integration'],
    ['adds', 'unit'],
  ]);
});

test('an #if around declarations leaves a skip unconditional, and one in a string is no directive', async () => {
  const text = `#if canImport(Testing)
import Testing
let source = """
  #else
  {
  """
@Test(.disabled()) func refunds() {}
@Test(.disabled(if: isLinux)) func scans() {}
@Test(.enabled(if: true)) func sells() {}
#endif
`;
  assert.deepEqual(await listed(text, 'name', 'line', 'status'), [
    ['refunds', 7, 'skipped'],
    ['scans', 8, 'conditional'],
    ['sells', 9, 'active'],
  ]);
});
