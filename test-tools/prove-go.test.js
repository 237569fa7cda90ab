import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { prove } from '../dist/index.js';
import { Lines } from '../dist/model/lines.js';
import { writeProject } from '../test/support/project.js';
import { runTool, toolEnvironment } from './support/tools.js';

process.env.PATH = toolEnvironment().PATH;

const moduleOf = (version) => ({ 'go.mod': `module example.com/shop\ngo ${version}\n` });
const testsOf = (body, ...imports) =>
  `package shop\nimport (${['testing', ...imports].map((name) => `"${name}"`).join(';')})\n${body}\n`;

async function proved(files, options) {
  const root = writeProject(files);
  const report = await prove({ root, ...options });
  const named = (value) => Object.fromEntries(report.functions.map((one) => [one.name, value(one)]));
  const outcomeOf = ({ status, killedBy }) => (status === 'killed' && killedBy ? killedBy.how : status);
  return {
    root,
    report,
    verdicts: named(({ verdict }) => verdict),
    outcomes: named(({ breaks }) => breaks.map(outcomeOf).join(' ')),
  };
}

const ODD = `package shop

import (
	"iter"
	"net/url"
	"time"
)

type Box[T any] struct{ items []T }

func (b *Box[T]) First() (_ T, ok bool) {
	var none T
	if len(b.items) < 1 || !ok && b == nil {
		return none, false
	}
	return b.items[0], true
}

func (b Box[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, item := range b.items {
			yield(item)
		}
	}
}

func Parse(url string) (*url.URL, error) { return parse(url) }

var parse = url.Parse

func Stamp(time int) (
	time.Time,
	string,
) {
	return epoch, name(time)
}

var epoch = time.Unix(0, 0)
var name = func(nil int) string { return string(rune(nil + 65)) }

func Place(true Flag, n int) (Path, Level) {
	const limit = 2 * 3
	var slots [limit + 1]int
	if true {
		goto out
	}
	if half := n / 2; half > limit &&
		n-1 < len(slots) && true == true {
		n *= 2
	}
	{
		n := n * 3
		step := n % 4
		slots[step] = n + 1
		Rank(uint(step))
	}
out:
	return "here", Level(n)
}

func Rank(n uint) Level {
	switch {
	case n > 3:
		return 2
	default:
		return Level(n)
	}
}

func Wait() <-chan int { return make(chan int) }
`;

test('breaks code of any type, with replacements that compile as plain edits', async () => {
  const { root, report } = await proved(
    {
      ...moduleOf('1.23'),
      'odd.go': ODD,
      'types.go': 'package shop\n\ntype (\n\tPath string\n\tFlag bool\n)\ntype Level int\n',
      'odd_test.go': testsOf(`func TestRuns(t *testing.T) {
	b := &Box[int]{items: []int{1}}
	b.First(); b.All()(func(int) bool { return true }); Parse("a"); Stamp(1); Place(false, 20); Rank(9); Wait()
}`),
    },
    { deep: true },
  );
  const breaks = report.functions.flatMap((one) => one.breaks);
  assert.deepEqual(
    breaks.filter(({ status }) => status === 'invalid'),
    [],
  );
  const standIns = report.functions.map(
    ({ name, breaks: own }) =>
      `${name} ${own
        .filter(({ kind }) => kind === 'body')
        .map(({ replacement }) => replacement)
        .join(' ')}`,
  );
  assert.deepEqual(standIns, [
    'Box.First { return *new(T), false /* a string is "testworth" */ } { return *new(T), true /* a string is "testworth" */ }',
    'Box.All { return func(func(T) bool) {} }',
    'Parse { return nil, nil } { return nil, struct{ error }{} }',
    'Stamp (zero1_ time.Time, zero2_ string) { return zero1_, "testworth" }',
    'name { return "testworth" }',
    'Place { return "testworth", *new(Level) /* a string is "testworth" */ }',
    'Rank { return 0 } { return 1 }',
    'Wait { return func() chan int { c := make(chan int); close(c); return c }() }',
  ]);
  assert.equal(readFileSync(join(root, 'odd.go'), 'utf8'), ODD);
  const lines = new Lines(ODD);
  const offsetOf = (line, column) => lines.startOf(line) + column - 1;
  assert.ok(breaks.length > 20);
  for (const { line, column, endLine, endColumn, replacement } of breaks) {
    writeFileSync(
      join(root, 'odd.go'),
      ODD.slice(0, offsetOf(line, column)) + replacement + ODD.slice(offsetOf(endLine, endColumn)),
    );
    runTool(root, 'go', 'build', '.');
  }
});

test('tells assertions from panics, loops and deadlocks, and drops what does not compile', async () => {
  const { outcomes, report } = await proved(
    {
      ...moduleOf('1.15'),
      'shop.go': `package shop

type Cart struct{ Items []int }

func Price() int { return 2 << 1 }
func Open() *Cart { return &Cart{} }
func Next(n *int) { *n++ }
func Signal(done chan int) { close(done) }
func Elsewhere() []int { return []int{1} }
func Size() uint { return 1 + 2 }
func OnlyFails() int { return 7 }
`,
      'shop_test.go': testsOf(
        `func TestCrashes(t *testing.T) { OnlyFails(); panic("always") }
func TestPrice(t *testing.T) { t.Run("a", func(t *testing.T) { print("x"); if Price() != 4 { t.Error() } }) }
func TestOpen(t *testing.T) { t.Parallel(); t.Run("a", func(t *testing.T) { t.Log(Open().Items) }) }
func TestNext(t *testing.T) { for n := 0; n < 3; { Next(&n) } }
func TestSignal(t *testing.T) { done := make(chan int); go Signal(done); <-done }
func TestElsewhere(t *testing.T) { done := make(chan int); go func() { done <- Elsewhere()[0] }(); <-done }
func ExampleSize() {
	fmt.Println(Size())
	// Output: 3
}`,
        'fmt',
      ),
    },
    { deep: true },
  );
  assert.deepEqual(outcomes, {
    Price: 'assertion',
    Open: 'crash',
    Next: 'timeout',
    Signal: 'crash',
    Elsewhere: 'crash',
    Size: 'assertion invalid',
    OnlyFails: 'unknown unknown',
  });
  assert.deepEqual(report.leftOut, [{ name: 'TestCrashes', file: 'shop_test.go', line: 3, reason: 'fails' }]);
});

test('reaches other packages, caches and the programs that a test builds', async () => {
  const { verdicts } = await proved({
    ...moduleOf('1.21'),
    'shop.go': `package shop

import "sync"

var order []string
var _ = note("first")
var seen = len(order)
var rate = sync.OnceValue(load)

func note(word string) int { order = append(order, word); return len(order) }
func load() int { return 3 + 4 }
`,
    'windows/only_windows.go': 'package windows\n\nfunc Drive() int { return 3 }\n',
    'windows/any.go': 'package windows\n\nfunc Tax() int { return 3 }\nfunc Unused() int { return 3 }\n',
    'cmd/till/main.go': `package main

func main() { warm(); println(total()) }
func total() int { return 42 }
func warm() { total() }
`,
    'cmd/bare/main.go': 'package main\n\nfunc main() { println(bare()) }\nfunc bare() int { return 42 }\n',
    'shop_test.go': testsOf(
      `func TestWarms(t *testing.T) { rate() }
func TestRate(t *testing.T) { if rate() != 7 { t.Fail() } }
func TestOrder(t *testing.T) { if seen != 1 { t.Fail() } }
func TestTax(t *testing.T) { if windows.Tax() != 3 { t.Fail() } }
func TestTill(t *testing.T) {
	if out, err := exec.Command("go", "run", "./cmd/till").CombinedOutput(); string(out) != "42\\n" { t.Fatal(string(out), err) }
}
func TestBare(t *testing.T) {
	bare := exec.Command(t.TempDir() + "/bare.exe")
	bare.Env = []string{"A=b"}
	exec.Command("go", "build", "-o", bare.Path, "./cmd/bare").Run()
	if out, err := bare.CombinedOutput(); string(out) != "42\\n" { t.Fatal(string(out), err) }
}`,
      'os/exec',
      'example.com/shop/windows',
    ),
  });
  assert.deepEqual(verdicts, {
    note: 'checked',
    load: 'checked',
    Tax: 'checked',
    Unused: 'not-reached',
    Drive: 'unknown',
    total: 'checked',
    warm: 'unchecked',
    bare: 'unknown',
  });
});

test('gives no empty string for a type parameter, or for a type that is declared out of sight', async () => {
  const { verdicts } = await proved({
    ...moduleOf('1.21'),
    'shop.go': `package shop

import "reflect"

func Same[T any](value T) T { println(); return value }
func Tag() reflect.StructTag { return "a" }
func Hidden(reflect int) reflect.StructTag { return "a" }
func Tags() []reflect.StructTag { return tags }
func Pointer() *reflect.StructTag { return &tags[0] }

var tags = []reflect.StructTag{"a"}
`,
    'shop_test.go': testsOf(`func TestFolders(t *testing.T) {
	type folder string
	if Same(folder("a")) == "" || Tag() == "" || Hidden(1) == "" { t.Fail() }
	if tags := Tags(); len(tags) > 0 && tags[0] == "" { t.Fail() }
	if tag := Pointer(); tag != nil && *tag == "" { t.Fail() }
}`),
  });
  assert.deepEqual(Object.values(verdicts), Array(5).fill('unchecked'));
});

test('ends a test binary that hangs when the run is killed', { skip: process.platform === 'win32' }, async (t) => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const root = writeProject({
    ...moduleOf('1.21'),
    'shop.go': 'package shop\n\nfunc Price() int { return 4 }\n',
    'shop_test.go': testsOf(
      `func TestHangs(t *testing.T) {
	link, _ := net.Dial("tcp", "127.0.0.1:${server.address().port}")
	link.Read(make([]byte, 1))
}`,
      'net',
    ),
  });
  const command = join(import.meta.dirname, '../dist/bundle/testworth.cjs');
  const env = { ...process.env, TMPDIR: writeProject({}) };
  const run = spawn(process.execPath, [command, 'prove'], { cwd: root, env, stdio: 'ignore' });
  const [link] = await once(server, 'connection');
  t.after(() => [link.destroy(), server.close()]);
  run.kill('SIGKILL');
  await once(link.resume(), 'close', { signal: AbortSignal.timeout(30_000) });
});

test('takes no subtest for a killer that fails unbroken without the ones before it', async () => {
  const { verdicts } = await proved({
    ...moduleOf('1.21'),
    'shop.go': `package shop

func Price() int { return 4 }
func Idle() int { return 4 }
func Tax() int { return 4 }
func Fee() int { return 4 }
func Rest() int { return 4 }
`,
    'shop_test.go': testsOf(
      `func TestTable(t *testing.T) {
	isReady := false
	t.Run("first", func(t *testing.T) { time.Sleep(250 * time.Millisecond); isReady = true; Idle(); Rest() })
	t.Run("needs (first)", func(t *testing.T) { if !isReady || Price() != 4 { t.Fail() } })
	t.Run("a-b [c", func(t *testing.T) { if Tax()+Fee() != 8 { t.Fail() } })
}`,
      'time',
    ),
  });
  assert.deepEqual(verdicts, {
    Price: 'checked',
    Idle: 'unchecked',
    Tax: 'checked',
    Fee: 'checked',
    Rest: 'unchecked',
  });
});

test('runs only the failing package again for breaks that are noticed together, and not alone', async () => {
  const names = ['A', 'B', 'C', 'D'];
  let runs = 0;
  const server = createHttpServer((_, response) => response.end(String(runs++))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const calls = names.map((name) => `shop.${name}()`).join(', ');
  const { verdicts } = await proved({
    ...moduleOf('1.21'),
    'shop.go': `package shop\n${names.map((name) => `func ${name}() string { return "${name}" }\n`).join('')}`,
    'unique/names_test.go': testsOf(
      `func TestUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{${calls}} { if seen[name] { t.Fail() }; seen[name] = true }
}`,
      'example.com/shop',
    ),
    'slow/slow_test.go': testsOf(
      `func TestRuns(t *testing.T) { t.Log(${calls}) }
func TestCounts(t *testing.T) { http.Get("http://127.0.0.1:${server.address().port}") }`,
      'net/http',
      'example.com/shop',
    ),
  }).finally(() => server.close());
  assert.deepEqual(Object.values(verdicts), Array(4).fill('unchecked'));
  // The unbroken run, and one round.
  assert.equal(runs, 2);
});
