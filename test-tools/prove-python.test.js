import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CLI, splitFiles, writeProject } from '../test/support/project.js';
import { DJANGO } from './support/projects.js';
import { runTool, toolEnvironment } from './support/tools.js';

function stateOf(root) {
  return readdirSync(root, { recursive: true })
    .filter((path) => !path.startsWith('.testworth') && statSync(join(root, path)).isFile())
    .map((path) => `${path} ${statSync(join(root, path)).mtimeMs}`)
    .toSorted();
}

/** Also checks that every test took part, and that the project is as it was. */
function prove(root, ...flags) {
  const before = stateOf(root);
  const options = { cwd: root, env: toolEnvironment(), encoding: 'utf8' };
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, 'prove', '--format', 'json', ...flags], options);
  assert.notEqual(stdout, '', stderr);
  const { functions, leftOut } = JSON.parse(stdout);
  assert.deepEqual(leftOut, []);
  assert.deepEqual(stateOf(root), before);
  return {
    verdicts: Object.fromEntries(functions.map(({ name, verdict }) => [name, verdict])),
    breaksOf: (name) => functions.find((one) => one.name === name).breaks,
  };
}

/** An environment that has the tools' packages too. Gives its own `site-packages`. */
function environmentIn(root) {
  const question = ['-c', 'import sysconfig; print(sysconfig.get_path("purelib"))'];
  runTool(root, 'python', '-m', 'venv', '--without-pip', '.venv');
  const packages = runTool(root, join(root, '.venv/bin/python'), '-B', ...question).trim();
  writeFileSync(join(packages, 'tools.pth'), runTool(root, 'python', ...question));
  return packages;
}

const PYTEST = `
  -- pyproject.toml --
  [tool.pytest.ini_options]
  pythonpath = ["."]
  addopts = "-x -n 2 --cov=shop --cov-fail-under=100"
  filterwarnings = ["error"]`;

test('reaches threads, scripts, and processes with an environment of their own', () => {
  const root = writeProject(`${PYTEST}
  -- shop/__init__.py --
  -- shop/sums.py --
  def in_thread(): return 1 + 1
  def in_bare_child(): return 1 + 2
  def in_isolated_child(): return 1 + 3
  def described(count, /, *, unit="é"):
      """Says it."""
      import sys
      return sys._getframe().f_lineno
  -- till.py --
  def total(): return 2 + 3
  def ignored(): return 2 + 4
  if __name__ == "__main__":
      print(total(), ignored())
  -- tests/test_shop.py --
  import subprocess, sys
  from concurrent.futures import ThreadPoolExecutor
  from shop.sums import described, in_thread
  def said(*words, **options):
      return subprocess.check_output([sys.executable, *words], text=True, **options).split()[0]
  CALL = "import sys; sys.path.append('.'); from shop import sums; print(sums.%s())"
  def test_thread():
      with ThreadPoolExecutor() as pool:
          assert pool.submit(in_thread).result() == 2
  def test_bare(): assert said("-c", CALL % "in_bare_child", env={}) == "3"
  def test_isolated(): assert said("-E", "-c", CALL % "in_isolated_child") == "4"
  def test_script(): assert said("till.py") == "5"
  def test_reads_source(): subprocess.run(["cat", "till.py"])
  def test_nothing_moves(): assert (described(1), described.__doc__) == (7, "Says it.")
`);
  assert.deepEqual(prove(root).verdicts, {
    in_thread: 'checked',
    in_bare_child: 'checked',
    in_isolated_child: 'checked',
    described: 'checked',
    total: 'checked',
    ignored: 'unchecked',
  });
});

test('breaks lines, ends a loop that catches everything, and sees through a cache', () => {
  const root = writeProject(`${PYTEST}
  -- shop/__init__.py --
  -- shop/price.py --
  from functools import cache
  def price(count: int) -> int:
      if "é😀" and count >= 10:
          return count * 4
      return count * 5
  def take(queue):
      queue.pop()
  def drain(queue):
      while queue:
          try:
              take(queue)
          except BaseException:
              pass
  def base():
      fee = 20 + 1
      return fee
  @cache
  def rate():
      return base() * 2
  -- tests/test_a.py --
  from shop.price import drain, price, rate
  def test_prices(): assert (price(2), price(20)) == (10, 80)
  def test_drains():
      queue = [1, 2]
      drain(queue)
      assert queue == []
  def test_fills_the_cache(): rate()
  -- tests/test_b.py --
  from shop.price import rate
  def test_reads_the_cache(): assert rate() == 42
`);
  const { breaksOf } = prove(root, '--deep');
  const survivors = (name) => breaksOf(name).flatMap((one) => (one.status === 'survived' ? one.replacement : []));
  assert.deepEqual(survivors('price'), ['count > 10']);
  assert.equal(breaksOf('take')[0].status, 'timeout');
  assert.equal(breaksOf('base').find(({ kind }) => kind === 'operator').status, 'killed');
});

test('keeps a costly session fixture whole for every trial, and breaks what it runs', () => {
  for (const more of ['pass', 'threading.Thread(target=time.sleep, args=[60], daemon=True).start()']) {
    const root = writeProject(`${PYTEST}
  -- shop/__init__.py --
  -- shop/stock.py --
  def load(): return {"tea": 3}
  def count(stock): return stock["tea"]
  def label(stock): return "%d left" % stock["tea"]
  -- tests/test_stock.py --
  import pytest, threading, time
  from shop.stock import count, label, load
  @pytest.fixture(scope="session")
  def stock(tmp_path_factory):
      mark = tmp_path_factory.mktemp("stock") / "open"
      mark.touch()
      time.sleep(0.1)
      ${more}
      yield load(), mark
      mark.unlink()
  def test_count(stock): assert count(stock[0]) == 3 and stock[1].exists()
  def test_label(stock): label(stock[0]); assert stock[1].exists()
`);
    assert.deepEqual(prove(root).verdicts, { load: 'checked', count: 'checked', label: 'unchecked' });
  }
});

const INSTALLS = {
  'a path': (root, packages) => writeFileSync(join(packages, 'shop.pth'), join(root, 'src')),
  'a finder': (root, packages) => {
    const finder = `import sys, importlib.util
class Finder:
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, "${root}/src/shop/__init__.py") if name == "shop" else None
sys.meta_path.append(Finder)`;
    writeFileSync(join(packages, 'shop_finder.py'), finder);
    writeFileSync(join(packages, 'shop.pth'), 'import shop_finder');
  },
  'a copy': (root, packages) => cpSync(join(root, 'src'), packages, { recursive: true }),
};

for (const [way, install] of Object.entries(INSTALLS)) {
  test(`loads the copy of a project that is installed as ${way}`, () => {
    const root = writeProject(`
  -- .gitignore --
  .venv
  -- pyproject.toml --
  [tool.pytest.ini_options]
  -- src/shop/__init__.py --
  -- src/shop/till.py --
  def total(): return 2 + 3
  def tip(): return 2 + 4
  def main(): print("open", end="")
  -- tests/test_till.py --
  import subprocess
  from shop.till import tip, total
  def test_total(): tip(); assert total() == 5
  def test_script(): assert subprocess.check_output(["till"]) == b"open"
`);
    const packages = environmentIn(root);
    install(root, packages);
    const script = `#!${root}/.venv/bin/python\nfrom shop.till import main\nmain()\n`;
    writeFileSync(join(root, '.venv/bin/till'), script, { mode: 0o755 });
    assert.deepEqual(prove(root).verdicts, { total: 'checked', tip: 'unchecked', main: 'checked' });
  });
}

const SUMS = `
  -- pyproject.toml --
  [project]
  name = "sums"
  -- sums.py --
  def table(): return [1, 2]
  TABLE = table()
  def double(count): return count * 2
  def half(count): return count / 2
  -- test_sums.py --
  import unittest, sums
  class Sums(unittest.TestCase):
      def test_table(self): self.assertEqual(sums.TABLE, [1, 2])
      def test_double(self):
          with self.subTest(): self.assertEqual(sums.double(2), 4)
      def test_half(self): sums.half(2)
`;

for (const [way, more] of Object.entries({
  unittest: {},
  'make test': { Makefile: 'test:\n\tpython -c "import sums"\n\tpython -m pytest\n' },
})) {
  test(`proves a suite that runs with ${way}`, () => {
    const { verdicts, breaksOf } = prove(writeProject({ ...splitFiles(SUMS).files, ...more }));
    assert.deepEqual(verdicts, { table: 'checked', double: 'checked', half: 'unchecked' });
    assert.equal(breaksOf('double')[0].killedBy.how, 'assertion');
  });
}

for (const [place, name] of Object.entries({ memory: 'None', 'a file': '"test.sqlite3"' })) {
  test(`proves Django's tests, with a database in ${place}`, () => {
    const root = writeProject({
      ...DJANGO,
      'settings.py': `${DJANGO['settings.py']}DATABASES["default"]["TEST"] = {"NAME": ${name}}\n`,
      'shop/models.py': `from django.db import models
def key(): return models.AutoField(primary_key=True)
class Item(models.Model):
    id = key()
def stock(): Item.objects.create()
def fill():
    while Item.objects.count() < 2: stock()
def tidy(): Item.objects.filter(id=0).delete()
`,
      'shop/tests.py': `from django.test import TestCase, TransactionTestCase
from shop.models import Item, fill, tidy
class Filling(TransactionTestCase):
    def test_fills(self):
        Item.objects.create()
        fill()
        self.assertEqual(Item.objects.count(), 2)
class Tidying(TestCase):
    def test_tidies(self):
        tidy()
        self.assertEqual(Item.objects.count(), 0)
`,
    });
    assert.deepEqual(prove(root).verdicts, { key: 'unchecked', stock: 'checked', fill: 'checked', tidy: 'unchecked' });
  });
}

test("a row that one break has committed kills no other, though a later test of Django's clears it away", () => {
  const root = writeProject({
    ...DJANGO,
    'settings.py': `${DJANGO['settings.py']}DATABASES["default"]["TEST"] = {"NAME": "test.sqlite3"}\n`,
    'shop/models.py': `from django.db import models
class Item(models.Model): pass
def sell(): Item.objects.all().delete()
def tidy(): Item.objects.filter(id=0).delete()
def stock(): Item.objects.create()
`,
    'shop/tests.py': `import unittest
from django.test import TestCase, TransactionTestCase
from shop import models
class Selling(unittest.TestCase):
    def test_one(self):
        models.Item.objects.create()
        models.sell()
        self.assertFalse(models.Item.objects.exists())
class Tidying(TestCase):
    def test_two(self):
        models.tidy()
        self.assertFalse(models.Item.objects.exists())
class Stocking(TransactionTestCase):
    def test_three(self):
        models.stock()
        self.assertEqual(models.Item.objects.count(), 1)
`,
  });
  assert.deepEqual(prove(root).verdicts, { sell: 'checked', tidy: 'unchecked', stock: 'checked' });
});
