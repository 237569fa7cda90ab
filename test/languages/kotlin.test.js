import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

async function listed(text, ...fields) {
  const build = 'plugins { kotlin("jvm") version "2.1.0" }\n';
  const root = writeProject({ 'build.gradle.kts': build, 'src/test/kotlin/MillTest.kt': text });
  const { tests } = await list({ root, cwd: root });
  return tests.map((found) => fields.map((field) => found[field]));
}

test('a backticked name is listed without its backticks, on its own line', async () => {
  const text = `// é 🌾\r\nimport kotlin.test.Test\r\nclass MillTest {\r\n  @Test\r\n  fun \`grinds null <Rye>\`() = grind()\r\n}`;
  assert.deepEqual(await listed(text, 'name', 'line', 'framework'), [['grinds null <Rye>', 5, 'kotlin-test']]);
});

test('Kotest containers are suites, and prefixes are no part of a name', async () => {
  const text = `import io.kotest.core.spec.style.FreeSpec
class MillTest : FreeSpec({
  "f: a stone" - {
    "turns $speed times" { turn() }
    "!cracks" { crack() }
  }
})
`;
  assert.deepEqual(await listed(text, 'suite', 'name', 'status', 'framework'), [
    [['MillTest', 'a stone'], 'turns $speed times', 'active', 'kotest'],
    [['MillTest', 'a stone'], 'cracks', 'skipped', 'kotest'],
  ]);
});

test('a tag on a top-level class sets the layer', async () => {
  const text = `import org.junit.jupiter.api.*
@Tag("integration") class MillTest { @Test fun grinds() { grind() } }
class SieveTest { @Test fun sifts() { sift() } }
`;
  assert.deepEqual(await listed(text, 'name', 'layer'), [
    ['grinds', 'integration'],
    ['sifts', 'unit'],
  ]);
});

test('a file that ends inside a string or a comment keeps the tests before it', async () => {
  const whole = 'import kotlin.test.Test\nclass MillTest {\n  @Test fun grinds() { grind() }\n}\n';
  for (const ending of ['val a = "x', 'val a = """x', 'val a = "${', '/* /* */']) {
    assert.deepEqual(await listed(whole + ending, 'name'), [['grinds']], ending);
  }
});
