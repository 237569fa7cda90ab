import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { gradle } from '../dist/toolchains/jvm/gradle/index.js';
import { writeProject } from '../test/support/project.js';
import { brokenTest, hangingTest, passingTest, priceFiles } from './support/java.js';
import { GRADLE_BUILD } from './support/jvm-builds.js';
import { BY_METHOD, runOnly } from './support/jvm-modules.js';
import { outline, runOne, runUntilHang } from './support/one-suite.js';

// Last on the PATH, so that the JDK beside it does not replace the machine's.
const tools = process.env.TESTWORTH_TOOLS || join(homedir(), '.cache', 'testworth-tools');
process.env.PATH += delimiter + join(tools, 'gradle', 'bin');

const BUILD = `plugins { id 'java'; id 'jacoco' }
repositories { mavenCentral() }
dependencies {
  testImplementation 'org.junit.jupiter:junit-jupiter:5.11.4'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
}
test { useJUnitPlatform() }`;
const STALE =
  '<testsuite name="shop.GoneTest"><testcase classname="shop.GoneTest" name="gone"><failure/></testcase></testsuite>';

test('gives counts, places and coverage, and runs unchanged tests again, past a compile error', async () => {
  const root = writeProject({
    'settings.gradle': "include 'price'",
    'gradle.properties': 'org.gradle.caching=true\norg.gradle.configuration-cache=true',
    'price/build.gradle': BUILD,
    'price/build/test-results/test/TEST-shop.GoneTest.xml': STALE,
    'broken/build.gradle': BUILD,
    ...priceFiles('price'),
    ...brokenTest('broken'),
  });
  const failure = 'price/src/test/java/shop/PriceTest.java:6';
  const first = await runOne(root, { coverage: true });
  assert.deepEqual(outline(first), { status: 'failed', counts: [1, 1, 1], places: [failure] });
  assert.match(first.failures[0].name, /PriceTest > rounds/);
  assert.match(first.failures[0].message, /expected: <4> but was: <5>/);
  assert.deepEqual([first.coverage.linesCovered, first.coverage.linesTotal], [2, 3]);

  writeFileSync(join(root, 'settings.gradle'), "include 'price', 'broken'");
  assert.deepEqual(outline(await runOne(root)), {
    status: 'error',
    counts: [1, 1, 1],
    places: ['broken/src/test/java/shop/BrokenTest.java:3', failure],
  });
});

test('a hang keeps the tests that had finished, and leaves no daemon', async () => {
  const ordered =
    "\ntest { systemProperty 'junit.jupiter.testclass.order.default', 'org.junit.jupiter.api.ClassOrderer$ClassName' }";
  const files = { 'settings.gradle': '', 'build.gradle': BUILD + ordered, ...passingTest('.'), ...hangingTest('.') };
  const suite = await runUntilHang(writeProject(files));
  assert.deepEqual([suite.status, suite.passed, suite.failed], ['error', 1, 0]);
});

test('no tests is a pass, and no coverage plugin a warning', async () => {
  const suite = await runOne(writeProject({ 'build.gradle': "plugins { id 'java' }" }), { coverage: true });
  assert.deepEqual(outline(suite), { status: 'passed', counts: [0, 0, 0], places: [] });
  assert.match(suite.warnings.join('\n'), /`jacoco`/);
});

test('selected tests run with their cases and heirs, in the task of their source set, though projects are isolated', async () => {
  const names = [...BY_METHOD, 'BaseTest.Full.spills', 'CartIT.ships'];
  assert.deepEqual(await runOnly(gradle, writeProject(GRADLE_BUILD), names), [
    'BagTest holds()',
    'BaseTest$Full spills()',
    'BoxTest$Small holds()',
    'CardTest pays',
    'CartIT ships()',
    'CartTest 1 items',
    'CartTest 2 items',
    'CartTest takes an item',
    // Gradle takes a method's name for its namesakes in nested classes too.
    'CartTest$Empty adds()',
    'CartTest$Empty isFree()',
    'CartTest$Empty$Closed refuses()',
    'DayTest ends',
    'DayTest starts',
    'ShelfTest hides$kt_test()',
    "ShelfTest isn't empty, with 1 + 1 #items (größe)!()",
    'ShelfTest$When low is filled()',
    'TaxTest rounds[19%]',
    'TaxTest rounds[7%]',
    'TillTest takes[0](1)',
    'TillTest takes[1](2)',
  ]);
});
