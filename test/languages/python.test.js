import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit, list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

async function listed(files, field) {
  const root = writeProject(files);
  const { tests } = await list({ root, cwd: root });
  return tests.map((found) => [found.id, found[field]]);
}

test('a Python test has the id that pytest gives it, and the framework of its class', async () => {
  const text = `
import unittest
from django.test import TestCase

def test_plain(): assert 1

class TestOuter:
    class TestInner:
        async def test_nested(self): assert 1

class Pages(TestCase):
    def test_home(self): self.assertContains(self.client.get("/"), "Hi")

class Single(unittest.TestCase):
    def runTest(self): self.fail()
`;
  assert.deepEqual(await listed({ 'pytest.ini': '', 'tests/test_a.py': text }, 'framework'), [
    ['tests/test_a.py::test_plain', 'pytest'],
    ['tests/test_a.py::TestOuter::TestInner::test_nested', 'pytest'],
    ['tests/test_a.py::Pages::test_home', 'unittest'],
    ['tests/test_a.py::Single::runTest', 'unittest'],
  ]);
});

test('a pytest mark sets the layer', async () => {
  const text = `
import pytest

@pytest.mark.integration
def test_stored(): assert 1

@pytest.mark.slow
def test_summed(): assert 1
`;
  assert.deepEqual(await listed({ 'pytest.ini': '', 'tests/test_a.py': text }, 'layer'), [
    ['tests/test_a.py::test_stored', 'integration'],
    ['tests/test_a.py::test_summed', 'unit'],
  ]);
});

test('a check is found inside every kind of Python statement', async () => {
  const bodies = [
    'match f():\n        case [x] if x: assert x',
    'for x in f(): pass\n    else: assert x',
    'while f(): pass\n    else: assert g()',
    'try: f()\n    except* OSError: assert g()',
    'with (f() as a, pytest.warns(Warning)): g(a)',
    '[m.assert_called() for m in f()]',
    'g(f"{f().assert_called()}")',
    'x = y = f().\\\n        assert_called()',
    'f()',
  ];
  const text = `import pytest\n${bodies.map((body, at) => `def test_${at}():\n    ${body}\n`).join('')}`;
  const root = writeProject({ 'pytest.ini': '', 'tests/test_a.py': text });
  const { findings } = await audit({ root, cwd: root });
  const unchecked = findings.filter(({ rule }) => rule === 'no-assertion').map(({ line }) => line);
  assert.deepEqual(unchecked, [text.split('\n').indexOf('def test_8():') + 1]);
});
