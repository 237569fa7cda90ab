import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitFiles, writeProject } from '../test/support/project.js';
import { brokenTest, hangingTest, passingTest, priceFiles } from './support/java.js';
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
