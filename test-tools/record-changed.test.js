import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../dist/index.js';
import { checkout, edit } from '../test/record/support.js';
import { toolEnvironment } from './support/tools.js';

Object.assign(process.env, { PATH: toolEnvironment().PATH, VIRTUAL_ENV: '', PYTHONDONTWRITEBYTECODE: '1' });

/** Records, and gives a function that runs `--changed` on one edit. */
async function recorded(files) {
  const cwd = checkout(files);
  assert.equal((await run({ cwd, record: true })).status, 'passed');
  return async (file, from, to) => {
    edit(cwd, file, from, to);
    const { status, selection } = await run({ cwd, changed: true });
    edit(cwd, file, to, from);
    return `${status} ${selection.selected}/${selection.total}`;
  };
}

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
