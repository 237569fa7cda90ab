import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { maven } from '../dist/toolchains/jvm/maven/index.js';
import { splitFiles, writeProject } from '../test/support/project.js';
import { brokenTest, hangingTest, passingTest, priceFiles } from './support/java.js';
import { REACTOR } from './support/jvm-builds.js';
import { BY_METHOD, runOnly } from './support/jvm-modules.js';
import { outline, runOne, runUntilHang } from './support/one-suite.js';
import { MAVEN } from './support/projects.js';

const POM = splitFiles(MAVEN).files['pom.xml'];
const parent = (...names) =>
  POM.replace(
    '<properties>',
    `<packaging>pom</packaging><modules>${names.map((name) => `<module>${name}</module>`).join('')}</modules>$&`,
  );
const coordinates = (name) => `<groupId>com.example</groupId><artifactId>${name}</artifactId><version>1</version>`;
const child = (name, rest = '') =>
  `<project><modelVersion>4.0.0</modelVersion><parent>${coordinates('shop')}</parent><artifactId>${name}</artifactId>${rest}</project>`;
const STALE =
  '<testsuite name="shop.GoneTest"><testcase classname="shop.GoneTest" name="gone"><failure/></testcase></testsuite>';

test('a reactor goes on past a failed test and a compile error, with coverage and without stale reports', async () => {
  const root = writeProject({
    'pom.xml': parent('price', 'broken', 'till'),
    'price/pom.xml': child('price'),
    'price/target/surefire-reports/TEST-shop.GoneTest.xml': STALE,
    'broken/pom.xml': child('broken'),
    'till/pom.xml': child('till', `<dependencies><dependency>${coordinates('price')}</dependency></dependencies>`),
    ...priceFiles('price'),
    ...brokenTest('broken'),
    ...passingTest('till'),
  });
  const suite = await runOne(root, { coverage: true });
  assert.deepEqual(outline(suite), {
    status: 'error',
    counts: [2, 1, 1],
    places: ['broken/src/test/java/shop/BrokenTest.java:3', 'price/src/test/java/shop/PriceTest.java:6'],
  });
  assert.match(suite.failures[1].name, /PriceTest > rounds$/);
  assert.match(suite.failures[1].message, /expected: <4> but was: <5>/);
  assert.deepEqual([suite.coverage.linesCovered, suite.coverage.linesTotal], [2, 3]);
});

test('a hang keeps the classes that had finished', async () => {
  const pom = POM.replace('<properties>', '$&<surefire.runOrder>alphabetical</surefire.runOrder>');
  const suite = await runUntilHang(writeProject({ 'pom.xml': pom, ...passingTest('.'), ...hangingTest('.') }));
  assert.deepEqual([suite.status, suite.passed, suite.total], ['error', 1, 1]);
});

test('no tests is a pass, and no JaCoCo a warning', async () => {
  const suite = await runOne(writeProject({ 'pom.xml': POM.replace(/.*jacoco.*/, '') }), { coverage: true });
  assert.deepEqual(outline(suite), { status: 'passed', counts: [0, 0, 0], places: [] });
  assert.match(suite.warnings.join('\n'), /jacoco-maven-plugin/);
});

test("Failsafe's tests are unreached, and no test that ran is", async () => {
  const suite = await runOne(writeProject(REACTOR));
  assert.deepEqual([suite.status, suite.passed], ['passed', 32]);
  assert.deepEqual(
    suite.unreached.map(({ file, name }) => `${file} ${name}`),
    ['five/src/test/java/shop/CartIT.java adds', 'five/src/test/java/shop/CartIT.java ships'],
  );
});

test('selected tests run alone, with their cases, their heirs and the tests that they depend on', async () => {
  assert.deepEqual(await runOnly(maven, writeProject(REACTOR), BY_METHOD), [
    'BagTest holds',
    'BoxTest$Small holds',
    'CardTest pays',
    'CartTest adds',
    'CartTest counts(int)[1]',
    'CartTest counts(int)[2]',
    'CartTest$Empty isFree',
    'CartTest$Empty$Closed refuses',
    'DayTest ends',
    'DayTest starts',
    'ShelfTest hides$kt',
    "ShelfTest isn't empty, with 1 + 1 #items (größe)!",
    'ShelfTest$When low is filled',
    'TaxTest rounds[19%]',
    'TaxTest rounds[7%]',
    'TillTest takes[1](1)',
    'TillTest takes[2](2)',
  ]);
});

test('an inherited nested test selects by class, and Failsafe runs its own', async () => {
  assert.deepEqual(await runOnly(maven, writeProject(REACTOR), ['BaseTest.Full.spills', 'CartIT.ships']), [
    'BaseTest$Full spills',
    'CartIT adds',
    'CartIT ships',
  ]);
});

test('generated code is no part of the coverage', async () => {
  const roots = ['src/main/java', 'target/generated-sources/menu'].map((path) => `<root>\${basedir}/${path}</root>`);
  const configuration = `<configuration><compileSourceRoots>${roots.join('')}</compileSourceRoots></configuration>`;
  const root = writeProject({
    'pom.xml': POM.replace(
      '3.13.0</version>',
      `$&<executions><execution><id>default-compile</id>${configuration}</execution></executions>`,
    ),
    '.gitignore': 'target',
    'target/generated-sources/menu/shop/Menu.java': 'package shop;\nclass Menu { int size() { return 1; } }',
    ...priceFiles('.'),
  });
  const { coverage } = await runOne(root, { coverage: true });
  assert.match(readFileSync(join(root, 'target/site/jacoco/jacoco.xml'), 'utf8'), /Menu\.java/);
  assert.deepEqual([coverage.linesCovered, coverage.linesTotal], [2, 3]);
});
