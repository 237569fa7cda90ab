import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';
import { scoreFiles } from '../../dist/commands/smoke/score/index.js';
import { writeProject } from '../support/project.js';

async function score(project) {
  const root = writeProject(project);
  const workspace = await openWorkspace({ root, cwd: root });
  const { files } = await scoreFiles(workspace, { settings: workspace.settings.smoke, results: [] });
  return Object.fromEntries(files.map((file) => [file.file.replaceAll(/.*\/|\.\w+$/g, ''), file]));
}

/** Each row is a test's body and its risks. */
const LANGUAGES = {
  'Tests/ATests.swift': {
    head: `import XCTest
func eventually(timeout: Duration = .seconds(10)) async { let timer = Task { try? await Task.sleep(for: timeout) }; await next(); timer.cancel() }
func expectNoEvent(timeout: Duration) async { await eventually(timeout: timeout) }
final class SlowApi: Api { func load() async { try? await Task.sleep(for: .seconds(2)) } }
final class ATests: XCTestCase {`,
    declare: (name, body) => `func ${name}() async throws {\n${body}\n}`,
    tail: '}',
    others: {
      'Sources/ApiMock.swift': 'class ApiMock { init() { load = { usleep(8000) } } }',
      'Tests/Taps.swift': 'import XCTest\nextension Cart { func settle() { usleep(3000) } }',
    },
    rows: [
      ['api.load = { try await Task.sleep(for: .seconds(4)) }', 'a sleep of 4000 ms'],
      ['api.load = { try await Task.sleep(for: .seconds(3600)) }', 'a sleep'],
      ['use(SlowApi())', 'a sleep of 2000 ms through SlowApi()'],
      ['use(ApiMock())', 'a sleep of 8 ms through ApiMock()'],
      ['cart.settle()', 'a sleep of 3 ms through settle()'],
      ['await eventually()', ''],
      ['await eventually(timeout: .seconds(1))', 'a limit of 1000 ms through eventually()'],
      ['await expectNoEvent(timeout: .seconds(6))', 'a sleep of 6000 ms through expectNoEvent()'],
      ['done.isInverted = true\nwait(for: [done], timeout: 7)', 'a sleep of 7000 ms'],
      ['DispatchQueue.main.asyncAfter(deadline: .now() + 0.5) { done.fulfill() }', 'a sleep of 500 ms'],
      ['DispatchQueue.main.asyncAfter(deadline: .now()) { done.fulfill() }', ''],
      ['while !ready { usleep(1000) }', 'a sleep of 1 ms between polls'],
      ['try await Task.sleep(for: .seconds(1), clock: testClock)', ''],
      ['let note = Note(date: Date())\nXCTAssertEqual(note.title, "a")', ''],
      ['let note = Note(date: Date())\nXCTAssertEqual(note.date, other)', 'Date()'],
    ],
  },
  'src/test/kotlin/ATest.kt': {
    head: `import org.junit.Test
import kotlinx.coroutines.*
class FakeApi : Api { override suspend fun load() { delay(50) } }
fun warmUp() = runBlocking { delay(20) }
class ATest {`,
    declare: (name, body) => `@Test fun ${name}() {\n${body}\n}`,
    tail: '}',
    rows: [
      ['runTest { use(FakeApi()) }', ''],
      ['runBlocking { use(FakeApi()) }', 'a sleep of 50 ms through FakeApi()'],
      ['runTest { coEvery { api.load() } coAnswers { delay(9) } }', ''],
      ['every { api.load() } answers { Thread.sleep(9) }', 'a sleep of 9 ms'],
      ['runTest { launch(Dispatchers.IO) { delay(9) } }', 'a sleep of 9 ms'],
      ['warmUp()', 'a sleep of 20 ms through warmUp()'],
    ],
  },
  'a.test.js': {
    head: `import { test, vi } from 'vitest';`,
    declare: (name, body) => `test('${name}', async () => { ${body} });`,
    rows: [
      ['load.mockImplementation((done) => { setTimeout(done, 30); });', 'a sleep of 30 ms'],
      ['vi.useFakeTimers(); load.mockImplementation((done) => { setTimeout(done, 30); });', ''],
    ],
  },
  'test_a.py': {
    head: `import time, random, unittest, app
def make_note(added=None):
    if added is None:
        added = time.time()
    return Note(date_added=added)
def roll():
    return random.random()
class TestA(unittest.TestCase):
    def tearDown(self):
        app.eager = False`,
    declare: (name, body) => `    def ${name}(self):\n        ${body}`,
    rows: [
      ['note = make_note(); assert note.title', ''],
      ['note = make_note(); assert note.date_added > 1', 'time.time() through make_note()'],
      ['note = make_note(added=5); assert note.date_added > 1', ''],
      ['roll(); assert run()', ''],
      ['size = roll(); got = run(size); assert got', 'random.random() through roll()'],
      ['note.seen = time.time() - 60; assert render()', 'time.time()'],
      ['app.eager = True', ''],
      ['app.debug = True', 'a write to app.debug'],
    ],
  },
};

for (const [path, { head, declare, tail = '', others, rows }] of Object.entries(LANGUAGES)) {
  test(`risks in ${path}`, async () => {
    const source = [head, ...rows.map(([body], index) => declare(`test${index}`, body)), tail, ''].join('\n');
    const [{ risks }] = Object.values(await score({ ...others, [path]: source }));
    const risksOf = (index) => risks.filter((risk) => risk.test === `test${index}`).map(({ what }) => what);
    assert.deepEqual(
      rows.map(([body], index) => [body, risksOf(index).join()]),
      rows,
    );
  });
}

const kotlin = (head) => `import org.junit.Test\n${head} {\n  @Test fun runs() { check(run()) }\n}\n`;
const swift = (head, body = 'XCTAssertTrue(run())') =>
  `import XCTest\nclass ${head} {\n  func testRuns() { ${body} }\n}\n`;

test('a kind comes from bases, rules and helpers', async () => {
  const files = await score({
    'build.gradle': "plugins { id 'com.android.application' }",
    'src/test/kotlin/Bases.kt': `import androidx.compose.ui.test.junit4.createComposeRule
import app.cash.paparazzi.Paparazzi
import org.junit.runner.RunWith
@RunWith(RobolectricTestRunner::class)
abstract class OnAndroid
class ScreenRule { val compose = createComposeRule() }
abstract class OnScreen : OnAndroid() { val rule = ScreenRule() }
abstract class Pictured { val camera = Paparazzi() }`,
    'src/test/kotlin/ATest.kt': kotlin('class ATest : OnAndroid()'),
    'src/test/kotlin/BTest.kt': kotlin('class BTest : OnScreen()'),
    'src/test/kotlin/CTest.kt': kotlin('class CTest : Pictured()'),
    'Tests/Base.swift': 'import XCTest\nclass Base: XCTestCase { let app = XCUIApplication() }',
    'Tests/DTests.swift': swift('DTests: Base'),
    'Tests/ETests.swift': swift('ETests: XCTestCase', 'assertSnapshot(of: user, as: .json)'),
    'Journeys/FTests.swift': swift('FTests: XCTestCase'),
    'App.xcodeproj/project.pbxproj': `// !$*UTF8*$!
{ rootObject = P; objects = {
  P = { isa = PBXProject; targets = (T); };
  G = { isa = PBXFileSystemSynchronizedRootGroup; path = Journeys; };
  T = { isa = PBXNativeTarget; name = Journeys; fileSystemSynchronizedGroups = (G); productType = "com.apple.product-type.bundle.ui-testing"; };
}; }`,
  });
  assert.deepEqual(
    Object.entries(files)
      .map(([name, { type, seconds, speciality }]) => `${name} ${type} ${seconds} ${speciality}`)
      .toSorted(),
    [
      'ATest unit 0.2 null',
      'BTest ui 2 null',
      'CTest ui 2 screenshot',
      'DTests ui 30 null',
      'ETests unit 0.005 null',
      'FTests ui 30 null',
    ],
  );
});

test('a transport that the app depends on through an interface outranks a side screen', async () => {
  const body = '  fun step() = 1\n'.repeat(100);
  const sources = {
    Backend: 'interface Backend',
    MailBackend: 'class MailBackend(\n  val wire: SmtpTransport,\n) : Backend {}',
    SmtpTransport: `class SmtpTransport {\n${body}}`,
    SpareTransport: `class SpareTransport {\n${body}}`,
    AboutViewModel: 'class AboutViewModel',
    ...Object.fromEntries([...'ABCDEFGHIJ'].map((name) => [name, `class ${name}(val backend: Backend)`])),
  };
  const subjects = ['SmtpTransport', 'SpareTransport', 'AboutViewModel'];
  const files = await score(
    Object.fromEntries([
      ...Object.entries(sources).map(([name, text]) => [`src/main/kotlin/${name}.kt`, text]),
      ...subjects.map((name) => [`src/test/kotlin/${name}Test.kt`, kotlin(`class ${name}Test`)]),
    ]),
  );
  assert.deepEqual(
    subjects.map((name) => files[`${name}Test`].scores.criticality),
    [5, 3, 2],
  );
});

test('namesakes each have their own users', async () => {
  const files = await score({
    'app/cart/models.py': '',
    'app/cart/views.py': 'from app.user.models import User',
    'app/user/models.py': '',
    'tests/cart/test_models.py': 'def test_a():\n    assert run()\n',
    'tests/user/models_test.py': 'def test_a():\n    assert run()\n',
  });
  assert.deepEqual(
    [files.test_models.evidence.coverageValue, files.models_test.evidence.coverageValue],
    ['no other production file names models', 'models is used by 1 production file'],
  );
});
