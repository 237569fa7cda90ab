// One build with a module for each JVM test framework, for Maven and Gradle alike.
import assert from 'node:assert/strict';
import { loadSettings } from '../../dist/config/index.js';
import { launchOnce } from '../../dist/execution/launch.js';
import { checkOptions } from '../../dist/execution/options.js';
import { list } from '../../dist/index.js';
import { readLayout } from '../../dist/project/layout.js';

const JUPITER = 'org.junit.jupiter:junit-jupiter:5.11.4';
export const KOTLIN = '2.2.20';
export const LIBRARIES = {
  five: JUPITER,
  four: 'junit:junit:4.13.2',
  ng: 'org.testng:testng:7.10.2',
  kt: JUPITER,
  idle: JUPITER,
};

const IMPORTS = {
  five: 'org.junit.jupiter.api.* org.junit.jupiter.params.* org.junit.jupiter.params.provider.*',
  four: 'org.junit.Test org.junit.runner.RunWith org.junit.runners.Parameterized',
  ng: 'org.testng.annotations.*',
  kt: 'org.junit.jupiter.api.Test org.junit.jupiter.api.Nested',
  idle: 'org.junit.jupiter.api.Test',
};

export function source(module, type, code, sourceSet = 'test') {
  const path = module === 'kt' ? `kotlin/shop/${type}.kt` : `java/shop/${type}.java`;
  const imports = IMPORTS[module].split(' ').map((name) => `import ${name};\n`);
  return { [`${module}/src/${sourceSet}/${path}`]: `package shop;\n${imports.join('')}${code}` };
}

export const SOURCES = {
  ...source(
    'five',
    'CartTest',
    `@DisplayName("A cart") class CartTest {
  @Test @DisplayName("takes an item") void adds() {}
  @Test void addsTwice() {}
  @ParameterizedTest(name = "{0} items") @ValueSource(ints = {1, 2}) void counts(int count) {}
  @Nested @DisplayName("when empty") class Empty {
    @Test void isFree() {}
    @Test void adds() {}
    @Nested class Closed { @Test void refuses() {} @Test void opens() {} }
  }
}`,
  ),
  ...source(
    'five',
    'Contract',
    'interface Contract {\n  @Test default void holds() {}\n  @Test default void lasts() {}\n}',
  ),
  ...source('five', 'BagTest', 'class BagTest implements Contract {\n  @Test void folds() {}\n}'),
  ...source(
    'five',
    'BoxTest',
    'class BoxTest {\n  @Nested class Small implements Contract {}\n  @Test void shuts() {}\n}',
  ),
  ...source('five', 'BaseTest', 'abstract class BaseTest {\n  @Nested class Full { @Test void spills() {} }\n}'),
  ...source('five', 'JarTest', 'class JarTest extends BaseTest {}'),
  ...source(
    'four',
    'TaxTest',
    `@RunWith(Parameterized.class) public class TaxTest {
  @Parameterized.Parameters(name = "{0}%") public static Object[] rates() { return new Object[] {7, 19}; }
  @Parameterized.Parameter public int rate;
  @Test public void rounds() {}
  @Test public void roundsUp() {}
}`,
  ),
  ...source(
    'four',
    'PayTest',
    'public abstract class PayTest {\n  @Test public void pays() {}\n  @Test public void fails() {}\n}',
  ),
  ...source('four', 'CardTest', 'public class CardTest extends PayTest {}'),
  ...source(
    'ng',
    'TillTest',
    `public class TillTest {
  @DataProvider public Object[][] coins() { return new Object[][] {{1}, {2}}; }
  @Test(dataProvider = "coins", description = "takes coins") public void takes(int coin) {}
  @Test public void rings() {}
}`,
  ),
  ...source(
    'ng',
    'DayTest',
    'public class DayTest {\n  @Test public void starts() {}\n  @Test(dependsOnMethods = "starts") public void ends() {}\n}',
  ),
  ...source(
    'kt',
    'Shelves',
    `class ShelfTest {
  @Test fun \`isn't empty, with 1 + 1 #items (größe)!\`() {}
  @Test fun \`is full\`() {}
  @Test internal fun hides() {}
  @Nested inner class \`When low\` {
    @Test fun \`is filled\`() {}
    @Test fun \`is left\`() {}
  }
}`,
  ),
  ...source('idle', 'IdleTest', 'class IdleTest {\n  @Test void rests() {}\n}'),
};

/** A test of each kind, most of them beside one that is not selected. */
export const BY_METHOD = [
  'CartTest.adds',
  'CartTest.counts',
  'CartTest.Empty.isFree',
  'CartTest.Empty.Closed.refuses',
  'Contract.holds',
  'TaxTest.rounds',
  'PayTest.pays',
  'TillTest.takes',
  'DayTest.ends',
  "ShelfTest.isn't empty, with 1 + 1 #items (größe)!",
  'ShelfTest.hides',
  'ShelfTest.When low.is filled',
];

/** Runs the declared tests of these names, and gives the results. */
export async function runOnly(adapter, root, names) {
  const settings = await loadSettings(root, {});
  const layout = readLayout(root, settings, []);
  const [suite] = adapter.suitesIn(layout);
  const { tests } = await list({ root, cwd: root });
  const only = names.map((wanted) => tests.find(({ suite, name }) => [...suite, name].join('.') === wanted));
  const task = { directory: '', testFiles: suite.testFiles, only, plan: (launch) => adapter.plan(suite, launch) };
  const attempt = await launchOnce(task, { layout, settings, options: checkOptions({}) }, 1);
  assert.deepEqual([attempt.faults, attempt.tests.filter(({ status }) => status !== 'passed')], [[], []]);
  return attempt.tests.map(({ suite, name }) => `${suite.at(-1).replace('shop.', '')} ${name}`).toSorted();
}
