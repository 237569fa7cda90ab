import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { before, describe, test } from 'node:test';
import { loadSettings } from '../dist/config/index.js';
import { launchOnce } from '../dist/execution/launch.js';
import { readLayout } from '../dist/project/layout.js';
import { adaptersFor } from '../dist/toolchains/adapters.js';
import { writeProject } from '../test/support/project.js';
import { DJANGO } from './support/projects.js';
import { runTool, toolEnvironment } from './support/tools.js';

Object.assign(process.env, { PATH: toolEnvironment().PATH, VIRTUAL_ENV: '', PYTHONDONTWRITEBYTECODE: '' });

async function launch(root, options = {}, only = undefined) {
  const settings = await loadSettings(root, {});
  const layout = readLayout(root, settings, []);
  const [adapter] = (await adaptersFor(layout)).filter((one) => one.suitesIn(layout).length > 0);
  const task = { directory: '', only, plan: (given) => adapter.plan(adapter.suitesIn(layout)[0], given) };
  const context = { layout, settings, options: { timeout: 100, repeat: 1, record: true, ...options } };
  const attempt = await launchOnce(task, context, 1);
  assert.deepEqual([...attempt.faults, ...attempt.tests.filter(({ status }) => status !== 'passed')], []);
  return attempt;
}

/** The functions, and the lines of the branch arms, that some traces reach in a file. */
function reached({ recording: { regions, traces } }, isWanted, fileName = 'till.py') {
  const [path, own] = [...regions].find(([file]) => basename(file) === fileName);
  const indexes = new Set(traces.filter(isWanted).flatMap(({ hits }) => hits.get(path) ?? []));
  return own.filter((_, index) => indexes.has(index)).map(({ kind, name, line }) => name ?? `${kind} ${line}`);
}
const named = (name) => (trace) => trace.test?.name === name;
const isForAll = (trace) => !trace.test && !trace.testFiles;
const isForFile = (name) => (trace) => trace.testFiles?.some((file) => basename(file) === name);

const SHOP = {
  'shop/__init__.py': '',
  'shop/lazy.py': 'from shop.till import on_import\nRATE = on_import()\n',
  'shop/till.py': `"""The till."""
from __future__ import annotations
import functools
def price(count: Missing):
    """Five each."""
    if count >= 10:
        return count * 4
    else:
        return count * 5
def on_import(): return 1
def for_file(): return 1
def for_session(): return 1
def closing(): return 1
def elsewhere(): return 1
def looked_up(): return 1
@functools.lru_cache(None)
def rate():
    return looked_up()
def tickets():
    yield 1
    yield 2
TICKETS = tickets()
class Drawer:
    async def open(self): return 1
`,
};

const PYTEST = {
  ...SHOP,
  'pytest.ini': '[pytest]\nfilterwarnings = error\n',
  'script.py': 'from shop import till\nif __name__ == "__main__":\n    till.elsewhere()\n',
  'conftest.py': `import pytest
from shop import till
@pytest.fixture(scope="session")
def session():
    yield till.for_session()
    till.closing()
@pytest.fixture(scope="module")
def module(): return till.for_file()
`,
  'test_till.py': `import asyncio, multiprocessing, subprocess, sys, threading
from unittest import mock
import pytest
from shop import till
@pytest.mark.parametrize("count", [1, 10])
def test_price(count, session, module): assert till.price(count) in (5, 40)
def test_unchanged():
    assert (till.__doc__, till.price.__doc__, till.price.__code__.co_firstlineno) == ("The till.", "Five each.", 4)
    with pytest.raises(AssertionError, match="assert 1 == 2"):
        assert len("a") == 2
def test_import():
    with mock.patch("builtins.open") as opened:
        from shop import lazy
    assert not opened.called
def test_memoised(): assert till.rate() == till.elsewhere()
def test_first_ticket(): next(till.TICKETS)
def test_second_ticket(): next(till.TICKETS)
def test_async(): assert asyncio.run(till.Drawer().open())
def finish(worker):
    worker.start()
    worker.join()
def test_thread(): finish(threading.Thread(target=till.elsewhere))
def test_spawn(): finish(multiprocessing.get_context("spawn").Process(target=till.elsewhere))
def test_script(): subprocess.run([sys.executable, "script.py"], check=True)
def test_killed(): subprocess.run([sys.executable, "-c", "import os, shop.till; shop.till.elsewhere(); os.kill(os.getpid(), 9)"])
def test_bare(): subprocess.run([sys.executable, "script.py"], env={}, check=True)
def test_isolated(): subprocess.run([sys.executable, "-E", "script.py"], check=True)
`,
};

for (const [title, files] of Object.entries({
  pytest: PYTEST,
  'pytest-xdist': { ...PYTEST, 'pytest.ini': '[pytest]\naddopts = -n 2\n' },
})) {
  describe(title, () => {
    let attempt;
    before(async () => (attempt = await launch(writeProject(files))));

    test('names each trace as its result is named', () => {
      const names = (tests) => tests.map(({ file, suite, name }) => [basename(file), ...suite, name].join()).toSorted();
      assert.equal(attempt.tests.length, 14);
      assert.deepEqual(names(attempt.recording.traces.flatMap((trace) => trace.test ?? [])), names(attempt.tests));
    });
    test('gives each case its functions and arms', () => {
      assert.deepEqual(reached(attempt, named('test_price[1]')), ['price', 'branch 9']);
      assert.deepEqual(reached(attempt, named('test_price[10]')), ['price', 'branch 7']);
      assert.deepEqual(reached(attempt, named('test_async')), ['Drawer.open']);
      assert.deepEqual(reached(attempt, named('test_second_ticket')), ['tickets']);
    });
    test('watches the files whose assertions pytest rewrites', () => {
      assert.deepEqual(reached(attempt, named('test_thread'), 'test_till.py'), ['finish', 'test_thread']);
      assert.deepEqual(reached(attempt, isForAll, 'conftest.py'), ['module 1', 'session']);
    });
    test('keeps imports and wide fixtures apart', () => {
      const shared = ['module 1', 'on_import', 'for_session', 'closing'];
      assert.deepEqual(reached(attempt, isForAll), shared);
      assert.deepEqual(reached(attempt, isForFile('test_till.py')), ['for_file']);
      assert.deepEqual(reached(attempt, named('test_memoised')), ['elsewhere', 'looked_up', 'rate']);
    });
    test('follows threads and processes, and says where it cannot', () => {
      for (const name of ['thread', 'spawn', 'script', 'killed']) {
        assert.deepEqual(reached(attempt, named(`test_${name}`)), ['elsewhere'], name);
      }
      const incomplete = attempt.recording.traces.filter((trace) => trace.isIncomplete);
      assert.deepEqual(incomplete.map((trace) => trace.test?.name).toSorted(), ['test_bare', 'test_isolated']);
    });
    test("leaves a function's signature and docstring out of its body", () => {
      const regions = [...attempt.recording.regions.values()].flat();
      const bodyOf = (name) => regions.find((region) => region.name === name).body;
      assert.deepEqual(['price', 'rate', 'closing'].map(bodyOf), [[6, 9], [18, 18], undefined]);
    });
  });
}

test('neither reads nor fills the caches of a plain run, and leaves coverage as it is', async () => {
  const root = writeProject({ ...PYTEST, '.coveragerc': '[run]\nbranch = true\n' });
  const only = [{ file: 'test_till.py', line: 6, name: 'test_price', suite: [], framework: 'pytest' }];
  const first = await launch(root, { coverage: true }, only);
  assert.equal(runTool(root, 'find', '.', '-name', '*.pyc'), '');
  const plain = await launch(root, { coverage: true, record: false }, only);
  assert.equal(plain.recording, undefined);
  assert.ok(plain.coverage.linesCovered > 0);
  assert.deepEqual(first.coverage, plain.coverage);
  assert.deepEqual(
    reached(await launch(root, {}, only), (trace) => trace.test),
    ['price', 'branch 7', 'branch 9'],
  );
});

test('a file that also runs without probes is not watched', async () => {
  const { recording } = await launch(
    writeProject({
      ...SHOP,
      'pytest.ini': '',
      'test_a.py': 'import runpy, shop.lazy\ndef test_a(): runpy.run_path("shop/lazy.py")\n',
    }),
  );
  const watched = [...recording.regions.keys()].map((file) => basename(file));
  assert.deepEqual(watched.toSorted(), ['__init__.py', 'test_a.py', 'till.py']);
});

const cases = (module) => `from ${module} import TestCase
from shop import till
class Few(TestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        till.for_file()
    def setUp(self): till.elsewhere()
    def test_few(self): self.assertEqual(till.price(1), 5)
class Many(TestCase):
    def test_many(self): self.assertEqual(till.price(10), 40)
`;
const IN_DJANGO = { ...DJANGO, 'shop/tests.py': cases('django.test') };

for (const [title, files] of Object.entries({
  unittest: { 'setup.py': '', 'shop/tests.py': cases('unittest') },
  Django: IN_DJANGO,
  'Django in parallel': { ...IN_DJANGO, Makefile: 'test:\n\tpython manage.py test --parallel 2\n' },
})) {
  test(`${title} keeps setUp with the test, and setUpClass with the file`, async () => {
    const attempt = await launch(writeProject({ ...SHOP, ...files }));
    assert.deepEqual(reached(attempt, named('test_few')), ['price', 'branch 9', 'elsewhere']);
    assert.deepEqual(reached(attempt, named('test_many')), ['price', 'branch 7']);
    assert.deepEqual(reached(attempt, isForFile('tests.py')), ['for_file']);
    assert.deepEqual(reached(attempt, isForAll), ['module 1']);
  });
}
