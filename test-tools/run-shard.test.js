import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { run } from '../dist/index.js';
import { assertExactlyOnce, awkwardFiles } from '../test/run/shards.js';
import { writeProject } from '../test/support/project.js';
import { installedProject, useNode } from './support/node-runners.js';
import { toolEnvironment } from './support/tools.js';

Object.assign(process.env, { PATH: toolEnvironment().PATH, VIRTUAL_ENV: '' });

const each = (count, declare) => Array.from({ length: count }, (_, index) => declare(index)).join('\n');
const node = (script, header = '') =>
  installedProject({ 'package.json': { scripts: { test: script } }, ...awkwardFiles(header, { hasGroups: !header }) });

const PYTEST = {
  'pytest.ini': '[pytest]\naddopts = --doctest-modules\n',
  'shop.py': 'def one():\n    """\n    >>> one()\n    1\n    """\n    return 1\n',
  'tests/test_long.py': `import time, pytest
${each(10, (index) => `def test_${index}(): time.sleep(0.09)`)}
@pytest.mark.parametrize("text", ["a::b", "[c"])
def test_cases(text): pass
class TestBase:
    def test_1(self): pass
globals()["test_made"] = lambda: None
`,
  'tests/test_heir.py': 'import test_long\nclass TestHeir(test_long.TestBase): pass\n',
  'tests/test_short.py': 'def test_1(): pass\ndef test_third(): assert False\n',
  'tests/test_absent.py': 'import pytest\npytest.importorskip("absent")\ndef test_never(): pass\n',
};

const UNITTEST = {
  'pyproject.toml': '[project]\nname = "shop"\n',
  'shop.py': PYTEST['shop.py'],
  'test_long.py': `import time, unittest
class Long(unittest.TestCase):
${each(10, (index) => `    def test_${index}(self): time.sleep(0.09)`)}
Long.test_made = lambda self: None
`,
  'test_short.py': `import doctest, unittest, shop
class Short(unittest.TestCase):
    def test_third(self): pass
    def by_hand(self): pass
def load_tests(loader, tests, pattern):
    tests.addTests([Short("by_hand"), doctest.DocTestSuite(shop)])
    return tests
`,
};

const goFile = (name, body) => `package ${name}\n\nimport "testing"\n\n${body}\n`;
const GO = {
  'go.mod': 'module example.com/shop\n\ngo 1.21\n',
  'a/wait.go': 'package a\n\nimport "time"\n\nfunc wait() { time.Sleep(90 * time.Millisecond) }\n',
  'a/long_test.go': goFile(
    'a',
    each(11, (index) => `func TestN${index}(t *testing.T) { wait() }`),
  ),
  'b/b_test.go': goFile(
    'b',
    'func TestN1(t *testing.T) { t.Run("TestN2", func(*testing.T) {}) }\nfunc TestThird(t *testing.T) {}',
  ),
  'b/example_test.go': 'package b\n\nimport "fmt"\n\nfunc Example() {\n\tfmt.Println(1)\n\t// Output: 1\n}\n',
  'c/tagged_test.go': `//go:build slow\n\n${goFile('c', 'func TestTagged(t *testing.T) {}')}`,
  '.gitignore': 'made/\n',
  'made/made_test.go': goFile('made', 'func TestN3(t *testing.T) {}\nfunc TestMade(t *testing.T) {}'),
};

const PROJECTS = {
  vitest: [() => node('vitest run --globals'), 24, ['-t', 'third']],
  jest: [() => node('jest'), 24, ['-t', 'third']],
  mocha: [() => node('mocha'), 24, ['--grep', 'third']],
  pytest: [() => writeProject(PYTEST), 20, ['-k', 'third']],
  unittest: [() => writeProject(UNITTEST), 14, ['-k', 'third']],
  go: [() => writeProject(GO), 17, ['-run', 'Third', './b']],
};

for (const [runner, [project, total, args]] of Object.entries(PROJECTS)) {
  describe(runner, () => {
    for (const record of [false, true]) {
      test(`shards run each test once, ${record ? 'with' : 'without'} a record`, async () => {
        const shards = await assertExactlyOnce(project(), { total, record });
        const holders = shards.filter(({ suites }) =>
          suites[0].tests.some(({ file, suite }) => /long|shop\/a/.test(file ?? suite[0])),
        );
        assert.ok(holders.length > 1, 'the long file was not sliced');
      });
    }

    test('takes arguments', async () => {
      const root = project();
      const [{ tests, warnings }] = (await run({ root, cwd: root, args })).suites;
      // unittest does not filter what load_tests adds.
      const ran = tests.filter(({ status, name }) => status !== 'skipped' && !/by_hand|shop/.test(name));
      assert.match(ran.map(({ name }) => name).join(), /^(?:test_?)?third$/i);
      assert.deepEqual(warnings, []);
    });
  });
}

for (const major of [22, 24]) {
  test(`node:test ${major}: shards run each test once, without a record`, async (t) => {
    useNode(t, major);
    await assertExactlyOnce(node('node --test', "const { it } = require('node:test');"), { total: 24 });
  });
}

test("a script's own title filter holds in every shard, without a record", async () => {
  await assertExactlyOnce(node('mocha --grep adds'), { total: 7 });
});
