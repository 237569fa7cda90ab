import assert from 'node:assert/strict';
import { test } from 'node:test';
import { environmentOf } from '../../dist/toolchains/python/environment.js';
import { ADAPTERS } from '../../dist/toolchains/python/index.js';
import { selectionsOf } from '../../dist/toolchains/python/select.js';
import { suitesIn } from './replay.js';

delete process.env.VIRTUAL_ENV;

const [python] = ADAPTERS;
const CASE = 'from unittest import TestCase\nclass Shop(TestCase):\n    def test_a(self): pass\n';
const PLAIN = { 'requirements.txt': '', 'shop/test_a.py': CASE };
const DJANGO = { ...PLAIN, 'manage.py': 'import django' };

for (const [runner, why, files] of [
  ['unittest', "a manage.py that is not Django's", { ...PLAIN, 'manage.py': 'import flask' }],
  ['unittest', "an example's manage.py", { ...PLAIN, 'example/manage.py': 'import django' }],
  ['pytest', 'a bare test function', { ...PLAIN, 'test_b.py': 'def test_b(): pass' }],
  ['django', 'manage.py', DJANGO],
  ['pytest', 'pytest-django', { ...DJANGO, 'requirements.txt': 'pytest-django' }],
  ['django', 'make test', { ...DJANGO, 'pytest.ini': '', Makefile: 'test:\n\t./manage.py test\n' }],
]) {
  test(`run and smoke both take ${why} to mean ${runner}`, async () => {
    const { layout, suites } = await suitesIn(python, files);
    assert.equal(suites[0].runner, runner);
    const [{ words }] = selectionsOf(layout, '', ['shop/test_a.py']);
    assert.match(words.join(' '), runner === 'django' ? /manage.py test shop.test_a$/ : new RegExp(`-m ${runner} `));
  });
}

test("a selection keeps the project's variables and options, and not its labels", async () => {
  const Makefile = 'test:\n\tDB=test python manage.py test shop --settings ci --parallel 2\n';
  const { layout } = await suitesIn(python, { ...DJANGO, Makefile });
  const [{ words }] = selectionsOf(layout, '', ['shop/test_a.py']);
  assert.equal(words.join(' '), 'env DB=test python manage.py test shop.test_a --settings ci --parallel 2');
});

test('a selection is not held to the coverage of the whole suite', async () => {
  const Makefile = 'test:\n\tpytest --cov shop --cov-fail-under=90 shop -m fast\n';
  const { layout } = await suitesIn(python, { ...PLAIN, Makefile });
  assert.equal(
    selectionsOf(layout, '', ['shop/test_a.py'])[0].words.join(' '),
    'python -m pytest shop/test_a.py -m fast',
  );
});

for (const Makefile of [
  'test:\n\tdocker compose run web python manage.py test\n',
  'include test.env\ntest: .venv\n\tpytest\n',
]) {
  test(`does not start tests without the set-up of ${JSON.stringify(Makefile)}`, async () => {
    const { layout, suites } = await suitesIn(python, { ...DJANGO, Makefile });
    assert.match(python.plan(suites[0], { layout }).problem, /`make test` sets these tests up/);
  });
}

test('does not let uv make an environment', async () => {
  const { layout, suites } = await suitesIn(python, { ...PLAIN, 'uv.lock': '', Makefile: 'test:\n\tuv run pytest\n' });
  assert.match(python.plan(suites[0], { layout, scratch: 'scratch' }).problem, /Run `uv sync`/);
});

for (const [file, text, advice] of [
  ['uv.lock', '', /`uv sync`, or add it: uv add --dev pytest$/],
  ['poetry.lock', '', /poetry add --group dev pytest$/],
  ['pdm.lock', '', /pdm add --dev pytest$/],
  ['Pipfile.lock', '', /pipenv install --dev pytest$/],
  ['env/conda-meta/history', '', /conda install --prefix \S+env pytest$/],
  ['env/pyvenv.cfg', 'uv = 0.9.5', /uv pip install --python \S+ pytest$/],
  ['env/pyvenv.cfg', 'home = /usr/bin', /-m ensurepip && \S+ -m pip install pytest$/],
]) {
  test(`advice fits ${file} ${text}`, async () => {
    const { layout } = await suitesIn(python, { ...PLAIN, 'env/bin/python': '', [file]: text });
    assert.match(environmentOf(layout, '').advice('pytest'), advice);
  });
}
