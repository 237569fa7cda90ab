import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stringify } from 'yaml';
import { load } from '../../dist/commands/smoke/platforms/jvm/index.js';
import { writeProject } from '../support/project.js';
import { junit4Class, planned } from '../support/smoke-jvm.js';

const android = await load('android');

const LIBRARY = 'plugins { id("com.android.library") }\n';
const FLAVOURED = `plugins { id("com.android.application") }
android { productFlavors { create("free") { dimension = "m" }\ncreate("play") { dimension = "m" } } }\n`;
const RUNNER = '-Pandroid.testInstrumentationRunnerArguments.';

const ci = (steps, job = {}) => ({
  '.github/workflows/ci.yml': stringify({
    jobs: { test: { ...job, steps: steps.map((step) => (step.length ? { run: step } : step)) } },
  }),
});

/** The release tier of a build whose module `m` has this script, and a test in this source set. */
async function release(script, sourceSet, others = {}) {
  const root = writeProject({
    gradlew: '',
    'settings.gradle.kts': 'include(":m")',
    'm/build.gradle.kts': script,
    [`m/src/${sourceSet}/java/shop/CartTest.java`]: junit4Class('CartTest'),
    ...others,
  });
  const { layout, files } = await planned(root);
  const plan = files.map((file) => ({ ...file, tier: 'T2' }));
  const generated = android.generate(plan, { layout, outDir: 'out', gradleStyle: 'filter' });
  const lines = generated.steps.T2.flatMap((step) => (step.run ?? step.with.script ?? '').split('\n'));
  const commands = lines
    .filter((line) => /^(?:\.\/gradlew|mvn) /.test(line))
    .map((line) => line.replace(/^\S+ (?:--init-script \S+ --continue )?| \S+\.class=\S+$/g, ''));
  return { ...generated, commands };
}

const off = (filter) => `androidComponents { beforeVariants${filter} }`;
const multiplatform = (targets) => `plugins { kotlin("multiplatform") }\nkotlin { ${targets} }`;
const ANDROID_BUILD = { 'app/src/main/AndroidManifest.xml': '' };

for (const [what, script, sourceSet, others, expected] of [
  ['a named JVM target', multiplatform('jvm("desktop")'), 'commonTest', {}, ':m:desktopTest'],
  ['host tests', multiplatform('android { withHostTest {} }'), 'commonTest', {}, ':m:testAndroidHostTest'],
  ['no JVM target', multiplatform('iosArm64()'), 'commonTest', {}, ':m:allTests'],
  ['an unread multiplatform plugin', 'plugins { id(Unread.kmp) }', 'commonTest', {}, ':m:allTests'],
  [
    'a plugin that a constant names',
    'plugins { id(Ids.Library.own) }',
    'test',
    {
      'buildSrc/src/main/kotlin/Ids.kt':
        'object Ids {\nobject App {\nconst val own = "app" }\nobject Library {\nconst val own = "lib" } }',
      'buildSrc/src/main/kotlin/app.gradle.kts': FLAVOURED,
      'buildSrc/src/main/kotlin/lib.gradle.kts': LIBRARY,
    },
    ':m:testDebugUnitTest',
  ],
  [
    'a plugin that is only compiled against',
    'plugins { `kotlin-dsl` }\ndependencies { compileOnly(plugin(libs.plugins.android.library)) }',
    'test',
    ANDROID_BUILD,
    ':m:test',
  ],
  ['testBuildType', `${LIBRARY}android { testBuildType = "staging" }`, 'test', {}, ':m:testStagingUnitTest'],
  [
    'a computed testBuildType',
    `${LIBRARY}android { testBuildType = pick() }`,
    'androidTest',
    {},
    ':m:connectedAndroidTest',
  ],
  ['computed flavours', `${LIBRARY}android { productFlavors { names.forEach { create(it) } } }`, 'test', {}, ':m:test'],
  [
    'flavours from the root',
    LIBRARY,
    'test',
    { 'build.gradle.kts': 'subprojects { android { productFlavors { create("a") } } }' },
    ':m:test',
  ],
  [
    'a flavour that is off',
    FLAVOURED + off('(selector().withFlavor(mode to "free")) { it.enable = false }'),
    'test',
    {},
    ':m:testPlayDebugUnitTest',
  ],
  ['a filter that cannot be read', FLAVOURED + off(' { it.enable = it.name in wanted }'), 'test', {}, ':m:test'],
  [
    'a variant that CI tests and this library lacks',
    LIBRARY + off('(selector().withBuildType("release")) { it.enableUnitTest = false }'),
    'test',
    ci(['./gradlew testReleaseUnitTest']),
    ':m:testDebugUnitTest',
  ],
  ['a release build that CI tests', FLAVOURED, 'test', ci(['./gradlew testPlayRelease']), ':m:testPlayReleaseUnitTest'],
  ['an unread variant that CI names', LIBRARY, 'test', ci(['./gradlew :m:testOddUnitTest']), ':m:testOddUnitTest'],
  [
    'a matrix entry that skips the step',
    FLAVOURED,
    'test',
    ci([{ if: 'matrix.tests == true', run: './gradlew test${{ matrix.variant }}UnitTest' }], {
      strategy: {
        matrix: {
          include: [
            { variant: 'FreeDebug', tests: false },
            { variant: 'PlayDebug', tests: true },
          ],
        },
      },
    }),
    ':m:testPlayDebugUnitTest',
  ],
  [
    'a lane',
    FLAVOURED,
    'test',
    {
      ...ci(['bundle exec fastlane ci']),
      'fastlane/Fastfile': `lane :ci do\n  unit\nend\nlane :unit do
  gradle(task: "test", flavor: "Play", build_type: "Debug", properties: { "api" => "fake" })\nend`,
    },
    '-Papi=fake :m:testPlayDebugUnitTest',
  ],
  [
    'a lane that hands a constant to a method',
    FLAVOURED,
    'test',
    {
      ...ci(['fastlane android ci']),
      'fastlane/Fastfile': `EDITION = "Play"\ndef unit(flavor)\n  gradle(task: "test#{flavor}DebugUnitTest")\nend
lane(:ci) { unit(EDITION) }`,
    },
    ':m:testPlayDebugUnitTest',
  ],
  [
    "a task of the project's own",
    `${FLAVOURED}tasks.register("gate") { dependsOn("lint", "testPlayDebugUnitTest") }`,
    'test',
    ci(['./gradlew gate -D api=fake']),
    '-Dapi=fake :m:testPlayDebugUnitTest',
  ],
  [
    'shards',
    LIBRARY,
    'test',
    ci(['./gradlew test -Pci -Pshard=1', './gradlew test -Pci -Pshard=2']),
    '-Pci :m:testDebugUnitTest',
  ],
  [
    'screenshots',
    `${LIBRARY}plugins { id("app.cash.paparazzi") }`,
    'test',
    ci(['./gradlew test', './gradlew verifyPaparazzi']),
    ':m:verifyPaparazziDebug',
  ],
  [
    'annotation filters',
    LIBRARY,
    'androidTest',
    ci([`./gradlew connectedCheck ${RUNNER}notAnnotation=a.Slow ${RUNNER}annotation=a.Smoke`]),
    `:m:connectedDebugAndroidTest ${RUNNER}notAnnotation=a.Slow`,
  ],
  [
    'a condition that CI meets',
    '',
    'test',
    {
      'settings.gradle.kts': 'if (extras) { include(":m") }',
      ...ci(['./gradlew test', './gradlew test -Pextras=true']),
    },
    '-Pextras=true :m:test',
  ],
  ['a condition that may not hold', '', 'test', { 'settings.gradle.kts': 'if (extras) { include(":m") }' }, 'test'],
  ['a module that is not included', '', 'test', { 'settings.gradle.kts': 'include(":other")\n// include(":m")' }, ''],
]) {
  test(`${what} gives ${expected || 'no task'}`, async () => {
    assert.equal((await release(script, sourceSet, others)).commands.join('\n'), expected);
  });
}

test('a module of unknown kind is filtered as a whole, with a note', async () => {
  const { files, notes } = await release('plugins { id("published.conventions") }', 'test', ANDROID_BUILD);
  assert.match(files[0].content, /when \(project\.path\) \{\s+":m" -> \{[^]*"shop\.CartTest"/);
  assert.deepEqual(notes, [
    'Could not tell which one task runs src/test of :m, so `test` runs it for every variant or target.',
  ]);
});

test("a folder with only a POM is Maven's, also inside a Gradle build", async () => {
  const { commands } = await release('', 'test', {
    'sample/pom.xml': '<project><artifactId>sample</artifactId></project>',
    'sample/src/test/java/shop/TillTest.java': junit4Class('TillTest'),
  });
  assert.deepEqual(
    commands.map((line) => line.replace(/ -D.*/, '')),
    [':m:test', '--batch-mode --file sample test'],
  );
});

test("the JDK, the emulator and the variables that the build reads are today's, without other secrets", async () => {
  const script = `${LIBRARY}val read = listOf("GITHUB_TOKEN", "API", "KEY").map(System::getenv)`;
  const env = { GITHUB_TOKEN: '${{ secrets.GITHUB_TOKEN }}', API: 'fake', KEY: '${{ secrets.KEY }}', UNREAD: 'x' };
  const java = { distribution: 'zulu', 'java-version': '21' };
  const emulator = { 'api-level': '${{ matrix.api }}', target: 'aosp_atd', script: 'bash device.sh' };
  const { setUp, steps, notes, readsPackages } = await release(script, 'androidTest', {
    'device.sh': './gradlew connectedCheck',
    ...ci(
      [
        { uses: 'actions/setup-java@v4', with: java },
        { uses: 'reactivecircus/android-emulator-runner@v2', with: emulator, env },
      ],
      {
        strategy: { matrix: { api: [23, 30] } },
        permissions: { packages: 'read' },
      },
    ),
  });
  assert.deepEqual(setUp[0].with, java);
  assert.deepEqual({ ...steps.T2[1].with, script: '' }, { 'api-level': '30', target: 'aosp_atd', script: '' });
  assert.deepEqual(steps.T2[1].env, { GITHUB_TOKEN: env.GITHUB_TOKEN, API: 'fake' });
  assert.equal(readsPackages, true);
  assert.match(notes.join('\n'), /ci\.yml sets KEY to a secret/);
});

test('classes that CI runs and no plan holds stay in the release tier', async () => {
  const { files } = await release('', 'test', {
    ...ci(['./gradlew test']),
    'm/src/test/java/shop/MapTest.java': 'package shop;\npublic class MapTest extends lib.MapContract {}',
    'm/src/test/groovy/shop/TillSpec.groovy': 'package shop\nclass TillSpec extends Specification {}',
  });
  assert.deepEqual(files[0].content.match(/shop\.\w+(?=")/g).toSorted(), [
    'shop.CartTest',
    'shop.MapTest',
    'shop.TillSpec',
  ]);
});
