import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeProject } from '../test/support/project.js';
import { DJANGO } from './support/projects.js';
import { countsOf, failuresOf, linesOf, reportIn, suiteOf } from './support/suite-runs.js';
import { runTool } from './support/tools.js';

const SHOP = {
  ...DJANGO,
  '.coveragerc': '[run]\nsource = shop\n',
  'shop/models.py': `from django.db import models
class Item(models.Model):
    id = models.AutoField(primary_key=True)
    def price(self):
        return 5
    def refund(self):
        return -5
`,
  'shop/tests.py': `from unittest import skip
from django.test import TestCase
from shop.models import Item
class Prices(TestCase):
    def test_saves(self): self.assertEqual(Item.objects.create().price(), 5)
    def test_counts(self):
        for count in range(3):
            with self.subTest(count): self.assertEqual(Item.objects.count(), count)
class Later(TestCase):
    @skip("later")
    def test_later(self): pass
`,
};
const NEEDS_SETTINGS = {
  ...DJANGO,
  'ci.py': 'from settings import *\nFOR_TESTS = True\n',
  'shop/tests.py': `import os
from django.conf import settings
from django.test import SimpleTestCase
class Setup(SimpleTestCase):
    def test_setup(self): self.assertEqual([settings.FOR_TESTS, os.environ["STAGE"]], [True, "test"])
`,
};
const RUNNER = `import unittest
from django.test.runner import DiscoverRunner
class Runner(DiscoverRunner):
    def run_suite(self, suite):
        return suite.run(unittest.TestResult())
`;

for (const [how, files] of Object.entries({
  'manage.py': {},
  'manage.py, though pytest is among the requirements': { 'requirements.txt': 'django\npytest\n' },
  'parallel workers': { Makefile: 'test:\n\tpython manage.py test --parallel 2\n' },
  'a TEST_RUNNER': { 'settings.py': `${DJANGO['settings.py']}TEST_RUNNER = "own.Runner"\n`, 'own.py': RUNNER },
  'runtests.py': {
    'manage.py': '',
    'runtests.py': DJANGO['manage.py'].replace('sys.argv', '["django", "test"]'),
  },
})) {
  test(`gives counts, places and coverage through ${how}`, async () => {
    const root = writeProject({ ...SHOP, ...files });
    const [suite] = (await reportIn(root, { coverage: true })).suites;
    assert.deepEqual([suite.framework, countsOf(suite)], ['django', 'failed: 1 passed, 1 failed, 1 skipped']);
    assert.deepEqual(failuresOf(suite), [['test_counts', 'shop/tests.py:8', 'AssertionError: 0 != 1']]);
    assert.deepEqual([linesOf(suite), suite.warnings], [[6, 7], []]);
    assert.equal(existsSync(join(root, 'real.sqlite3')), false);
  });
}

test('starts in the folder of manage.py', async () => {
  const files = Object.entries(SHOP).map(([path, text]) => [path.endsWith('.py') ? `src/${path}` : path, text]);
  const suite = await suiteOf(Object.fromEntries(files));
  assert.deepEqual([suite.suiteName, failuresOf(suite)[0][1]], ['src:django', 'src/shop/tests.py:8']);
});

for (const [file, text] of [
  ['Makefile', 'export STAGE = test\ntest:\n\tpython manage.py test --settings=ci\n'],
  ['Makefile', 'test:\n\tpip install absent\n\tSTAGE=test python manage.py test --settings ci\n'],
  ['tox.ini', '[testenv]\nsetenv =\n  STAGE = test\ncommands = {envpython} -m django test --settings=ci {posargs}\n'],
]) {
  test(`keeps the settings and variables of ${JSON.stringify(text)}`, async () => {
    assert.equal(countsOf(await suiteOf({ ...NEEDS_SETTINGS, [file]: text })), 'passed: 1 passed, 0 failed, 0 skipped');
  });
}

test('an import error is an error with its place', async () => {
  const suite = await suiteOf({ ...DJANGO, 'shop/tests.py': '\nimport absent\n' });
  assert.deepEqual([suite.status, failuresOf(suite)[0][1]], ['error', 'shop/tests.py:2']);
});

test("a uv environment without Django is told uv's command", async () => {
  const root = writeProject(SHOP);
  runTool(root, 'uv', 'venv', '--offline', '--no-cache', '--quiet');
  const [suite] = (await reportIn(root)).suites;
  assert.match(suite.failures[0].message, /^Django is not installed. Run: uv pip install --python \S+ django$/);
});

test('under pytest, a tests.py runs if the project names it, and is an error if nothing does', async () => {
  const files = { ...DJANGO, 'pytest.ini': '', 'shop/tests.py': 'def test_a(): assert str(1) == "1"\n' };
  assert.equal(countsOf(await suiteOf(files)), 'error: 0 passed, 0 failed, 0 skipped');
  const named = await suiteOf({ ...files, Makefile: 'test:\n\tpytest shop/tests.py\n' }, { coverage: true });
  assert.equal(countsOf(named), 'passed: 1 passed, 0 failed, 0 skipped');
});
