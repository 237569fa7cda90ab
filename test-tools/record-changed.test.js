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

test('a Python value that one test leaves in a module counts for the later ones', async () => {
  const sources = ['rate', 'entry', 'instance', 'token', 'plain'];
  const after = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py': `${[...sources, 'database'].map((name) => `def load_${name}():\n    return "${name}"\n`).join('')}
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
def test_plain(): shop.plain()
`,
  });
  for (const name of sources.slice(0, 4)) assert.equal(await after('shop.py', `"${name}"`, '"other"'), 'failed 4/4');
  assert.equal(await after('shop.py', '"plain"', '"other"'), 'passed 1/4');
});

const MODULE = { 'go.mod': 'module example.com/shop\ngo 1.19\n' };

test('a Go value that one test leaves in a package variable counts for the later ones', async () => {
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
func strictly(on bool) { was := Strict; Strict = on; Tax(); Strict = was }
func TestSwitch(t *testing.T) { strictly(true) }
`,
  });
  assert.equal(await after('shop.go', '5', '6'), 'failed 5/5');
  assert.equal(await after('shop.go', '22', '66'), 'failed 5/5');
  assert.equal(await after('shop.go', '33', '44'), 'failed 5/5');
  assert.equal(await after('shop.go', '7', '8'), 'passed 1/5');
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
