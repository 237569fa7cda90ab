import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse, stringify } from 'yaml';
import { smoke } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { junit4Class } from '../support/smoke-jvm.js';

const LIBRARY = 'plugins { id("com.android.library") }\n';
const APP = {
  gradlew: '',
  'settings.gradle.kts': 'include(":m", ":n")',
  'm/build.gradle.kts': LIBRARY,
  'm/src/main/AndroidManifest.xml': '',
  'm/src/test/java/shop/CartTest.java': junit4Class('CartTest'),
};

async function generate(files, steps, on = 'pull_request', more = {}) {
  const job = { ...more, steps: steps.map((step) => (step.length ? { run: step } : step)) };
  const root = writeProject({ ...files, '.github/workflows/ci.yml': stringify({ on, jobs: { job } }) });
  await smoke({ root, cwd: root });
  const report = await smoke({ root, cwd: root, generate: true });
  const text = readFileSync(join(root, `ci-smoke/workflows/smoke-${report.platforms[0]}.yml`), 'utf8');
  const runs = parse(text).jobs.t2.steps.flatMap((step) => step.run ?? []);
  return { report, text, runs, check: (id) => report.checks.find((check) => check.id === id) };
}

test("a module's own task names tasks of that module alone, and a computed path names none", async () => {
  const { runs, report } = await generate(
    {
      ...APP,
      'build.gradle.kts': 'subprojects { androidComponents.beforeVariants { } }',
      'm/build.gradle.kts': `${LIBRARY}tasks.register("cover") {
        dependsOn("$other:testDebugUnitTest")
        dependsOn("testPlayDebugUnitTest")
        dependsOn("connectedPlay\${buildType}AndroidTest")
      }`,
      'm/src/androidTest/java/shop/ScreenTest.java': junit4Class('ScreenTest'),
      'n/build.gradle.kts': LIBRARY,
      'n/src/test/java/shop/TillTest.java': junit4Class('TillTest'),
      'n/src/androidTest/java/shop/StartTest.java': junit4Class('StartTest'),
    },
    ['./gradlew cover'],
  );
  assert.match(runs[0], / :m:testPlayDebugUnitTest :n:test$/);
  const planOf = (name) => report.files.find(({ file }) => file.endsWith(name)).currentPlan;
  assert.equal(planOf('StartTest.java'), null);
  assert.match(planOf('ScreenTest.java'), /^connectedPlay/);
});

for (const [command, status] of [
  ['./gradlew lint assembleDebug updateDebugScreenshotTest', 'passed'],
  ['./gradlew :m:validateDebugScreenshotTest', 'unknown'],
  ['./gradlew testDebugUnitTest -Pscreenshot', 'unknown'],
  ['./gradlew testReleaseUnitTest', 'unknown'],
  ['./gradlew :n:testDebugUnitTest', 'unknown'],
]) {
  test(`with \`${command}\`, that nothing drops out is ${status}`, async () => {
    const check = (await generate(APP, ['./gradlew testDebugUnitTest', command])).check('nothing-dropped');
    assert.equal(check.status, status);
    assert.equal(
      check.concerns.some(({ detail }) => detail.includes(command)),
      status === 'unknown',
    );
  });
}

const ACTION = stringify({
  runs: {
    using: 'composite',
    steps: [
      { if: "inputs.mock == 'true'", run: 'cp mock.json services.json', shell: 'bash' },
      { if: "inputs.mock != 'true'", run: 'cp real.json services.json', shell: 'bash' },
    ],
  },
});

for (const [command, project] of [
  ['./gradlew testDebugUnitTest', APP],
  ['pytest', { 'pytest.ini': '', 'test_cart.py': 'def test_total():\n    assert total() == 1\n' }],
]) {
  const files = { ...project, '.github/actions/prepare/action.yml': ACTION };
  const prepare = { uses: './.github/actions/prepare', with: { mock: 'true', key: '${{ secrets.KEY }}' } };

  test(`the steps before \`${command}\` are carried over`, async () => {
    const { runs, check } = await generate(files, [prepare, command, 'cp after.txt b']);
    assert.deepEqual(
      runs.filter((run) => run.startsWith('cp')),
      ['cp mock.json services.json'],
    );
    assert.equal(check('generated').status, 'passed');
  });

  for (const [why, step, on] of [
    ['needs a secret', { run: 'echo "$KEY" > key', env: { KEY: '${{ secrets.KEY }}' } }],
    ['is not for pull requests', { run: 'echo x > key' }, 'push'],
  ]) {
    test(`a step before \`${command}\` that ${why} is named`, async () => {
      const { text, check, report } = await generate(files, [{ name: 'Write the key', ...step }, command], on);
      assert.match(text, /^# Not carried over from \S+ci\.yml: the step "Write the key"$/m);
      assert.doesNotMatch(text, /> key/);
      assert.match(report.notes.join('\n'), /"Write the key"/);
      assert.equal(check('generated').status, 'unknown');
    });
  }
}

test('a step that waits for a service is carried over only with it', async () => {
  const steps = ['until nc -z localhost 80; do sleep 1; done', './gradlew test'];
  const carried = async (more) => {
    const { runs, check } = await generate(APP, steps, 'pull_request', more);
    return [runs.includes(steps[0]), check('generated').status];
  };
  assert.deepEqual(await carried({}), [true, 'passed']);
  assert.deepEqual(await carried({ services: { web: { image: 'nginx' } } }), [true, 'passed']);
  const secret = { image: 'nginx', env: { KEY: '${{ secrets.KEY }}' } };
  assert.deepEqual(await carried({ services: { web: secret } }), [false, 'unknown']);
});

test('a service is carried over with the variables that reach it', async () => {
  const job = { services: { db: { image: 'postgres', ports: ['5432:5432'] } }, env: { DATABASE_URL: 'postgres://db' } };
  const { text } = await generate(APP, ['./gradlew test'], 'pull_request', job);
  assert.match(text, /services:\n +db:\n +image: postgres\n +ports:\n +- 5432:5432[^]*DATABASE_URL: postgres:\/\/db/);
});

test('a folder beside `java` runs only if the build names it', async () => {
  const runs = async (build) => {
    const files = {
      ...APP,
      'm/build.gradle.kts': LIBRARY + build,
      'm/src/test/old/OldTest.java': junit4Class('OldTest'),
    };
    const { report } = await generate(files, ['./gradlew test']);
    return report.files.find(({ file }) => file.includes('OldTest')).currentPlan !== null;
  };
  assert.deepEqual([await runs(''), await runs('sourceSets["test"].java.srcDir("src/test/old")')], [false, true]);
});

test("another service's set-up is not known to be carried over", async () => {
  const config = stringify({ jobs: { test: { steps: [{ run: 'make bootstrap' }, { run: './gradlew test' }] } } });
  const { check, report } = await generate({ ...APP, '.circleci/config.yml': config }, ['echo hello']);
  assert.match(report.notes.join('\n'), /config\.yml: the set-up before today's tests is not carried over/);
  assert.equal(check('generated').status, 'unknown');
});
