// The rules, the scope and the kept verdicts, on a real node:test suite.
import assert from 'node:assert/strict';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { prove, run } from '../../dist/index.js';
import { checkout, edit } from '../record/support.js';
import { writeProject } from '../support/project.js';

const HEAD =
  "const { test } = require('node:test');\nconst assert = require('node:assert');\nconst fare = require('./fare.js');\n";
const FILES = {
  'package.json': { scripts: { test: 'node --test' } },
  'fare.js': `exports.price = (stops) => {
  if (stops > 9) return 500;
  return 100 + stops;
};
exports.points = (stops) => stops * 2;
// testworth-ignore unchecked-function -- the screen tests look at it
exports.colour = (stops) => stops % 3;
exports.logTrip = (trips, stops) => trips.push(stops);
exports.refund = (cents) => cents / 2;
`,
  'fare.test.js': `${HEAD}test('price grows with the stops', () => assert.equal(fare.price(2), 102));
test('price is a number', () => assert.ok(typeof fare.price(2) !== 'object'));
test('price does not throw', () => assert.doesNotThrow(() => fare.price(2)));
test('a trip', () => [fare.points(2), fare.colour(2), fare.logTrip([], 2)]);
`,
  'migrations/001.js': 'exports.up = (db) => db.run();\n',
};
const said = ({ findings }) => findings.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`);

test('judges a whole project, and a second run reuses what it can', async () => {
  const cwd = checkout(FILES);
  const first = await prove({ cwd });
  const expected = [
    'high unchecked-function fare.js:5',
    'medium test-misses-subject fare.test.js:5',
    'low unchecked-function fare.js:8',
    'info untested-function fare.js:9',
  ];
  assert.deepEqual(said(first), expected);
  assert.deepEqual(first.files, [{ file: 'fare.js', functions: 5, run: 4, checked: 1, unknown: 0 }]);
  assert.deepEqual([first.gate.passed, first.summary.reused], [false, 0]);
  assert.equal(first.findings[0].nearest.name, 'a trip');

  const stages = [];
  const second = await prove({ cwd, onProgress: ({ stage }) => stages.push(stage) });
  assert.deepEqual([said(second), stages], [expected, []]);

  writeFileSync(join(cwd, 'points.test.js'), `${HEAD}test('doubles', () => assert.equal(fare.points(2), 4));\n`);
  const third = await prove({ cwd });
  assert.deepEqual(said(third), expected.slice(1));
  assert.ok(third.summary.reused > 0 && third.summary.reused < second.summary.reused);
});

test('--changed breaks only the changed lines, and gates on a new function without a test', async () => {
  const cwd = checkout(FILES);
  edit(cwd, 'fare.js', 'stops > 9', 'stops > 8');
  appendFileSync(join(cwd, 'fare.js'), 'exports.fine = (cents) => cents * 3;\n');
  const report = await prove({ cwd, changed: true });
  assert.deepEqual(
    report.functions.map(({ name }) => name),
    ['price', 'fine'],
  );
  assert.deepEqual(said(report), [
    'high untested-function fare.js:10',
    'medium unchecked-line fare.js:2',
    'medium test-misses-subject fare.test.js:5',
  ]);
  assert.deepEqual(report.findings[1].break.after, ['  if (stops >= 8) return 500;']);
  assert.ok(report.functions[0].breaks.every(({ kind, line }) => kind === 'body' || line === 2));
});

test('a test does not miss the function with which it only works out what to expect', async () => {
  const cwd = checkout({
    'package.json': FILES['package.json'],
    'fare.js':
      'exports.label = (stops) => `${stops} stops`;\nexports.print = (stops, out) => out.push(exports.label(stops));\n',
    'fare.test.js': `${HEAD}const show = fare.print;
test('prints the label', () => { const out = []; show(2, out); assert.deepEqual(out, [fare.label(2)]); });
test('counts', () => assert.equal(fare.label(2), '2 stops'));`,
  });
  const report = await prove({ cwd });
  assert.deepEqual([report.summary.checked, said(report)], [2, []]);
});

test('--changed falls back on the whole suite where the recorded selection fails by itself', async () => {
  const cwd = checkout({
    ...FILES,
    '.gitignore': 'opened\n',
    'package.json': { scripts: { test: 'node --test --test-concurrency=1' } },
    'a.test.js': "require('node:test').test('opens', () => require('node:fs').writeFileSync('opened', ''));\n",
    'fare.test.js': `${HEAD}test('price', () => { require('node:fs').accessSync('opened'); assert.equal(fare.price(2), 102); });\n`,
  });
  assert.equal((await run({ cwd, record: true })).status, 'passed');
  rmSync(join(cwd, 'opened'));
  edit(cwd, 'fare.js', '100 + stops', 'stops + 100');
  const { suites, summary } = await prove({ cwd, changed: true, deep: false });
  assert.deepEqual([suites[0].tests, summary.checked], [2, 1]);
});

test('a Go package that helps tests is test code', async () => {
  const { targetsOf } = await import('../../dist/commands/prove/targets.js');
  const { PROVER } = await import('../../dist/toolchains/go/prove/index.js');
  const files = {
    'shop/shop.go': 'package shop\n\nfunc Total(a int) int { return a + 1 }\n',
    'shoptest/same.go': 'package shoptest\n\nimport "testing"\n\nfunc Same(t *testing.T, a int) { t.Fatal(a) }\n',
  };
  const layout = { root: writeProject(files), files: Object.keys(files), roleOf: () => 'source' };
  const { targets } = await targetsOf(PROVER, layout, { inScope: () => true });
  assert.deepEqual(
    targets.map(({ name }) => name),
    ['Total'],
  );
});

test('shards together take each function once', async () => {
  const cwd = checkout(FILES);
  const names = [];
  for (const shard of ['1/2', '2/2']) names.push((await prove({ cwd, shard })).functions.map(({ name }) => name));
  assert.ok(names.every(({ length }) => length > 0));
  assert.deepEqual(names.flat(), ['price', 'points', 'colour', 'logTrip', 'refund']);
});

test('what a time limit leaves is unknown, and is not kept as the answer', async () => {
  const cwd = checkout(FILES);
  const { stoppedBy, summary, findings } = await prove({ cwd, timeLimit: 0.01 });
  assert.deepEqual([stoppedBy, summary.unknown, findings], ['time-limit', 5, []]);
  assert.equal((await prove({ cwd })).summary.unknown, 0);
});

const REFUSED = {
  'a red suite': [
    { ...FILES, 'fare.test.js': `${HEAD}test('wrong', () => assert.equal(fare.price(2), 0));` },
    /fail unbroken.*"wrong"/,
  ],
  'a missing dependency': [{ ...FILES, 'fare.test.js': `${HEAD}require('left-pad');` }, /left-pad/],
  'a project with nothing to break': [{ ...FILES, 'fare.js': '' }, /no function to break.*not of its tests/],
  'another runner': [
    { 'Cargo.toml': '[package]\nname = "a"\n', 'tests/a.rs': '#[test]\nfn a() {}\n' },
    /Cannot prove cargo.*not supported/,
  ],
};

for (const [what, [files, message]] of Object.entries(REFUSED)) {
  test(`${what} is an error that names the cause`, () => assert.rejects(prove({ cwd: writeProject(files) }), message));
}
