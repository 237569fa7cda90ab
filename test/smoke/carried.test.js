import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { smoke } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { APP as XCODE, workflow } from './ios-support.js';

async function generate(project) {
  const root = writeProject(project);
  const report = await smoke({ root, cwd: root, generate: true });
  const text = readFileSync(join(root, `ci-smoke/workflows/smoke-${report.platforms[0]}.yml`), 'utf8');
  return {
    text,
    jobs: parse(text).jobs,
    notes: report.notes.join('\n'),
    file: (name) => report.files.find(({ file }) => file.includes(`/${name}.`)),
    status: (check) => report.checks.find(({ id }) => id === check).status,
  };
}

const java = (where, type, tests = 1, body = 'assertTrue(run());') =>
  `package ${where};\nimport org.junit.Test;\nimport static org.junit.Assert.*;\npublic ${type} {\n${Array.from(
    { length: tests },
    (_, index) => `@Test public void runs${index}() { ${body} }\n`,
  ).join('')}}`;
const TAP = 'androidx.test.espresso.Espresso.onView(id).check(shown);';
const ANDROID = {
  gradlew: '',
  'settings.gradle': "include ':app', ':kit'",
  'app/build.gradle': `plugins { id 'com.android.application' }\nandroid { productFlavors {\nprod {}\nalpha {}\nbeta {}\n} }`,
  'app/src/main/AndroidManifest.xml': '',
  'app/src/test/java/shop/CartTest.java': java('shop', 'class CartTest'),
  'app/src/androidTest/java/shop/LoginTest.java': java('shop', 'class LoginTest', 1, TAP),
};
const xctest = (name) => `import XCTest\nclass ${name}: XCTestCase { func testIt() { XCTAssertTrue(run()) } }`;
const APP = { ...XCODE, 'Flows/HomeTests.swift': xctest('HomeTests'), 'Kit/Checks/TaxTests.swift': xctest('TaxTests') };
const onLinux = (...steps) => workflow(steps, { 'runs-on': 'ubuntu-latest' });
const testLab = (targets) =>
  `gcloud firebase test android run --test /tmp/copy/app/build/outputs/apk/androidTest/beta/debug/a.apk ${targets}`;

test('device tests that CI does not run take the flavour that it tests, and production last', async () => {
  const taskFor = async (line) => /:app:connected\w+/.exec((await generate({ ...ANDROID, ...onLinux(line) })).text)[0];
  assert.equal(
    await taskFor('./gradlew testBetaDebugUnitTest assembleProdDebug'),
    ':app:connectedBetaDebugAndroidTest',
  );
  assert.equal(await taskFor('./gradlew test'), ':app:connectedAlphaDebugAndroidTest');
});

test("Test Lab's variant and filters are kept", async () => {
  const { text, file, notes } = await generate({
    ...ANDROID,
    'app/src/androidTest/java/shop/slow/PayTest.java': java('shop.slow', 'class PayTest', 1, TAP),
    'app/src/androidTest/java/shop/slower/TaxTest.java': java('shop.slower', 'class TaxTest', 1, TAP),
    ...onLinux(testLab('--test-targets "notPackage shop.slow" --test-targets="notAnnotation shop.Flaky"')),
  });
  assert.match(
    text,
    /connectedBetaDebugAndroidTest \S+notAnnotation=shop\.Flaky \S+class=shop\.LoginTest,shop\.slower\.TaxTest$/m,
  );
  assert.deepEqual([file('PayTest').tier, text.includes('PayTest')], ['T3', false]);
  assert.match(notes, /leaves out by a filter.*PayTest/);
});

test("the project's own smoke tests are in T1, and a long tier gets a longer time-out", async () => {
  const { jobs, file } = await generate({
    ...ANDROID,
    'app/src/androidTest/java/shop/smoke/FormTest.java': java(
      'shop.smoke',
      'class FormTest',
      1,
      `Thread.sleep(9); ${TAP}`,
    ),
    'app/src/androidTest/java/shop/ListTest.java': java('shop', 'class ListTest', 1, `Thread.sleep(9000000); ${TAP}`),
    ...onLinux(testLab('')),
  });
  assert.deepEqual([file('FormTest').tier, file('ListTest').tier], ['T1', 'T2']);
  assert.deepEqual([jobs.t0['timeout-minutes'], jobs.t2['timeout-minutes']], [30, 250]);
});

test('inherited tests are scored and costed for each class that runs them', async () => {
  const { file } = await generate({
    ...ANDROID,
    'kit/build.gradle': "plugins { id 'java-library' }",
    'kit/src/main/java/kit/StoreContract.java': java('kit', 'abstract class StoreContract', 4),
    'app/src/test/java/shop/DiskStoreTest.java':
      'package shop;\nimport kit.StoreContract;\npublic class DiskStoreTest extends StoreContract { Store make() { Thread.sleep(100); } }',
    'app/src/test/java/shop/ListTest.java': java('shop', 'abstract class ListTest', 2),
    'app/src/test/java/shop/LongListTest.java': java('shop', 'class LongListTest extends ListTest', 0),
    'app/src/test/java/shop/ShortListTest.java': java('shop', 'class ShortListTest extends ListTest', 0),
    ...onLinux('./gradlew testBetaDebugUnitTest'),
  });
  const { methods, seconds, tier } = file('DiskStoreTest');
  assert.deepEqual([methods, seconds, tier], [4, 0.42, 'T1']);
  assert.equal(file('ListTest').seconds, 0.02);
});

test('a time-out that is expected, and checks that are mostly missing, keep a file out of T0', async () => {
  const expecting = (name, body) =>
    java('shop', `class ${name}`, 1, body).replace('@Test', '@Test(expected = TimeoutException.class)');
  const { file } = await generate({
    ...ANDROID,
    'app/src/test/java/shop/WaitTest.java': expecting('WaitTest', 'cart.next();'),
    'app/src/test/java/shop/StubTest.java': expecting('StubTest', 'cart.failWith(new TimeoutException());'),
    'app/src/test/java/shop/PageTest.java': java('shop', 'class PageTest', 1, 'client.checkPage();').replace(
      /}$/,
      '@Test public void getsText() { client.getText(); } }',
    ),
  });
  assert.deepEqual(
    ['WaitTest', 'StubTest', 'PageTest'].map((name) => file(name).tier),
    ['T2', 'T0', 'T2'],
  );
});

test('a transfer from a real address is a network call, also in a base class', async () => {
  const swift = (head, body) => `import XCTest\nclass ${head} { func testIt() { ${body}\nXCTAssertTrue(done()) } }`;
  const clone = (url) => `store.cloneRepository(remoteURL: URL(string: "${url}"))`;
  const { file } = await generate({
    'Package.swift': 'let package = Package(name: "Shop", targets: [.testTarget(name: "ShopTests")])',
    'Tests/ShopTests/Base.swift':
      'import XCTest\nclass Base: XCTestCase { let link = "https://shop.org/a"\nfunc queue() { downloadManager.add(url: link) } }',
    'Tests/ShopTests/ATests.swift': swift('ATests: Base', 'queue()'),
    'Tests/ShopTests/BTests.swift': swift('BTests: XCTestCase', clone('https://shop.org/a.git')),
    'Tests/ShopTests/CTests.swift': swift('CTests: XCTestCase', clone('https://example.org/a.git')),
  });
  const risks = ['A', 'B', 'C'].map((name) => file(`${name}Tests`).risks.map(({ kind }) => kind));
  assert.deepEqual(risks, [['network'], ['network'], []]);
});

test("a lane's Xcode is kept, and its other set-up is named", async () => {
  const withLane = (before) =>
    generate({
      ...APP,
      ...workflow(['fastlane unit']),
      'fastlane/Fastfile': `${before && `before_all do\n${before}\nend`}\nlane :unit do\n scan(scheme: "Shop")\nend`,
    });
  const pinned = await withLane("setup_ci\nxcodes(version: '16.4')\nxcode_select('/Applications/Xcode_16.app')");
  assert.match(pinned.text, /run: sudo xcodes select 16\.4\n.*\n.*run: sudo xcode-select --switch \S+Xcode_16\.app/);
  assert.equal(pinned.status('generated'), 'passed');
  assert.equal((await withLane('')).status('generated'), 'passed');
  for (const [before, named] of [
    ['configure_apply', /the fastlane action configure_apply before/],
    ['sh("cp Keys.example Keys.swift")', /the command `cp Keys/],
    ['xcodes(version: newest.strip)', /the command `xcodes select/],
  ]) {
    const { notes, status } = await withLane(before);
    assert.match(notes, named);
    assert.equal(status('generated'), 'unknown');
  }
});

test('a matrix entry that is not repeated is named, a shard is not, and a job checks out once', async () => {
  const withMatrix = (matrix, ...steps) =>
    generate({
      ...APP,
      ...workflow([{ uses: 'actions/checkout@v4', with: { lfs: true } }, ...steps], { strategy: { matrix } }),
    });
  const { notes, status, jobs } = await withMatrix(
    { config: ['free', 'paid'] },
    { run: 'bin/unlock', if: "matrix.config == 'paid'" },
    'xcodebuild test -scheme Shop',
  );
  assert.match(notes, /also runs tests with config "paid"/);
  assert.equal(status('nothing-dropped'), 'unknown');
  assert.deepEqual(
    jobs.t2.steps.filter(({ uses }) => uses),
    [{ uses: 'actions/checkout@v4', with: { lfs: 'true', 'persist-credentials': false } }],
  );
  const shards = await withMatrix(
    { part: ['Unit', 'Screens'] },
    'xcodebuild test -scheme Shop -only-testing:${{ matrix.part }}',
  );
  assert.doesNotMatch(shards.notes, /also runs tests with/);
});

test("a screen's part and a font's parser are not on the critical path", async () => {
  const source = (name, body) => [`app/src/main/java/shop/${name}.java`, `package shop;\nclass ${name} {\n${body}\n}`];
  const { file } = await generate({
    ...ANDROID,
    ...Object.fromEntries([
      source('RowAdapter', Array.from({ length: 110 }, (_, index) => `int row${index};`).join('\n')),
      source('MapFragment', 'RowAdapter rows;'),
      ...Array.from({ length: 12 }, (_, index) => source(`Link${index}`, 'MapFragment map;')),
    ]),
    'app/src/test/java/shop/RowAdapterTest.java': java('shop', 'class RowAdapterTest'),
    'app/src/test/java/shop/FontParserTest.java': java('shop', 'class FontParserTest'),
  });
  assert.deepEqual(
    ['RowAdapterTest', 'FontParserTest'].map((name) => file(name).scores.criticality),
    [3, 1],
  );
});
