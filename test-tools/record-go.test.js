import assert from 'node:assert/strict';
import { chmodSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { discover } from '../dist/selection/discover.js';
import { loadSettings } from '../dist/config/index.js';
import { launchOnce } from '../dist/execution/launch.js';
import { checkOptions } from '../dist/execution/options.js';
import { readLayout } from '../dist/project/layout.js';
import { writeProject } from '../test/support/project.js';
import { toolEnvironment } from './support/tools.js';

process.env.PATH = toolEnvironment().PATH;

const MODULE = { 'go.mod': 'module example.com/shop\ngo 1.15\n' };
const PRICE = `package shop

func Price(n int) int {
	if n > 9 {
		return 4
	}
	return 5
}
func Refund() int { return -5 }
func Tax() int { return 1 }
`;
const testsOf = (body, ...imports) =>
  `package shop\nimport (${['testing', ...imports].map((name) => `"${name}"`).join(';')})\n${body}\n`;
const shop = (...tests) => ({ ...MODULE, 'price.go': PRICE, 'price_test.go': testsOf(...tests) });

/** Records the first suite. `reach` names what each test ran outside test files, and `*` what they share. */
async function record(project, { only, ...options } = {}) {
  const root = typeof project === 'string' ? project : writeProject(project);
  const settings = await loadSettings(root, {});
  const context = { layout: readLayout(root, settings), settings, options: checkOptions({ record: true, ...options }) };
  const [task] = (await discover(context, '')).tasks;
  const attempt = await launchOnce({ ...task, only }, context, 1);
  const { regions, traces = [] } = attempt.recording ?? {};
  const namesIn = ([file, indexes]) =>
    indexes
      .map((index) => regions.get(file)[index])
      .map(({ kind, name, line }) => (kind === 'module' ? basename(file) : (name ?? `${kind}:${line}`)));
  const reach = {};
  for (const { test: own, hits, isIncomplete } of traces) {
    const names = [...hits].filter(([file]) => !file.endsWith('_test.go')).flatMap(namesIn);
    const kept = names.filter((name) => !own || !name.endsWith('.go')).toSorted();
    reach[own?.name ?? '*'] = [...kept, ...(isIncomplete ? ['?'] : [])].join(' ');
  }
  const problems = [...attempt.faults, ...attempt.tests.filter(({ status }) => status === 'failed')];
  return { ...attempt, reach, problems: problems.map(({ file, line, message }) => `${file}:${line} ${message}`) };
}

test('gives each test, subtest, example and fuzz target what it ran, and moves no line', async () => {
  const { reach, problems, recording } = await record(
    shop(`func TestOne(*testing.T) { Price(1) }
func TestMany(_ *testing.T) { done := make(chan int); go func() { done <- Price(10) }(); <-done }
func TestLater(t *testing.T) { t.Parallel(); t.Cleanup(func() { Tax() }) }
func TestGroup(t *testing.T) { t.Run("a case", func(t *testing.T) { t.Parallel(); Refund() }) }
func TestFails(t *testing.T) { t.Error("too dear") }
func FuzzTax(f *testing.F) { f.Add(1); f.Fuzz(func(*testing.T, int) { Tax() }) }
func ExampleRefund() {
	Refund()
	// Output:
}`),
  );
  assert.deepEqual(reach, {
    '*': 'price.go',
    TestOne: 'Price',
    TestMany: 'Price branch:5',
    TestLater: 'Tax',
    TestGroup: 'Refund',
    a_case: 'Refund',
    TestFails: '',
    FuzzTax: 'Tax',
    'seed#0': 'Tax',
    ExampleRefund: 'Refund',
  });
  assert.deepEqual(problems, ['price_test.go:7 too dear']);
  assert.deepEqual([...recording.regions].find(([file]) => file.endsWith('price.go'))[1].slice(0, 4), [
    { kind: 'module', line: 1, endLine: 10 },
    { kind: 'function', name: 'Price', line: 3, endLine: 8, body: [4, 7] },
    { kind: 'branch', line: 5, endLine: 5 },
    { kind: 'function', name: 'Refund', line: 9, endLine: 9 },
  ]);
});

test('shares package variables, TestMain, what runs once, and every imported package', async () => {
  const { reach, recording } = await record({
    ...shop(
      `var tax = Tax() + rates.Base
var once sync.Once
func TestMain(m *testing.M) { code := m.Run(); Refund(); os.Exit(code) }
func TestFirst(t *testing.T) { once.Do(func() { Price(1) }) }`,
      'os',
      'sync',
      'example.com/shop/rates',
    ),
    'rates/rates.go': 'package rates\nconst Base = 1\n',
    'rates/off.go': '//go:build off\n\npackage rates\n',
    'rates/generate.go': '//go:build ignore\n\npackage main\nfunc main() {}\n',
    'apart/apart.go': 'package apart\nconst Base = 1\n',
  });
  assert.deepEqual(reach, { '*': 'Price Refund Tax off.go price.go rates.go', TestFirst: 'Price' });
  assert.deepEqual(
    recording.traces[0].testFiles.map((file) => basename(file)),
    ['price_test.go'],
  );
});

test('tests that overlap each get what ran meanwhile, with no race, and a worker counts for those that it serves', async (t) => {
  const { GOFLAGS = '' } = process.env;
  process.env.GOFLAGS = `${GOFLAGS} -race -parallel=2`;
  t.after(() => Object.assign(process.env, { GOFLAGS }));
  const { reach, problems } = await record({
    ...shop(`var meet = make(chan int)
func TestA(t *testing.T) { t.Parallel(); meet <- 1; Tax(); Price(1); meet <- 1 }
func TestB(t *testing.T) { t.Parallel(); <-meet; Price(1); <-meet }
func TestStarts(t *testing.T) { go (&Till{}).serve(); jobs <- 1; <-jobs }
func TestUses(t *testing.T) { jobs <- 1; <-jobs }`),
    'till.go': `package shop
type Till struct{}
var jobs = make(chan int)
func (*Till) serve() { for { n := <-jobs; jobs <- n } }`,
  });
  assert.deepEqual(problems, []);
  assert.deepEqual([reach.TestA, reach.TestB, reach.TestUses], ['Price Tax', 'Price Tax', 'Till.serve branch:4']);
});

test('a test that starts a process, or that ends its own, has an incomplete trace', async () => {
  const { reach } = await record(
    shop(
      `var library = exec.Command
func TestAgain(t *testing.T) { exec.Command(os.Args[0], "-test.run=TestPlain").Start() }
func TestHidden(t *testing.T) { library(os.Args[0], "-test.run=TestPlain").Run() }
func TestPlain(t *testing.T) { Tax() }
func TestExits(t *testing.T) { Tax(); os.Exit(3) }`,
      'os',
      'os/exec',
    ),
  );
  assert.deepEqual(reach, { '*': 'price.go', TestAgain: '?', TestHidden: '?', TestPlain: 'Tax', TestExits: 'Tax ?' });
});

test('follows cgo, an external test package and another module of the workspace, from a linked root', async () => {
  const root = writeProject({
    'go.mod': 'module example.com/shop\ngo 1.19\n',
    'go.work': 'go 1.19\nuse (\n.\n./lib\n)\n',
    'lib/go.mod': 'module example.com/lib\ngo 1.19\n',
    'lib/lib.go': 'package lib\nfunc Same[T any](v T) T { switch { case true: return v; default: }; return v }\n',
    'c.go': 'package shop\n// int one() { return 1; }\nimport "C"\nfunc One() int { return int(C.one()) }\n',
    'c_test.go': `package shop_test
import ("testing"; "example.com/lib"; "example.com/shop")
func TestC(t *testing.T) { lib.Same(shop.One()) }`,
  });
  const link = join(writeProject({}), 'link');
  symlinkSync(root, link);
  const { reach, problems } = await record(link);
  assert.deepEqual(problems, []);
  assert.deepEqual(reach, { '*': 'c.go lib.go', TestC: 'One Same branch:2' });
});

test('leaves vendored and embedded files as they are, and unbuilt tests unbuilt', async () => {
  const { reach, problems, recording } = await record({
    'go.mod': 'module example.com/shop\ngo 1.19\nrequire example.com/dep v1.0.0\n',
    'vendor/modules.txt': '# example.com/dep v1.0.0\n## explicit\nexample.com/dep\n',
    'vendor/example.com/dep/dep.go': 'package dep\nfunc Call(f func() int) { f() }\n',
    'price.go': PRICE,
    'sample/sample.go': 'package sample\n',
    'price_test.go': `package shop
import (_ "embed"; "testing"; "example.com/dep")
//go:embed sample/*.go
var sample string
func TestA(t *testing.T) { dep.Call(Tax); if sample != "package sample\\n" { t.Error(sample) } }`,
    'phone/phone_ios.go': 'package phone\nimport "C"\n',
    'phone/phone.c': 'int one() { return 1; }\n',
    'live/live.go': 'package live\nfunc init() { panic("no database") }\n',
    'live/live_test.go': '//go:build live\n\npackage live\n',
  });
  assert.deepEqual(problems, []);
  assert.deepEqual(reach, { '*': 'price.go', TestA: 'Tax' });
  assert.equal(recording.regions.size, 5);
});

test("the compiler and vet name the project's files", async () => {
  for (const call of ['absent()', 't.Errorf("%d", "five")']) {
    const project = writeProject(shop(`func TestA(t *testing.T) { ${call} }`));
    const [recorded, plain] = [await record(project), await record(project, { record: false })];
    const [one, other] = [recorded, plain].map(({ problems }) => problems.join('\n').replaceAll(/(:\d+):\d+/g, '$1'));
    assert.match(one, /^price_test.go:3 /);
    assert.equal(one, other);
  }
});

test('records single tests, beside coverage', async () => {
  const only = [{ file: 'price_test.go', line: 3, name: 'TestA', suite: [], framework: 'go' }];
  const project = writeProject(shop('func TestA(t *testing.T) { Tax() }\nfunc TestB(t *testing.T) { Refund() }'));
  const { reach, coverage } = await record(project, { only, coverage: true });
  assert.deepEqual(reach, { '*': 'price.go', TestA: 'Tax' });
  assert.ok(coverage);
  assert.deepEqual(coverage, (await record(project, { only, coverage: true, record: false })).coverage);
});

test('records nothing under a cover flag, and says so', async () => {
  const { recording, warnings } = await record(shop('func TestA(t *testing.T) {}'), { args: ['-cover'] });
  assert.equal(recording, undefined);
  assert.match(warnings[0], /^Nothing was recorded, since go test runs with -cover\./);
});

test('under a Go whose vet cannot read an overlay, vet sees the files on disk', async (t) => {
  const { PATH } = process.env;
  const old = writeProject({
    go: `#!/bin/sh
export PATH='${PATH}'
case "$*" in
  env*) go "$@" | sed 1s/.*/go1.23.4/ ;;
  *-overlay*-vet=off*) exec go "$@" ;;
  *-overlay*) echo 'vet: no such file or directory' >&2; exit 1 ;;
  *) exec go "$@" ;;
esac\n`,
  });
  chmodSync(join(old, 'go'), 0o755);
  process.env.PATH = `${old}:${PATH}`;
  t.after(() => (process.env.PATH = PATH));
  assert.equal((await record(shop('func TestA(t *testing.T) { Tax() }'))).reach.TestA, 'Tax');
  const { faults, warnings } = await record(shop('func TestA(t *testing.T) { t.Logf("%d", "one") }'));
  assert.match(JSON.stringify(faults), /wrong type/);
  assert.deepEqual(warnings, ['Nothing was recorded, since a package fails to build, or fails vet.']);
});
