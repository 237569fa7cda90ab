import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gradle } from '../../dist/toolchains/jvm/gradle/index.js';
import { maven } from '../../dist/toolchains/jvm/maven/index.js';
import { foldersIn, suitesIn } from './replay.js';

const FILE = 'src/test/java/shop/CartTest.java';
const POM = '<project><artifactId>maven-failsafe-plugin</artifactId></project>';
const adds = { file: FILE, line: 1, name: 'adds', suite: ['CartTest'], framework: 'junit4' };

/** The list that Surefire is given, and the goal. */
async function selected(files, only) {
  const { layout, suites } = await suitesIn(maven, { 'pom.xml': POM, ...files });
  const { command } = maven.plan(suites[0], { layout, scratch: '', coverage: false, only });
  return [command.find((word) => word.startsWith('-Dtest='))?.slice('-Dtest='.length), command.at(-1)];
}

const WHOLE = ['shop/CartTest,shop/CartTest$*', 'test'];
const BY_METHOD = ['shop/CartTest#adds,shop/CartTest#adds[*,shop/CartTest#adds$*', 'test'];

test('a class runs whole when its base has a runner that may rename the cases', async () => {
  const under = (runner) => ({
    [FILE]: 'package shop;\nclass CartTest extends Base {}',
    'src/test/java/shop/Base.java': `package shop;\n@RunWith(${runner}.class) abstract class Base {}`,
  });
  assert.deepEqual(await selected(under('JUnitParamsRunner'), [adds]), WHOLE);
  assert.deepEqual(await selected(under('Parameterized'), [adds]), BY_METHOD);
});

test('a Kotest test, which is no method, selects its class', async () => {
  const file = 'src/test/kotlin/Specs.kt';
  const files = { [file]: 'package shop\nclass CartTest : FunSpec({ context("a {") { test("adds") {} } })' };
  assert.deepEqual(await selected(files, [{ ...adds, file, suite: ['CartTest', 'a {'], framework: 'kotest' }]), WHOLE);
});

test('a unit test does not start Failsafe for an integration test that inherits it', async () => {
  const files = {
    [FILE]: 'package shop;\nclass CartTest {}',
    'src/test/java/shop/CartIT.java': 'package shop;\nclass CartIT extends CartTest {}',
  };
  assert.deepEqual(await selected(files, [adds]), BY_METHOD);
});

test('too many methods for a command line select their class, and none select nothing', async () => {
  const files = { [FILE]: 'package shop;\nclass CartTest {}' };
  const many = Array.from({ length: 2000 }, (_, index) => ({ ...adds, name: `adds${index}` }));
  assert.deepEqual(await selected(files, many), WHOLE);
  assert.deepEqual(await selected(files, []), ['NoTestInThisTier', 'test']);
});

test('modules that both tools can build run once, with the Gradle wrapper', async () => {
  const files = {
    gradlew: '',
    'settings.gradle': "include 'a'",
    'pom.xml': '<project><modules><module>a</module></modules></project>',
    'a/build.gradle': '',
    'a/pom.xml': '<project/>',
    'a/src/test/java/ATest.java': '',
  };
  assert.deepEqual(await foldersIn(gradle, files), { '': ['a/src/test/java/ATest.java'] });
  assert.deepEqual(await foldersIn(maven, files), {});
});
