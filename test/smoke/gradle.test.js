import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../dist/commands/smoke/platforms/jvm/index.js';
import { writeProject } from '../support/project.js';
import { junit4Class, junit5Class, planned } from '../support/smoke-jvm.js';

const [android, jvm] = [await load('android'), await load('jvm')];

const SOURCES = {
  AppTest: 'app/src/test',
  PaidTest: 'app/src/testPaid',
  ScreenTest: 'app/src/androidTest',
  WidgetTest: 'ui/widgets/src/test',
  ModelTest: 'model/src/test',
};
const pathOf = (type) => `${SOURCES[type]}/java/shop/${type}.java`;

const APP = writeProject({
  gradlew: '',
  'settings.gradle.kts': 'pluginManagement { includeBuild("logic") }\ninclude(":app", ":ui:widgets", ":model")',
  'gradle/libs.versions.toml': '[plugins]\nshop-app = { id = "shop.app" }',
  'logic/settings.gradle.kts': '',
  'logic/build.gradle.kts':
    'gradlePlugin { plugins { register("app") { id = "shop.app"\nimplementationClass = "AppPlugin" } } }',
  'logic/src/main/kotlin/AppPlugin.kt':
    'class AppPlugin { fun apply() { apply(plugin = "com.android.application"); addEditions(this) } }',
  'logic/src/main/kotlin/Editions.kt':
    'enum class Edition { free, paid }\nfun addEditions(it: Any) { productFlavors { Edition.entries.forEach { register(it.name) } } }',
  'app/build.gradle.kts': 'plugins { alias(libs.plugins.shop.app) }',
  'ui/widgets/build.gradle.kts': 'plugins { id("com.android.library"); id("io.github.takahirom.roborazzi") }',
  'model/build.gradle.kts': 'plugins { kotlin("jvm") } // id("com.android.library")',
  ...Object.fromEntries(Object.keys(SOURCES).map((type) => [pathOf(type), junit4Class(type)])),
});

async function runBy(root, line) {
  const { layout, files } = await planned(root);
  const { plans } = android.membership(layout, files, [{ source: 'ci.yml', directory: '', words: line.split(' ') }]);
  return [...plans.keys()]
    .map((path) => /(\w+)\.java/.exec(path)[1])
    .toSorted()
    .join(' ');
}

async function generated(root, tiers, support = android) {
  const { layout, files } = await planned(root, tiers);
  return support.generate(files, { layout, outDir: 'out', gradleStyle: 'filter' });
}

for (const [line, expected] of Object.entries({
  test: 'AppTest ModelTest PaidTest WidgetTest',
  'build -x :app:test': 'ModelTest WidgetTest',
  'check --exclude-task=test': '',
  testDebugUnitTest: 'WidgetTest',
  testFreeDebug: 'AppTest',
  'app:testPaidReleaseUnitTest :model:check': 'AppTest ModelTest PaidTest',
  'testPaidDebugUnitTest --tests *.Paid*': 'PaidTest',
  '-p ui test': 'WidgetTest',
  verifyRoborazzi: 'WidgetTest',
  verifyRoborazziFreeDebug: '',
  connectedCheck: 'ScreenTest',
  pixel6FreeDebugAndroidTest: 'ScreenTest',
  'connectedCheck -Pandroid.testInstrumentationRunnerArguments.class=shop.Other': '',
  'assembleFreeDebugAndroidTest testClasses lint': '',
  'test --dry-run': '',
  ':UI:Widgets:test': 'WidgetTest',
})) {
  test(`gradlew ${line} runs ${expected || 'no test'}`, async () => {
    assert.equal(await runBy(APP, `./gradlew ${line}`), expected);
  });
}

test('a test task that cannot be traced is a warning, and is taken to run every test of its module', async () => {
  const { layout, files } = await planned(APP);
  assert.deepEqual(
    android.membership(layout, files, [{ source: 'ci.yml', directory: '', words: ['gradle', ':model:ciTest'] }]),
    {
      plans: new Map([[pathOf('ModelTest'), [':model:ciTest']]]),
      warnings: [
        'ci.yml: could not tell which tests the Gradle task :model:ciTest runs, so all that it could are taken to run.',
      ],
    },
  );
});

test("each module gets its variant's task, and only a tier with device tests gets an emulator", async () => {
  const tiers = { PaidTest: 'T1', WidgetTest: 'T1', ModelTest: 'T1', ScreenTest: 'T2' };
  const { steps } = await generated(
    APP,
    Object.fromEntries(Object.entries(tiers).map(([type, tier]) => [pathOf(type), tier])),
  );
  const unit = (tier) =>
    `./gradlew --init-script out/android/${tier}.init.gradle.kts --continue :app:testPaidDebugUnitTest :model:test :ui:widgets:testDebugUnitTest`;
  assert.deepEqual(
    Object.values(steps).map((list) => list.map((step) => step.run ?? step.with.script)),
    [
      [],
      [unit('T1')],
      [
        unit('T2'),
        'sudo chmod 666 /dev/kvm',
        './gradlew :app:connectedFreeDebugAndroidTest -Pandroid.testInstrumentationRunnerArguments.class=shop.ScreenTest',
      ],
    ],
  );
});

test('a variant takes one flavour of each dimension, in the declared order', async () => {
  const file = 'src/test/java/shop/AppTest.java';
  const root = writeProject({
    'build.gradle': `apply plugin: 'com.android.application'
android {
  flavorDimensions 'price', 'store'
  productFlavors {
    play { dimension 'store' }
    free { dimension 'price' }
    paid { dimension 'price' }
  }
}`,
    [file]: junit4Class('AppTest'),
  });
  assert.deepEqual((await generated(root, { [file]: 'T0' })).steps.T0, [
    { name: 'T0 tests', run: 'gradle --init-script out/android/T0.init.gradle --continue :testFreePlayDebugUnitTest' },
  ]);
});

const REACTOR = writeProject({
  'pom.xml': `<project><modules><module>cart</module><module>till</module></modules><build><defaultGoal>verify</defaultGoal>
    <plugins><plugin><artifactId>maven-failsafe-plugin</artifactId></plugin></plugins></build></project>`,
  'cart/pom.xml': '<project><artifactId>cart</artifactId></project>',
  'till/pom.xml': '<project><artifactId>till</artifactId></project>',
  'cart/src/test/java/shop/CartTest.java': junit5Class('CartTest'),
  'cart/src/test/java/shop/CartIT.java': junit5Class('CartIT'),
  'till/src/test/java/shop/TillTest.java': junit5Class('TillTest'),
});

for (const [line, expected] of Object.entries({
  '-B': 'CartIT CartTest TillTest',
  test: 'CartTest TillTest',
  'install -DskipTests': '',
  'install -D maven.test.skip=true': '',
  'verify -pl !:cart': 'TillTest',
  '-f cart/pom.xml package': 'CartTest',
  'test -Dtest=Till*': 'TillTest',
  compile: '',
})) {
  test(`mvn ${line} runs ${expected || 'no test'}`, async () => {
    assert.equal(await runBy(REACTOR, `mvn ${line}`), expected);
  });
}

test('a tier of Failsafe tests alone leaves Surefire nothing to run', async () => {
  const { files } = await generated(REACTOR, { 'cart/src/test/java/shop/CartIT.java': 'T2' }, jvm);
  assert.deepEqual(files, [
    { path: 'jvm/T2.surefire.txt', content: 'NoTestInThisTier\n' },
    { path: 'jvm/T2.failsafe.txt', content: 'shop/CartIT,shop/CartIT$*\n' },
  ]);
});
