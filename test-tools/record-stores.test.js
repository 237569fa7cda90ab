import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { after, before, describe, test } from 'node:test';
import { recorded } from './support/changed.js';
import { linkNodeModules } from './support/tools.js';

let postgres;
before(async () => {
  // The cluster lasts until the shell's input ends.
  const script = 'echo "ready $PGHOST $PGPORT $PGUSER $PGPASSWORD $PGDATABASE"; cat';
  postgres = spawn('pg_virtualenv', ['-t', 'sh', '-c', script], { stdio: ['pipe', 'pipe', 'inherit'] });
  for await (const line of createInterface(postgres.stdout)) {
    const [word, PGHOST, PGPORT, PGUSER, PGPASSWORD, PGDATABASE] = line.split(' ');
    if (word === 'ready') return void Object.assign(process.env, { PGHOST, PGPORT, PGUSER, PGPASSWORD, PGDATABASE });
  }
  assert.fail('PostgreSQL did not start. Run scripts/install-tools.sh first.');
});
after(async () => {
  postgres.stdout.resume();
  postgres.stdin.end();
  await once(postgres, 'exit');
});

const DRIVERS = { sqlite3: 'connect(":memory:")', psycopg2: 'connect("")', psycopg: 'connect("")' };
/** What a test does after it has inserted `V`. */
const LEAVES = {
  uncommitted: 'pass',
  committed: 'DB.commit(); DB.rollback()',
  released: 'sql("savepoint a"); sql("release a")',
  before_savepoint: 'sql("savepoint a"); put(0); sql("rollback to savepoint a")',
  partly_deleted: 'sql("delete from prices where price < 0")',
  restored: 'DB.commit(); sql("delete from prices"); DB.rollback()',
};
const CLEARS = {
  rolled_back: 'DB.rollback()',
  undone: 'DB.rollback(); sql("savepoint a"); sql("savepoint b"); put(1); sql("release b"); sql("rollback to a")',
  deleted: 'DB.commit(); sql(\'DELETE /* all */ FROM "prices";\'); DB.commit()',
  dropped: 'DB.commit(); sql("drop table prices"); sql("create table prices (price int)"); sql("drop table prices")',
};

for (const [driver, connect] of Object.entries(DRIVERS)) {
  test(`${driver}: a test that leaves rows selects the tests that find them, and one that clears up does not`, async () => {
    const ways = { ...LEAVES, ...CLEARS };
    const cases = Object.keys(ways);
    const changed = await recorded({
      'pytest.ini': '[pytest]\n',
      'shop.py': cases.map((name) => `def ${name}():\n    return 10 + len("${name}") * 0\n`).join(''),
      'db.py': `import ${driver}
DB = ${driver}.${connect}
def sql(text):
    cursor = DB.cursor()
    cursor.execute(text)
    return cursor
def put(price):
    sql(f"insert into prices values ({price})")
def prices():
    return [price for price, in sql("select price from prices")]
def reset():
    DB.commit(); sql("drop table if exists prices"); DB.commit()
`,
      'conftest.py': `import pytest, db
@pytest.fixture(scope="session", autouse=True)
def schema():
    db.reset(); db.sql("create table prices (price int)"); db.DB.commit()
`,
      ...Object.fromEntries(
        cases.flatMap((name, index) => [
          [
            `test_${index}_a.py`,
            `import shop\nfrom db import *\ndef test_writes():\n    sql("delete from prices"); DB.commit(); put(shop.${name}())\n    ${ways[name]}\n`,
          ],
          [
            `test_${index}_b.py`,
            `from db import *\ndef test_pure(): pass\ndef test_reads():\n    ${
              name in LEAVES ? 'put(5); assert max(prices()) == 10' : 'sql("select 1 from (select 1) as one")'
            }\n`,
          ],
        ]),
      ),
    });
    for (const name of cases) {
      const outcome = await changed('shop.py', `"${name}") * 0`, `"${name}") * 1`);
      assert.equal(outcome, name in LEAVES ? 'failed 2/30' : 'passed 1/30', name);
    }
  });
}

test('rows go on from test to test, to a child process and back, and not between databases', async () => {
  const changed = await recorded({
    'pytest.ini': '[pytest]\n',
    'shop.py': ['first', 'parent', 'child', 'own'].map((name) => `def ${name}():\n    return "${name} 1"\n`).join(''),
    'test_rows.py': `import psycopg2, shop, sqlite3, subprocess, sys
from psycopg2.sql import SQL
DB = sqlite3.connect(":memory:")
DB.executescript("create table a (v); create table b (v)")
def in_server(text):
    connection = psycopg2.connect("")
    connection.autocommit = True
    cursor = connection.cursor()
    cursor.execute(SQL(text))
    return cursor.description and cursor.fetchone()[0]
def in_child(text):
    code = f"import psycopg2; c = psycopg2.connect(''); c.cursor().execute({text!r}); c.commit()"
    subprocess.run([sys.executable, "-c", code], check=True)
def test_starts(): DB.execute("insert into a values (?)", [shop.first()])
def test_moves(): DB.executescript("insert into b select * from a; delete from a")
def test_ends(): assert DB.execute("select * from b").fetchone() == ("first 1",)
def test_own(): sqlite3.connect(":memory:").execute(f"create table a as select '{shop.own()}'")
def test_parent(): in_server(f"drop table if exists p; create table p as select '{shop.parent()}' as v")
def test_child(): in_child(f"drop table if exists c; create table c as select '{shop.child()}' as v, 1 / count(*) from p where v = 'parent 1'")
def test_parent_again(): assert in_server("select v from c") == "child 1"
`,
  });
  assert.equal(await changed('shop.py', 'first 1', 'first 2'), 'failed 3/7');
  assert.equal(await changed('shop.py', 'own 1', 'own 2'), 'passed 1/7');
  assert.equal(await changed('shop.py', 'parent 1', 'parent 2'), 'failed 3/7');
  assert.equal(await changed('shop.py', 'child 1', 'child 2'), 'failed 3/7');
});

const TRIGGERS = {
  sqlite3: 'create trigger copies after insert on prices begin insert into history values (new.price); end',
  psycopg2: 'create rule copies as on insert to prices do also insert into history values (new.price)',
};

for (const [driver, maker] of [
  ['sqlite3', 'sql(SCHEMA)'],
  ['psycopg2', 'sql(SCHEMA)'],
  ['psycopg2', 'subprocess.run(["psql", "-c", SCHEMA], check=True)'],
]) {
  test(`${driver}: what a trigger may have copied outlasts its table's rows, after ${maker}`, async () => {
    const changed = await recorded({
      'pytest.ini': '[pytest]\n',
      'shop.py': 'def price():\n    return 5\ndef tax():\n    return 7\n',
      'test_shop.py': `import ${driver}, shop, subprocess
DB = ${driver}.${DRIVERS[driver]}
SCHEMA = "drop table if exists prices; drop table if exists history; create table prices (price int); create table history (price int); ${TRIGGERS[driver]}"
CURSOR = DB.cursor()
def sql(text): getattr(CURSOR, "executescript", CURSOR.execute)(text); DB.commit()
${maker}
def test_undone(): CURSOR.execute(f"insert into prices values ({shop.tax()})"); DB.rollback()
def test_writes(): sql(f"insert into prices values ({shop.price()}); delete from prices")
def test_reads(): CURSOR.execute("select * from history"); assert CURSOR.fetchall() == [(5,)]
`,
    });
    assert.equal(await changed('shop.py', '5', '6'), 'failed 2/3');
    assert.equal(await changed('shop.py', '7', '8'), 'passed 1/3');
  });
}

for (const engine of ['sqlite3', 'postgresql']) {
  test(`Django on ${engine} undoes its tests' rows, so they select no others`, async () => {
    const changed = await recorded({
      'manage.py': `import os, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
from django.core.management import execute_from_command_line
execute_from_command_line(sys.argv)
`,
      'requirements.txt': 'django\n',
      'settings.py': `INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth"]
DATABASES = {"default": {"ENGINE": "django.db.backends.${engine}", "NAME": "postgres"}}
`,
      'shop.py': 'def name():\n    return "ann"\ndef other():\n    return "bo"\n',
      'test_users.py': `import shop
from django.contrib.auth.models import User
from django.test import TestCase, TransactionTestCase
class Undone(TestCase):
    @classmethod
    def setUpTestData(cls): User.objects.create(username="cy")
    def test_a(self): User.objects.create(username=shop.name())
    def test_b(self): self.assertEqual(User.objects.count(), 1)
class Flushed(TransactionTestCase):
    def test_a(self): User.objects.create(username=shop.other())
    def test_b(self): self.assertEqual(User.objects.count(), 0)
`,
      'test_more.py': `from django.contrib.auth.models import User
from django.test import TestCase
class More(TestCase):
    def test_a(self): self.assertEqual(User.objects.count(), 0)
`,
    });
    assert.equal(await changed('shop.py', 'ann', 'di'), 'passed 1/5');
    assert.equal(await changed('shop.py', '"bo"', '"ed"'), 'passed 1/5');
  });
}

describe('a server', () => {
  let server;
  before(async () => {
    const code = `let kept = '';
require('node:net').createServer((socket) => socket.on('data', (data) => socket.write((kept = data == '?' ? kept : data) + '.')))
  .listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;
    server = spawn(process.execPath, ['-e', code]);
    [process.env.SHOP_PORT] = await once(createInterface(server.stdout), 'line');
  });
  after(() => server.kill());

  test('links the Python tests that send to it, and one in their own process does not', async () => {
    const changed = await recorded({
      'pytest.ini': '[pytest]\n',
      'shop.py': 'def price():\n    return b"five"\ndef tax():\n    return b"seven"\n',
      'test_shop.py': `import os, shop, socket
OUTSIDE = socket.create_connection(("127.0.0.1", int(os.environ["SHOP_PORT"])))
LISTENER = socket.create_server(("127.0.0.1", 0))
INSIDE = socket.create_connection(LISTENER.getsockname())
def ask(data):
    OUTSIDE.sendall(data)
    return OUTSIDE.recv(99)
def test_tells(): ask(shop.price())
def test_asks(): assert ask(b"?") == b"five."
def test_own(): INSIDE.send(shop.tax())
def test_own_too(): INSIDE.send(b"?")
`,
    });
    assert.equal(await changed('shop.py', 'five', 'six'), 'failed 2/4');
    assert.equal(await changed('shop.py', 'seven', 'eight'), 'passed 1/4');
  });

  test('links the Python tests that run while native code has a connection to it', async () => {
    const changed = await recorded({
      'pytest.ini': '[pytest]\n',
      'shop.py': 'def price():\n    return b"five"\n',
      'test_shop.py': `import ctypes, os, pytest, shop, socket, struct
socket.setdefaulttimeout(9)
LIBC = ctypes.CDLL(None)
@pytest.fixture
def ask():
    number = LIBC.socket(socket.AF_INET, socket.SOCK_STREAM, 0)
    LIBC.connect(number, struct.pack("H", socket.AF_INET) + struct.pack("!H4B8x", int(os.environ["SHOP_PORT"]), 127, 0, 0, 1), 16)
    yield lambda data: os.write(number, data) and os.read(number, 99)
    assert os.get_blocking(number)
    os.close(number)
def test_tells(ask): ask(shop.price())
def test_idles(): pass
def test_asks(ask): assert ask(b"?") == b"five."
`,
    });
    assert.equal(await changed('shop.py', 'five', 'six'), 'failed 2/3');
  });

  const GO_SHOP = {
    'go.mod': 'module example.com/shop\ngo 1.19\n',
    'shop.go': `package shop\nvar Build = "none"\n${['Price', 'Tax'].map((name) => `func ${name}() string {\n\treturn "${name} 1"\n}\n`).join('')}`,
    // No call here has a name that says what it does.
    'wire/wire.go': `package wire
import ("net"; "os")
var start = new(net.Dialer).Dial
func New() net.Conn { link, _ := start("tcp", "127.0.0.1:" + os.Getenv("SHOP_PORT")); return link }
func Say(link net.Conn, text string) string {
	link.Write([]byte(text))
	answer := make([]byte, 99)
	size, _ := link.Read(answer)
	return string(answer[:size])
}\n`,
  };

  test('links the Go tests that connect to it, and one in their own process does not', async (t) => {
    process.env.GOFLAGS = `'-ldflags=-s -X example.com/shop.Build=own'`;
    t.after(() => delete process.env.GOFLAGS);
    const changed = await recorded({
      ...GO_SHOP,
      'shop_test.go': `package shop
import ("net/http"; "net/http/httptest"; "testing"; "example.com/shop/wire")
func say(text string) string { link := wire.New(); defer link.Close(); return wire.Say(link, text) }
func TestTells(t *testing.T) { say(Price()) }
func TestIdles(t *testing.T) { if Build != "own" { t.Fail() } }
func TestAsks(t *testing.T) { if say("?") != "Price 1." { t.Fail() } }
func TestOwn(t *testing.T) { http.Get(httptest.NewServer(nil).URL + "/" + Tax()) }
func TestOwnToo(t *testing.T) { http.Get(httptest.NewServer(nil).URL) }\n`,
    });
    assert.equal(await changed('shop.go', 'Price 1', 'Price 2'), 'failed 2/5');
    assert.equal(await changed('shop.go', 'Tax 1', 'Tax 2'), 'passed 1/5');
  });

  test('links the Go tests that run while a connection from before them is open', async () => {
    const changed = await recorded({
      ...GO_SHOP,
      'shop_test.go': `package shop
import ("testing"; "example.com/shop/wire")
var link = wire.New()
func TestTells(t *testing.T) { wire.Say(link, Price()) }
func TestAsks(t *testing.T) { if wire.Say(link, "?") != "Price 1." { t.Fail() } }\n`,
    });
    assert.equal(await changed('shop.go', 'Price 1', 'Price 2'), 'failed 2/2');
  });

  test('links the Vitest tests that use a pool of PostgreSQL connections, in any file', async () => {
    const head = "import { test, expect } from 'vitest';\nimport * as shop from './shop.js';\n";
    const files = {
      'package.json': { type: 'module', scripts: { test: 'vitest run' }, devDependencies: { vitest: '3' } },
      '.gitignore': 'node_modules',
      'shop.js': `import pg from 'pg';
export const pool = new pg.Pool({ allowExitOnIdle: true });
export function price() {\n  return 5;\n}\nexport function tax() {\n  return 7;\n}\n`,
      'a.test.js': `${head}test('makes', () => shop.pool.query('create table if not exists kept (price int)'));
test('writes', () => shop.pool.query(\`delete from kept; insert into kept values (\${shop.price()})\`));
test('reads', async () => expect((await shop.pool.query('select * from kept')).rows).toEqual([{ price: 5 }]));
test('is pure', () => shop.tax());\n`,
      'b.test.js': `${head}test('may read', () => shop.pool.query('select 1'));\ntest('idles', () => {});\n`,
    };
    const changed = await recorded(files, linkNodeModules);
    assert.equal(await changed('shop.js', 'return 5', 'return 6'), 'failed 4/6');
    assert.equal(await changed('shop.js', 'return 7', 'return 8'), 'passed 1/6');
  });
});

test('once Python has loaded a client whose calls cannot be seen, every test may use it', async () => {
  const changed = await recorded({
    'pytest.ini': '[pytest]\npythonpath = . .venv\n',
    '.gitignore': '.venv',
    '.venv/duckdb.py': 'import collections\nsql = collections.deque().append\n',
    'shop.py': 'def price():\n    return 5\n',
    'test_shop.py': 'import duckdb, shop\ndef test_a(): duckdb.sql(shop.price())\ndef test_b(): pass\n',
  });
  assert.equal(await changed('shop.py', '5', '6'), 'passed 2/2');
});

test('the tests of the Go packages that open a database select each other', async () => {
  const tests = (name, body) =>
    `package ${name}\nimport ("testing"; "example.com/shop/db")\nfunc TestA(t *testing.T) { ${body} }\nfunc TestB(t *testing.T) {}\n`;
  const changed = await recorded({
    'go.mod': 'module example.com/shop\ngo 1.19\n',
    'db/db.go': `package db
import "database/sql"
func Open() {\n\tsql.Open("none", "")\n}\nfunc Price() int {\n\treturn 5\n}\nfunc Tax() int {\n\treturn 7\n}\n`,
    'one/one_test.go': tests('one', 'db.Open(); db.Price()'),
    'two/two_test.go': tests('two', 'db.Open()'),
    'pure/pure_test.go': tests('pure', 'db.Tax()'),
  });
  assert.equal(await changed('db/db.go', 'return 5', 'return 6'), 'passed 5/6');
  assert.equal(await changed('db/db.go', 'return 7', 'return 8'), 'passed 3/6');
});
