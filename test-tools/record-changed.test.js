import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recorded } from './support/changed.js';

test('a Python value that one test leaves behind selects those that use it', async () => {
  const sources = ['rate', 'entry', 'instance', 'token', 'field', 'memo', 'closure', 'property', 'plain'];
  const after = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py': `import functools
${[...sources, 'database'].map((name) => `def load_${name}():\n    return "${name}"\n`).join('')}
_rate, _entries = None, {}
def rate():
    global _rate
    if _rate is None:
        _rate = load_rate()
    return _rate
def entry(key):
    if key not in _entries:
        value = load_entry()
        _entries[key] = value
    return _entries[key]
class Till:
    only = None
    @classmethod
    def get(cls):
        cls.only = cls.only or load_instance()
        return cls.only
class Drawer:
    def __init__(self):
        self._field = None
    def field(self):
        if self._field is None:
            self._field = load_field()
        return self._field
    @functools.cached_property
    def lasting(self):
        return load_property()
DRAWER = Drawer()
@functools.lru_cache(None)
def memo(key):
    return load_memo()
def keeping(function):
    results = {}
    def wrapper(*keys):
        if keys not in results:
            results[keys] = function(*keys)
        return results[keys]
    return wrapper
@keeping
def closure():
    return load_closure()
def plain():
    _entries = {}
    _entries[1] = load_plain()
`,
    'test_shop.py': `import pytest, shop
@pytest.fixture(scope="session", autouse=True)
def database():
    global DATABASE
    DATABASE = shop.load_database()
    yield
def test_warms(): assert shop.rate() and shop.entry(1) and shop.Till.get()
def test_logs_in():
    global TOKEN
    token = shop.load_token()
    TOKEN = token
def test_uses(): assert (shop.rate(), shop.entry(1), shop.Till.get(), TOKEN) == ("rate", "entry", "instance", "token")
def test_warms_more(): assert shop.DRAWER.field() and shop.memo(1) and shop.closure() and shop.DRAWER.lasting
def test_field(): assert shop.DRAWER.field() == "field"
def test_memo(): assert shop.memo(1) == "memo"
def test_closure(): assert shop.closure() == "closure"
def test_property(): assert shop.DRAWER.lasting == "property"
def test_plain(): shop.plain()
`,
  });
  for (const name of sources.slice(0, -1))
    assert.equal(await after('shop.py', `"${name}"`, '"other"'), 'failed 2/9', name);
  assert.equal(await after('shop.py', '"plain"', '"other"'), 'passed 1/9');
});

test('a Python value that is left in a file, a database or an unknown memoiser selects those that use it', async () => {
  const kept = ['text', 'moved', 'child', 'fixture', 'table', 'row', 'renamed'];
  const after = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py': `import sqlite3
from functools import lru_cache as keep
${[...kept, 'own'].map((name) => `def make_${name}():\n    return "${name} 1"\n`).join('')}
DATABASE = sqlite3.connect(":memory:")
DATABASE.execute("create table rates (rate)")
def rate():
    found = DATABASE.execute("select rate from rates").fetchone()
    if found is None:
        DATABASE.execute("insert into rates values (?)", [make_row()])
    return DATABASE.execute("select rate from rates").fetchone()[0]
@keep(None)
def fee():
    return make_renamed()
`,
    'conftest.py': `import pytest
@pytest.fixture(scope="session")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")
`,
    'test_a.py': `import pytest, shop
@pytest.fixture(scope="module", autouse=True)
def filled(out):
    (out / "fixture").write_text(shop.make_fixture())
def test_nothing(): pass
`,
    'test_b.py': `import os, py, shop, sqlite3, subprocess, sys, tempfile
def test_text(out): py.path.local(out).join("text").write(shop.make_text())
def test_moved(out):
    (out / "draft").write_text(shop.make_moved())
    os.replace(out / "draft", out / "moved")
def test_child(out):
    subprocess.run([sys.executable, "-c", "import sys; open('child', 'w').write(sys.argv[1])", shop.make_child()], cwd=out)
def test_table(out): sqlite3.connect(out / "db").execute(f"create table t as select '{shop.make_table()}'")
def test_renamed(): shop.fee()
def test_own(out):
    tempfile.TemporaryFile().close()
    (out / "own").write_text(shop.make_own())
def test_row(): shop.rate()
`,
    'test_c.py': `import shop, sqlite3
${kept
  .slice(0, 4)
  .map((name) => `def test_${name}(out): assert (out / "${name}").read_text() == "${name} 1"\n`)
  .join('')}
def test_table(out): assert sqlite3.connect(f"file:{out}/db?mode=ro", uri=True).execute("select * from t").fetchone() == ("table 1",)
def test_row(): assert shop.rate() == "row 1"
def test_renamed(): assert shop.fee() == "renamed 1"
def test_own(out):
    (out / "own").write_text("other")
    assert (out / "own").read_text() == "other"
`,
  });
  for (const name of kept) assert.equal(await after('shop.py', `${name} 1`, `${name} 2`), 'failed 2/16', name);
  assert.equal(await after('shop.py', 'own 1', 'own 2'), 'passed 1/16');
});

const MODULE = { 'go.mod': 'module example.com/shop\ngo 1.19\n' };

test('a Go value that one test leaves behind selects those that use it', async () => {
  const after = await recorded({
    ...MODULE,
    'state.go': 'package shop\nvar (\n\trates = map[int]int{}\n\tStrict bool\n)\n',
    'shop.go': `package shop
func load() int {
	return 5
}
func Rate() int {
	if rates[1] == 0 {
		rates[1] = load()
	}
	return rates[1]
}
func Fee(n int) int {
	if n > 900 && rates[n] == 0 {
		rates[n] = late()
	}
	return rates[n]
}
func login() int {
	return 22
}
func late() int {
	return 33
}
type Till struct{ float int }
var till = &Till{}
func (t *Till) Float() int {
	if t.float == 0 {
		t.float = count()
	}
	return t.float
}
func count() int {
	return 81
}
func Tax() int {
	return 7
}
`,
    'shop_test.go': `package shop
import "testing"
var token int
func TestWarms(t *testing.T) { Rate(); fresh := login(); token = fresh }
func TestUses(t *testing.T) { if Rate() != 5 || token != 22 { t.Fail() } }
func TestMany(t *testing.T) { for n := 0; n < 1000; n++ { Fee(n) } }
func TestLast(t *testing.T) { if Fee(999) != 33 { t.Fail() } }
func TestOpens(t *testing.T) { till.Float() }
func TestFloat(t *testing.T) { if till.Float() != 81 { t.Fail() } }
func strictly(on bool) { was := Strict; Strict = on; Tax(); Strict = was }
func TestSwitch(t *testing.T) { strictly(true) }
`,
  });
  assert.equal(await after('shop.go', '5', '6'), 'failed 4/7');
  assert.equal(await after('shop.go', '22', '66'), 'failed 2/7');
  assert.equal(await after('shop.go', '33', '44'), 'failed 4/7');
  assert.equal(await after('shop.go', '81', '82'), 'failed 2/7');
  assert.equal(await after('shop.go', 'return 7', 'return 9'), 'passed 1/7');
});

test('a Go value that is left in a file selects the test that reads it', async () => {
  const after = await recorded({
    ...MODULE,
    'testdata/rates': 'rates',
    'shop.go': 'package shop\nfunc Rate() string {\n\treturn "five"\n}\nfunc Tax() string {\n\treturn "seven"\n}\n',
    'shop_test.go': `package shop
import ("os"; "testing")
var out string
func TestMain(m *testing.M) { out, _ = os.MkdirTemp("", "out"); code := m.Run(); os.RemoveAll(out); os.Exit(code) }
func TestWrites(t *testing.T) { os.WriteFile(out+"/rate", []byte(Rate()), 0o600) }
func TestReads(t *testing.T) { if text, _ := os.ReadFile(out + "/rate"); string(text) != "five" { t.Fail() } }
func own(t *testing.T, text string) {
	os.ReadFile("testdata/rates")
	os.ReadFile("absent")
	os.WriteFile(t.TempDir()+"/own", []byte(text), 0o600)
}
func TestOwn(t *testing.T) { own(t, Tax()) }
func TestOwnToo(t *testing.T) { own(t, "") }
`,
  });
  assert.equal(await after('shop.go', 'five', 'six'), 'failed 2/4');
  assert.equal(await after('shop.go', 'seven', 'eight'), 'passed 1/4');
});

test('a Go edit builds and vets the packages that import it, and those without tests', async () => {
  const after = await recorded({
    ...MODULE,
    'main.go': 'package main\nimport "example.com/shop/lib"\nfunc main() { lib.Start(1) }\n',
    'cmd/tool/main.go': 'package main\nfunc main() {\n\tprintln(1)\n}\n',
    'phone/phone_ios.go': 'package phone\n',
    'lib/lib.go': `package lib
import "fmt"
func Start(n int) {}
func Log(format string, args ...any) {
	fmt.Println(len(format), len(args))
}
`,
    'lib/lib_test.go': 'package lib\nimport "testing"\nfunc TestA(t *testing.T) {}\nfunc TestB(t *testing.T) {}\n',
    'web/web.go': 'package web\nimport "example.com/shop/lib"\nfunc Serve() { lib.Log("%d", "five") }\n',
    'web/web_test.go': 'package web\nimport "testing"\nfunc TestC(t *testing.T) {}\n',
    'apart/apart_test.go': 'package apart\nimport "testing"\nfunc TestD(t *testing.T) {}\n',
  });
  assert.equal(await after('lib/lib.go', 'len(args)', 'cap(args)'), 'passed 2/4');
  assert.equal(await after('lib/lib.go', 'Println(len(format), len(args))', 'Printf(format, args...)'), 'error 2/4');
  assert.equal(await after('lib/lib.go', 'n int', 'n string'), 'error 3/4');
  assert.equal(await after('cmd/tool/main.go', 'println', 'absent'), 'error 1/4');
});

test('a Python test that reads source as text is selected, and one that only has it quoted is not', async () => {
  const after = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop/till.py': 'import traceback\ndef price():\n    return 5\ndef where():\n    return traceback.format_stack()\n',
    'test_price.py': 'from shop import till\ndef test_price(): assert till.price()\n',
    'test_where.py': 'from shop import till\ndef test_where(): assert till.where()\n',
    'test_style.py': `from pathlib import Path
def test_style(): assert all("print" not in path.read_text() for path in Path("shop").glob("*.py"))
`,
  });
  assert.equal(await after('shop/till.py', 'return 5', 'return print() or 5'), 'failed 2/3');
});

test('a Go test that reads source as text is selected', async () => {
  const after = await recorded({
    ...MODULE,
    'lib/lib.go': 'package lib\nfunc Price() int {\n\treturn 5\n}\n',
    'lib/lib_test.go': 'package lib\nimport "testing"\nfunc TestPrice(t *testing.T) { Price() }\n',
    'style/other_test.go': 'package style\nimport "testing"\nfunc TestOther(t *testing.T) {}\n',
    'style/style_test.go': `package style
import ("bytes"; "os"; "path/filepath"; "testing")
func TestStyle(t *testing.T) {
	paths, _ := filepath.Glob("../lib/*.go")
	for _, path := range paths { if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("TODO")) { t.Fail() } }
}
`,
  });
  assert.equal(await after('lib/lib.go', 'return 5', 'return 5 // TODO'), 'failed 2/3');
});

test('a test that has a program search the source is selected, and one whose program works elsewhere is not', async () => {
  const inPython = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py': 'def price():\n    return 5\n',
    'test_shop.py': `import shop, subprocess
def test_price(): assert shop.price()
def test_style(): assert subprocess.run(["git", "grep", "TODO", "shop.py"]).returncode == 1
def test_elsewhere(tmp_path): subprocess.run("git init", shell=True, cwd=tmp_path)
def test_script(): subprocess.run(["pytest", "--version"])
`,
  });
  assert.equal(await inPython('shop.py', '5', '5  # TODO'), 'failed 2/4');
  const inNode = await recorded({
    'package.json': { scripts: { test: 'node --test' } },
    'shop.js': 'exports.price = () => {\n  return 5;\n};\n',
    'shop.test.js': `const { test } = require('node:test');
const { execSync, spawnSync } = require('node:child_process');
test('price', () => void require('./shop.js').price());
test('style', () => require('node:assert').equal(spawnSync('git', ['grep', 'TODO', 'shop.js']).status, 1));
test('elsewhere', () => void execSync('ls', { cwd: __dirname + '/..' }));
test('commit', () => void execSync('git rev-parse HEAD'));
`,
  });
  assert.equal(await inNode('shop.js', '5;', '5; // TODO'), 'failed 2/4');
});

test('a Python or Go test that leaves a file selects those that look for it, or list its folder', async () => {
  const inPython = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py': 'def name():\n    return "bill"\n',
    'test_shop.py': `import os, pickle, pytest, shop
@pytest.fixture(scope="session")
def out(tmp_path_factory): return tmp_path_factory.mktemp("out")
def test_writes(out): (out / shop.name()).write_text("")
def test_exists(out): assert os.path.exists(path=out / "bill")
def test_is_file(out): assert (out / "bill").is_file()
def test_lists(out): assert os.listdir(out) == ["bill"]
def test_folder(out): assert out.is_dir() and pickle.dumps(os.path.exists)
`,
  });
  assert.equal(await inPython('shop.py', 'bill', 'note'), 'failed 4/5');
  const inGo = await recorded({
    ...MODULE,
    'shop.go': 'package shop\nfunc Name() string {\n\treturn "bill"\n}\n',
    'shop_test.go': `package shop
import ("os"; "testing")
var out string
func TestMain(m *testing.M) { out, _ = os.MkdirTemp("", "out"); code := m.Run(); os.RemoveAll(out); os.Exit(code) }
func TestWrites(t *testing.T) { os.WriteFile(out+"/"+Name(), nil, 0o600) }
func TestLooks(t *testing.T) { if _, err := os.Stat(out + "/bill"); err != nil { t.Fail() } }
func TestLists(t *testing.T) { os.ReadDir(out) }
func TestIdles(t *testing.T) { t.TempDir() }
`,
  });
  assert.equal(await inGo('shop.go', 'bill', 'note'), 'failed 3/4');
});

for (const [runner, config] of Object.entries({
  pytest: { 'pytest.ini': '[pytest]\n' },
  unittest: { 'setup.py': '' },
})) {
  test(`${runner}: a test that a class inherits from another file is selected by its own reach and set-up`, async () => {
    const after = await recorded({
      ...config,
      'shop.py': ['price', 'tax', 'fee'].map((name) => `def ${name}():\n    return "${name} 1"\n`).join(''),
      'test_base.py': `import unittest
class Checks(unittest.TestCase):
    def value(self): return "1"
    def test_value(self): self.assertEqual(self.value()[-1], "1")
class SharedBase(unittest.TestCase):
    kept = "1"
    def test_kept(self): self.assertEqual(self.kept[-1], "1")
`,
      'test_price.py': `import shop, test_base, time
class Price(test_base.Checks):
    def value(self): return shop.price()
    # The quickest test is taken to load the edited file, and must not be this one.
    def test_own(self): time.sleep(0.2)
`,
      'test_tax.py': `import shop, test_base
class Tax(test_base.SharedBase):
    @classmethod
    def setUpClass(cls): cls.kept = shop.tax()
    def test_more(self): pass
`,
      'test_mixin.py': 'class Mixin:\n    def test_mixed(self): self.assertEqual(self.value()[-1], "1")\n',
      'test_fee.py': `import shop, test_mixin, unittest
class Fee(unittest.TestCase, test_mixin.Mixin):
    def value(self): return shop.fee()
`,
      'test_other.py': 'import unittest\nclass Other(unittest.TestCase):\n    def test_other(self): pass\n',
    });
    assert.equal(await after('shop.py', 'fee 1', 'fee 2'), 'failed 1/6');
    assert.equal(await after('shop.py', 'tax 1', 'tax 2'), 'failed 3/6');
    assert.equal(await after('shop.py', 'price 1', 'price 2'), 'failed 2/6');
  });
}

test("a library's look at the machine, with an environment of its own, leaves Python's reach known", async () => {
  const after = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py':
      'import subprocess\nsubprocess.run(["uname"], env={"PATH": "/usr/bin:/bin"})\ndef price():\n    return 5\n',
    'test_shop.py': 'import shop\ndef test_price(): assert shop.price() == 5\ndef test_other(): pass\n',
  });
  assert.equal(await after('shop.py', '5', '6'), 'failed 1/2');
});
