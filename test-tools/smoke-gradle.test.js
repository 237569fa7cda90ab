import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { load } from '../dist/commands/smoke/platforms/jvm/index.js';
import { splitFiles, writeProject } from '../test/support/project.js';
import { junit4Class, junit5Class, planned } from '../test/support/smoke-jvm.js';

const jvm = await load('jvm');
import { MAVEN } from './support/projects.js';

const tools = process.env.TESTWORTH_TOOLS || join(homedir(), '.cache', 'testworth-tools');
const env = {
  ...process.env,
  PATH: process.env.PATH + delimiter + join(tools, 'gradle', 'bin'),
  GRADLE_OPTS: `${process.env.GRADLE_OPTS ?? ''} -Dorg.gradle.daemon=false`,
};

// Valid in both DSLs.
const BUILD = `plugins { id("java") }
repositories { mavenCentral() }
dependencies {
  testImplementation("org.junit.jupiter:junit-jupiter:5.11.4")
  testImplementation("org.junit.vintage:junit-vintage-engine:5.11.4")
  testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}
tasks.test { useJUnitPlatform(); filter.includeTestsMatching("shop.*"); filter.includeTestsMatching("smoke.*") }`;

const source = (module, type) => `${module}/src/test/java/shop/${type}.java`;
const NESTED = { body: '@Nested class Empty { @Test void runs() {} }' };

/** `cart` and `till` mix JUnit 4 and 5, so every style filters them by name. Both have a `shop.CartTest`. */
const SOURCES = [
  ['cart', 'CartTest', 'T0', junit5Class('CartTest', NESTED)],
  ['cart', 'CartTestToo', 'T2', junit5Class('CartTestToo')],
  ['cart', 'Old$Test', 'T0', junit4Class('Old$Test')],
  ['cart', 'DailyTest', 'T1', junit5Class('DailyTest')],
  ['till', 'CartTest', 'T3', junit5Class('CartTest', NESTED)],
  ['till', 'OldTest', 'T0', junit4Class('OldTest')],
  ['till', 'ContractTest', 'T0', junit5Class('ContractTest', { head: 'abstract ' })],
  ['till', 'HeirTest', 'T3', 'package shop;\nclass HeirTest extends ContractTest {}'],
  ['idle', 'IdleTest', 'T2', junit5Class('IdleTest')],
];
const AT_T0 = [
  'cart shop.CartTest',
  'cart shop.CartTest$Empty',
  'cart shop.Old$Test',
  'till shop.HeirTest',
  'till shop.OldTest',
];

/** Runs a tier's steps, and gives the class of every test that ran, after its module. */
async function runTier(buildFiles, sources, tier, gradleStyle, extraTask = '') {
  const by = (column) => Object.fromEntries(sources.map((row) => [source(row[0], row[1]), row[column]]));
  const root = writeProject({ ...buildFiles, ...by(3) });
  const { layout, files } = await planned(root, by(2));
  const generated = jvm.generate(files, { layout, outDir: 'ci smoke', gradleStyle });
  for (const { path, content } of generated.files) {
    const target = join(root, 'ci smoke', path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  }
  const script = `${generated.steps[tier].map(({ run }) => run).join(' && ')} ${extraTask}`;
  const { status, stdout, stderr } = spawnSync('bash', ['-c', script], { cwd: root, env, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return readdirSync(root, { recursive: true })
    .filter((path) => /TEST-.*\.xml$/.test(path))
    .flatMap((path) =>
      [...readFileSync(join(root, path), 'utf8').matchAll(/<testcase [^>]*classname="([^"]+)"/g)].map(
        ([, type]) => `${path.split('/')[0]} ${type}`,
      ),
    )
    .toSorted();
}

function gradleBuild(extension) {
  const modules = ['cart', 'till', 'idle', 'styled'];
  return {
    [`settings.gradle${extension}`]: `include(${modules.map((module) => `"${module}"`).join(', ')})`,
    ...Object.fromEntries(modules.map((module) => [`${module}/build.gradle${extension}`, BUILD])),
  };
}

test('the Kotlin DSL runs exactly T0, by name and by tag, even when every `test` task is asked for', async () => {
  const tagged = (type, tier) => [
    'styled',
    type,
    tier,
    junit5Class(type, { head: `@Tag("smoke-${tier.toLowerCase()}") ` }),
  ];
  const sources = [...SOURCES, tagged('NowTest', 'T0'), tagged('LaterTest', 'T1')];
  assert.deepEqual(
    await runTier(gradleBuild('.kts'), sources, 'T0', 'tags', 'test'),
    [...AT_T0, 'styled shop.NowTest'].toSorted(),
  );
});

test('the Groovy DSL runs exactly T0 and T1, by name and by suite class', async () => {
  const sources = [
    ...SOURCES,
    ['styled', 'NowTest', 'T1', junit4Class('NowTest')],
    ['styled', 'LaterTest', 'T2', junit4Class('LaterTest')],
  ];
  assert.deepEqual(
    await runTier(gradleBuild(''), sources, 'T1', 'suite', 'test'),
    [...AT_T0, 'cart shop.DailyTest', 'styled shop.NowTest'].toSorted(),
  );
});

for (const extension of ['', '.kts']) {
  test(`a module of unknown kind in an inner build is filtered as a whole (build.gradle${extension})`, async () => {
    const build = {
      [`inner/settings.gradle${extension}`]: 'include("cart", "idle")',
      'inner/app/src/main/AndroidManifest.xml': '',
      [`inner/build.gradle${extension}`]: 'subprojects { plugins.apply("java") }',
      ...Object.fromEntries(
        ['cart', 'idle'].map((module) => [`inner/${module}/build.gradle`, BUILD.replace('plugins { id("java") }', '')]),
      ),
    };
    const sources = [
      ['inner/cart', 'NowTest', 'T0', junit5Class('NowTest')],
      ['inner/cart', 'LaterTest', 'T1', junit5Class('LaterTest')],
      ['inner/idle', 'IdleTest', 'T1', junit5Class('IdleTest')],
    ];
    assert.deepEqual(await runTier(build, sources, 'T0', 'filter', 'test'), ['inner shop.NowTest']);
  });
}

test('Surefire runs exactly the tier, and nothing in a module without any of it', async () => {
  const child = (id) =>
    `<project><modelVersion>4.0.0</modelVersion><parent><groupId>com.example</groupId><artifactId>shop</artifactId><version>1</version></parent><artifactId>${id}</artifactId></project>`;
  const modules = '<packaging>pom</packaging><modules><module>cart</module><module>idle</module></modules>$&';
  const poms = {
    'pom.xml': splitFiles(MAVEN).files['pom.xml'].replace('<properties>', modules),
    'cart/pom.xml': child('cart'),
    'idle/pom.xml': child('idle'),
  };
  const sources = SOURCES.filter(([module, type]) => module !== 'till' && type !== 'Old$Test');
  assert.deepEqual(await runTier(poms, sources, 'T0', 'filter'), ['cart shop.CartTest', 'cart shop.CartTest$Empty']);
});
