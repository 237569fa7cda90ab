import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { scoreFiles } from '../../dist/commands/smoke/score/index.js';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';
import { writeProject } from '../support/project.js';

const DEFAULTS = {
  scoringWeights: { criticality: 0.3, speed: 0.25, stability: 0.25, independence: 0.1, coverageValue: 0.1 },
  criticalFlows: [],
  testDirs: {},
  overrides: {},
};

async function score(project, { results = [], platforms, ...settings } = {}) {
  const root = writeProject(project);
  return scoreFiles(await openWorkspace({ root, cwd: root }), {
    settings: { ...DEFAULTS, ...settings },
    platforms,
    results: results.map((path) => join(root, path)),
  });
}

const byFile = ({ files }, pick) => Object.fromEntries(files.map((file) => [file.file, pick(file)]));
const rating = (criterion) => (file) => `${file.scores[criterion]} ${file.evidence[criterion]}`;
const CHECK = 'XCTAssertEqual(run(), 1)';
const swift = (names = ['testRuns'], body = CHECK) =>
  `import XCTest\nclass Cases: XCTestCase {\n${names.map((name) => `  func ${name}() { ${body} }\n`).join('')}}\n`;
const kotlin = (body = '') =>
  `package app\nimport org.junit.Test\nimport org.junit.Assert.assertEquals\nclass Cases {\n  @Test fun runs() {\n    ${body}\n    assertEquals(1, run())\n  }\n}\n`;
const junit = (seconds, inner = '') =>
  `<testsuite name="s"><testcase classname="app.Cases" name="runs" time="${seconds}">${inner}</testcase></testsuite>`;

test('a file has its inventory, five scores with evidence, and risks with a fix', async () => {
  const { files } = await score({
    'build.gradle': '',
    'src/main/kotlin/CartViewModel.kt': 'class CartViewModel(private val id: Int)',
    'src/main/kotlin/CartScreen.kt': 'class CartScreen(val model: CartViewModel)',
    'src/main/kotlin/Other.kt': '// CartViewModel\nclass Other',
    'src/test/kotlin/CartViewModelTest.kt': kotlin('Thread.sleep(410)'),
  });
  assert.deepEqual(files, [
    {
      file: 'src/test/kotlin/CartViewModelTest.kt',
      platform: 'jvm',
      language: 'kotlin',
      framework: 'junit4',
      project: '',
      namespace: 'app',
      type: 'unit',
      layer: 'unit',
      tests: [{ name: 'runs', suite: ['Cases'], line: 5, framework: 'junit4', status: 'active' }],
      scores: { criticality: 4, speed: 4, stability: 2, independence: 5, coverageValue: 3 },
      evidence: {
        criticality: 'view model: CartViewModel',
        speed: '410 ms of sleeps in 1 test, about 415 ms',
        stability: '410 ms of sleeps in 1 test',
        independence: 'no shared state or ordering seen',
        coverageValue: 'CartViewModel is used by 1 production file',
      },
      score: 3.5,
      seconds: 0.415,
      timing: 'estimated',
      risks: [
        {
          kind: 'sleep',
          test: 'runs',
          line: 6,
          what: 'a sleep of 410 ms',
          fix: 'Wait for the condition itself, or advance a virtual clock.',
        },
      ],
      flows: [],
      speciality: null,
      worthless: null,
    },
  ]);
});

test('a flow counts in a name, a folder or most titles, and not in passing', async () => {
  const result = await score(
    {
      'Tests/SignInTests.swift': swift(),
      'Tests/Checkout/TotalTests.swift': swift(),
      'Tests/FormTests.swift': swift(['testLoginWorks', 'testLoginFails', 'testClears']),
      'Tests/ListTests.swift': swift(['testSortsAfterLogin', 'testGoesHome', 'testLaunchesJob']),
      'Tests/HomeDirectoryTests.swift': swift(),
      'Tests/DateFormatterTests.swift': swift(),
      'Tests/ForYouTests.swift': swift(),
    },
    { criticalFlows: ['for you'] },
  );
  assert.deepEqual(byFile(result, rating('criticality')), {
    'Tests/SignInTests.swift': '5 login flow: SignIn',
    'Tests/Checkout/TotalTests.swift': '5 payment flow: in the folder Checkout',
    'Tests/FormTests.swift': '5 login flow: 2 of 3 test names',
    'Tests/ListTests.swift': '2 no sign of a critical flow: List',
    'Tests/HomeDirectoryTests.swift': '2 no sign of a critical flow: HomeDirectory',
    'Tests/DateFormatterTests.swift': '1 formatting, cosmetics or edge cases: DateFormatter',
    'Tests/ForYouTests.swift': '5 for you flow: ForYou',
  });
});

test('what much of a library uses is critical, unless it is deprecated', async () => {
  const users = ['A', 'B', 'C', 'D', 'E'].map((name) => [
    `Sources/${name}.swift`,
    `struct ${name} { let wire: Wire; let old: Old }`,
  ]);
  const result = await score({
    ...Object.fromEntries(users),
    'Sources/Wire.swift': '@_spi(Net) public final class Wire { let encoder: BodyEncoder }',
    'Sources/BodyEncoder.swift': 'struct BodyEncoder {}',
    'Sources/Old.swift': '@available(*, deprecated)\nstruct Old {}',
    ...Object.fromEntries(['Wire', 'BodyEncoder', 'Old', 'Misc'].map((name) => [`Tests/${name}Tests.swift`, swift()])),
  });
  assert.deepEqual(
    byFile(result, (file) => [file.scores.criticality, rating('coverageValue')(file)]),
    {
      'Tests/WireTests.swift': [4, '5 Wire is used by 5 production files'],
      'Tests/BodyEncoderTests.swift': [4, '3 BodyEncoder is used by 1 production file'],
      'Tests/OldTests.swift': [2, '1 Old is deprecated'],
      'Tests/MiscTests.swift': [2, '3 subject not identified'],
    },
  );
});

test('platforms follow the build, and what is left out gets a note', async () => {
  const project = {
    'droid/settings.gradle': '',
    'droid/app/build.gradle': "plugins { id 'com.android.application' }",
    'droid/core/build.gradle': '',
    'droid/core/src/test/kotlin/ATest.kt': kotlin(),
    'server/build.gradle': '',
    'server/src/test/kotlin/BTest.kt': kotlin(),
    'ios/Tests/CTests.swift': swift(),
    'old/Tests/DTests.swift': swift(),
    'spec/e_spec.rb': "describe 'e' do\n  it('runs') { expect(run).to eq 1 }\nend\n",
  };
  const result = await score(project, { testDirs: { ios: ['ios'] } });
  assert.deepEqual(
    byFile(result, ({ platform }) => platform),
    {
      'droid/core/src/test/kotlin/ATest.kt': 'android',
      'server/src/test/kotlin/BTest.kt': 'jvm',
      'ios/Tests/CTests.swift': 'ios',
    },
  );
  assert.deepEqual(result.notes, [
    'Left out 1 test file: outside smoke.testDirs.ios.',
    'Left out 1 test file: smoke tiers do not support ruby.',
  ]);
  const { files } = await score(project, { platforms: ['jvm'] });
  assert.deepEqual(
    files.map(({ file }) => file),
    ['server/src/test/kotlin/BTest.kt'],
  );
});

test('results replace the estimate, and show flakiness', async () => {
  const { files } = await score(
    { 'src/test/kotlin/CasesTest.kt': kotlin(), 'a.xml': junit(11), 'b.xml': junit(13, '<failure message="no"/>') },
    { results: ['a.xml', 'b.xml'] },
  );
  const [file] = files;
  assert.deepEqual(
    [file.timing, rating('speed')(file), rating('stability')(file), file.risks.map(({ what }) => what)],
    ['measured', '2 measured 12 s', '1 1 test seen flaky', ['failed 1 of 2 runs']],
  );
});

test('an override by path wins over one by glob', async () => {
  const overrides = {
    'Tests/ATests.swift': { scores: { criticality: 5 } },
    'Tests/**': { scores: { criticality: 1, speed: 1 } },
  };
  const result = await score({ 'Tests/ATests.swift': swift(), 'Tests/BTests.swift': swift() }, { overrides });
  assert.deepEqual(
    byFile(result, (file) => [file.score, rating('criticality')(file)]),
    {
      'Tests/ATests.swift': [3.8, '5 set in smoke.overrides'],
      'Tests/BTests.swift': [2.6, '1 set in smoke.overrides'],
    },
  );
});

test('special and worthless files are marked', async () => {
  const result = await score({
    'Tests/ATests.swift': swift(['testLooks'], 'assertSnapshot(of: view, as: .image)'),
    'Tests/BTests.swift': swift(['testSpeed'], 'measure { run() }'),
    'Tests/CTests.swift': swift(['testAudit'], 'try XCUIApplication().performAccessibilityAudit()'),
    'UITests/FTests.swift': swift(['testJourney'], `XCUIApplication().screenshot(); ${CHECK}`),
    'Tests/DTests.swift': swift(['testTrue'], 'XCTAssertTrue(true)'),
    'Tests/ETests.swift': swift(['testLater'], 'throw XCTSkip("later")'),
  });
  assert.deepEqual(
    byFile(result, ({ speciality, worthless }) => [speciality, worthless]),
    {
      'Tests/ATests.swift': ['screenshot', null],
      'Tests/BTests.swift': ['performance', null],
      'Tests/CTests.swift': ['accessibility', null],
      'UITests/FTests.swift': [null, null],
      'Tests/DTests.swift': [null, 'none of its tests has a check that can fail'],
      'Tests/ETests.swift': [null, 'all its tests are skipped'],
    },
  );
});
