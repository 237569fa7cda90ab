import assert from 'node:assert/strict';
import { test } from 'node:test';
import { smoke } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { APP, CART, HOME, workflow } from './ios-support.js';

async function plan(project) {
  const root = writeProject(project);
  const report = await smoke({ root, cwd: root, generate: true });
  return {
    file: (path) => report.files.find(({ file }) => file === path),
    status: (check) => report.checks.find(({ id }) => id === check).status,
    notes: report.notes.join('\n'),
  };
}

const xctest = (name, body, rest = '') =>
  `import XCTest\nclass ${name}: XCTestCase { func testIt() {\n${body}\nXCTAssertEqual(total(), 1)\n} }\n${rest}`;
const TESTS = 'Tests/ShopTests';
const PACKAGE = {
  'Package.swift': `let package = Package(name: "Shop", targets: [.testTarget(name: "ShopTests"), .testTarget(name: "TapTests")])`,
};

test('a helper among the sources, fastlane and AppleScript each show what a test is', async () => {
  const { file } = await plan({
    ...PACKAGE,
    'Sources/Shared/Pictures.swift':
      'import SnapshotTesting\npublic func assertBoth(of view: Cart) { assertSnapshot(of: view, as: .image) }',
    'Sources/Shared/Previews.swift':
      'import SnapshotTesting\nextension Previews { func assertBoth() { Shared.assertBoth(of: cart) } }',
    [`${TESTS}/PayTests.swift`]: xctest('PayTests', 'Pay.previews.assertBoth()'),
    'fastlane/Shots.swift': 'import XCTest\nfunc snapshot(_ name: String) { Snapshot.snapshot(name) }',
    [`${TESTS}/CartTests.swift`]: xctest('CartTests', 'assertBoth(of: Cart())'),
    [`${TESTS}/LoginTests.swift`]: xctest('LoginTests', 'XCUIApplication().launch()\nsnapshot("01")'),
    [`${TESTS}/HomeTests.swift`]: xctest('HomeTests', 'NSAppleScript(source: text)?.executeAndReturnError(nil)'),
  });
  for (const name of ['Cart', 'Pay', 'Login']) {
    const { speciality, tier } = file(`${TESTS}/${name}Tests.swift`);
    assert.deepEqual([speciality, tier >= 'T2'], ['screenshot', true], name);
  }
  assert.equal(file(`${TESTS}/HomeTests.swift`).type, 'ui');
});

test("a namesake in another target, or of XCTest's own method, gives no trait", async () => {
  const { file } = await plan({
    ...PACKAGE,
    'Tests/TapTests/Waits.swift': `import XCTest
extension XCTestCase { func wait(for element: XCUIElement, timeout: Double) { XCUIApplication().tap() } }
extension Cart { func settle() { XCUIApplication().tap() } }`,
    [`${TESTS}/OtherTests.swift`]: xctest('OtherTests', 'cart.settle()'),
    'Tests/TapTests/OwnTests.swift': xctest('OwnTests', 'wait(for: [done], timeout: 10)'),
    'Tests/TapTests/ButtonTests.swift': xctest('ButtonTests', 'wait(for: button, timeout: 10)'),
    'Tests/TapTests/SameTests.swift': xctest('SameTests', 'cart.settle()'),
  });
  assert.deepEqual(
    ['ShopTests/Other', 'TapTests/Own', 'TapTests/Button', 'TapTests/Same'].map(
      (name) => file(`Tests/${name}Tests.swift`).type,
    ),
    ['unit', 'unit', 'ui', 'ui'],
  );
});

test('a file in no target starts in T3, also where a CI step is not understood', async () => {
  for (const steps of [['swift test'], ['swift test', 'rake nightly']]) {
    const { file, status } = await plan({
      ...PACKAGE,
      ...workflow(steps),
      [`${TESTS}/LoginTests.swift`]: xctest('LoginTests', ''),
      'Tests/Old/PaymentTests.swift': xctest('PaymentTests', ''),
    });
    const { tier, rationale } = file('Tests/Old/PaymentTests.swift');
    assert.deepEqual([tier, file(`${TESTS}/LoginTests.swift`).tier, status('generated')], ['T3', 'T0', 'passed']);
    assert.match(rationale, /no job can run it/);
    assert.equal(status('nothing-dropped'), steps.length > 1 ? 'unknown' : 'passed');
  }
});

test("the tests of a package among another's sources are planned", async () => {
  const path = `Sources/Server/${TESTS}/PushTests.swift`;
  const { file } = await plan({
    [`${TESTS}/LoginTests.swift`]: xctest('LoginTests', ''),
    ...PACKAGE,
    'Sources/Server/Package.swift': PACKAGE['Package.swift'],
    [path]: xctest('PushTests', ''),
  });
  assert.equal(file(path).tier, 'T0');
});

test('a note says that the device which CI picks is not carried over', async () => {
  const { notes } = await plan({
    ...APP,
    [CART]: xctest('Cart', ''),
    [HOME]: xctest('Home', ''),
    'testworth.config.json': { tests: [CART, HOME] },
    ...workflow(['xcodebuild test -scheme Shop -destination "id=$(pick)"']),
  });
  assert.match(notes, /not on the one that CI picks at run time/);
});

test('a live service, a loopback server and a second emulator are all seen', async () => {
  const junit = (name, body) =>
    `package shop;\nimport org.junit.Test;\nimport okhttp3.mockwebserver.*;\npublic class ${name} { @Test public void runs() { ${body} } }`;
  const device = (name) => `m/src/androidTest/java/shop/${name}.java`;
  const calls = {
    LiveTest: 'Channel.getInfo("https://video.shop.com/c/1");',
    SampleTest: 'Channel.getInfo("https://example.com/c/1");',
    PartTest: 'Channel.getId("https://video.shop.com/c/1");',
  };
  const emulator = { 'api-level': '${{ matrix.api }}', script: './gradlew connectedCheck' };
  const { file, notes } = await plan({
    'settings.gradle.kts': 'include(":m")',
    'm/build.gradle.kts': 'plugins { id("com.android.library") }',
    ...Object.fromEntries(Object.entries(calls).map(([name, body]) => [device(name), junit(name, body)])),
    'm/src/test/java/shop/ApiTest.java': junit('ApiTest', 'new MockWebServer().start();'),
    ...workflow([{ uses: 'reactivecircus/android-emulator-runner@v2', with: emulator }], {
      strategy: { matrix: { api: [21, 35] } },
    }),
  });
  assert.deepEqual(
    Object.keys(calls).map((name) => file(device(name)).risks.map(({ kind }) => kind)),
    [['network'], [], []],
  );
  assert.match(file('m/src/test/java/shop/ApiTest.java').evidence.speed, /^real I\/O/);
  assert.match(notes, /also runs tests on Android API 21\. The workflow runs each test once, on Android API 35/);
});

test('a test that hands a real session to the code uses the network', async () => {
  const cases = {
    Inherited: ['Api.load(session: session)', true],
    Shared: ['Api(client: URLSession.shared).load()', true],
    Implied: ['Api.load(session: .shared)', true],
    Typed: ['Api.load(session: typed)', true],
    Late: ['Api.load(session: self.late)', true],
    Unused: ['Api.load(cache: .shared)', false],
    Compared: ['XCTAssertEqual(Api().session, URLSession.shared)', false],
    Double: ['Api.load(session: URLSession(configuration: .stubbed))', false],
    Local: ['Api.load(session: session, host: "localhost")', false],
    Stubbed: [
      'let own = URLSessionConfiguration.ephemeral\nown.protocolClasses = [Canned.self]\nApi.load(session: URLSession(configuration: own))',
      false,
    ],
  };
  const { file } = await plan({
    ...PACKAGE,
    [`${TESTS}/Base.swift`]: `import XCTest
class Base: XCTestCase {
  let session = URLSession(configuration: .ephemeral)
  let typed: URLSession = URLSession(configuration: .default)
  var late: URLSession!
  override func setUp() { late = URLSession(configuration: .default) }
}`,
    ...Object.fromEntries(
      Object.entries(cases).map(([name, [body]]) => [
        `${TESTS}/${name}Tests.swift`,
        xctest(`${name}Tests`, body).replace('XCTestCase', 'Base'),
      ]),
    ),
  });
  assert.deepEqual(
    Object.keys(cases).filter((name) =>
      file(`${TESTS}/${name}Tests.swift`).risks.some(({ kind }) => kind === 'network'),
    ),
    Object.keys(cases).filter((name) => cases[name][1]),
  );
});

test('a file whose project is out of sight keeps its tier, and the checks are unknown', async () => {
  const { file, status, notes } = await plan({
    ...PACKAGE,
    ...workflow(['swift test']),
    [`${TESTS}/LoginTests.swift`]: xctest('LoginTests', ''),
    'AppTests/PaymentTests.swift': xctest('PaymentTests', ''),
  });
  assert.equal(file('AppTests/PaymentTests.swift').tier, 'T0');
  assert.deepEqual([status('generated'), status('nothing-dropped')], ['unknown', 'unknown']);
  assert.match(notes, /git does not ignore them.*PaymentTests/);
});

test('a developer tool beside the app is T2 at best, unless CI tests it', async () => {
  const path = 'Tool/Tests/ToolTests/LoginTests.swift';
  const tool = {
    'Tool/Package.swift':
      'let package = Package(targets: [.executableTarget(name: "Tool"), .testTarget(name: "ToolTests")])',
    [path]: xctest('LoginTests', ''),
  };
  const { tier, rationale } = (await plan({ ...APP, ...tool })).file(path);
  assert.equal(tier, 'T2');
  assert.match(rationale, /developer tool/);
  for (const project of [tool, { ...APP, ...tool, ...workflow(['swift test --package-path Tool']) }])
    assert.equal((await plan(project)).file(path).tier, 'T0');
});
