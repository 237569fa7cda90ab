import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { renderAudit } from '../../dist/report/terminal/audit.js';
import { diagnostic } from '../../dist/report/terminal/diagnostic.js';
import { renderList } from '../../dist/report/terminal/list.js';
import { findingOn, fullReport, repeated, reportOf, VIEW } from './samples.js';

const FULL = fullReport();

/** The rules' own words are not under test here. */
const withoutWhy = (output) => output.replaceAll(/= why: .*(\n {8,}\S.*)*/g, '= why: …');

test('an audit shows every section in order', () => {
  assert.equal(
    withoutWhy(renderAudit(FULL, VIEW)),
    `Scope       what changed since main in src
Stacks      node-ts, go
Frameworks  vitest, testing
Tests       1,200 in 3 files (2 skipped)
Layers      1,199 unit, 1 e2e

critical[focused-test]: \`it.only\` hides the rest
 --> a.test.js:9:1
  |
9 | it.only('adds', () => {
  | ^^^^^^^
  |
  = why: …
  = fix: Remove it. (effort S)

medium[pyramid-shape]: inverted
 --> the whole suite
  = why: …
  = fix: Add some. (effort L)

1 finding not shown (add --verbose to see the code)
  low[todo-test]  1 in 1 file

Checks (--verbose shows all)
  focused-test (1); 2 passed, 1 not applicable, 1 off.

Pyramid (inverted) Too much is end-to-end.
  layer        files  tests  share  target
  e2e              1      1    33%     10%
  integration      0      0     0%     20%
  unit             2  1,199    67%     70%

Coverage (from lcov.info)
  lines          99.9%  99,985 of 100,000
  changed lines  20.0%             1 of 5
  The totals leave out 1 test file and 2 third-party files. Changed lines are those since main.
  2 files under 50%
    src/half.js  40.0%, 4 of 10
    src/none.js  0.0%, 0 of 9
  1 file at 0%
    src/none.js  0.0%, 0 of 9
  1 file with changed lines that no test ran
    src/half.js  2-4, 8
  1 changed file missing from the reports
    src/new.js
  1 reported path with no file here
    /ci/gone.js

1 file could not be analysed
  b.test.js: binary file

warning: package.json is broken
note: Good to know.

Ratings
  focus  weak          1 focus marker
  mocks  not measured  not checked

3 new findings in 1,200 tests: 1 critical, 1 medium, 1 low. 1 file not analysed.
1 known finding in the baseline (add --no-baseline to see them); 2 no longer found (--update-baseline drops them).
4 findings suppressed by testworth-ignore comments.
1 less certain finding left out (add --min-confidence low to include them).
Release: blocked (1 critical finding).
Failed: 1 new finding is critical (--fail-on critical).
`,
  );
});

test('a verbose audit opens with the worst things, and names every check and quick win', () => {
  const headlines = [{ ...FULL.assessment.headlines[0], loss: '33 tests never run' }];
  const output = renderAudit({ ...FULL, assessment: { ...FULL.assessment, headlines } }, { ...VIEW, verbose: true });
  assert.deepEqual(output.split('\n\n')[1].split('\n'), [
    'Worst things',
    '  1. 33 tests never run',
    '     critical[focused-test] a.test.js:9, one of 3 in 2 files',
    '     `it.only` hides the rest',
    '     The rest never runs.',
  ]);
  assert.match(output, /^ {2}passed +tautology, shadowed-test$/m);
  assert.match(output, /^Quick wins .*\n {2}focused-test: Remove it\.\n {4}a\.test\.js:9 and 1 more there$/m);
});

test('a long audit repeats the worst things by the verdict', () => {
  const output = renderAudit({ ...FULL, findings: repeated(20, 'empty-test', 'high') }, VIEW);
  assert.equal(output.match(/^Worst things$/gm).length, 2);
  assert.match(output, /^Worst things\n(?:.+\n){2}\nRatings$/m);
});

test('why it matters is said once for each rule', () => {
  const report = reportOf([...repeated(3, 'empty-test', 'high'), ...repeated(2, 'hardcoded-sleep', 'medium')]);
  assert.deepEqual(
    renderAudit(report, VIEW)
      .match(/(?<== )(why|fix)/g)
      .join(' '),
    'why fix fix fix why fix fix',
  );
});

test('with no tests, coverage is still shown', () => {
  const output = renderAudit(
    { ...FULL, changedSince: null, findings: [], summary: { ...FULL.summary, tests: 0 } },
    VIEW,
  );
  assert.match(output, /^Coverage [^]+^No tests found\.$/m);
});

test('colour changes no text', () => {
  const coloured = renderAudit(FULL, { ...VIEW, color: true });
  assert.notEqual(coloured, renderAudit(FULL, VIEW));
  assert.equal(stripVTControlCharacters(coloured), renderAudit(FULL, VIEW));
});

const excerpts = (report, view) => renderAudit(report, { ...VIEW, ...view }).split('--> ').length - 1;

test('skips are cut to ten and mild findings are counted, unless the view is verbose', () => {
  const report = reportOf([
    ...repeated(12, 'skipped-test', 'medium'),
    ...repeated(6, 'debug-output', 'low'),
    ...repeated(15, 'debug-output', 'low', { file: 'b.test.js' }),
  ]);
  assert.deepEqual([excerpts(report), excerpts(report, { verbose: true })], [10, 33]);
  assert.deepEqual(/^23 findings not shown.*\n((?:.+\n)+)/m.exec(renderAudit(report, VIEW))[1].split('\n'), [
    '  medium[skipped-test]  2 more in 1 file',
    '  low[debug-output]     21 in 2 files',
    '                          15 in b.test.js',
    '                          6 in a.test.js',
    '',
  ]);
});

test('a mild finding is shown when it fails the gate', () => {
  const findings = [...repeated(2, 'todo-test', 'low'), ...repeated(1, 'conditional-skip', 'info')];
  assert.equal(excerpts(reportOf(findings, { gate: { failOn: 'low', minConfidence: 'medium', passed: false } })), 2);
});

const LAYOUTS = {
  tabs: ['\t\tsleep(1)', ['9 |         sleep(1)', '  |         ^^^^^']],
  'wide characters': ['日本🧪; sleep(1)', ['9 | 日本🧪; sleep(1)', '  |         ^^^^^']],
  'combining marks': ['e\u0301; sleep(1)', ['9 | e\u0301; sleep(1)', '  |    ^^^^^']],
  'control characters': ['\u001B[2J\u202E sleep(1)', ['9 | \\x1b[2J\\u202e sleep(1)', `  | ${' '.repeat(14)}^^^^^`]],
  'a long tail': [`sleep(${'1'.repeat(99)})`, [`9 | sleep(${'1'.repeat(33)}…`, '  | ^^^^^']],
  'a long line either side': [
    `${'a'.repeat(150)}sleep${'b'.repeat(150)}`,
    [`9 | …${'a'.repeat(15)}sleep${'b'.repeat(18)}…`, `  | ${' '.repeat(16)}^^^^^`],
  ],
  'a cut through a wide character': [
    `${'日'.repeat(40)}sleep`,
    [`9 | … ${'日'.repeat(7)}sleep`, `  | ${' '.repeat(16)}^^^^^`],
  ],
};
for (const [name, [code, rows]] of Object.entries(LAYOUTS)) {
  test(`the underline stays under its span with ${name}`, () => {
    assert.deepEqual(diagnostic(findingOn(code, 'sleep'), { ...VIEW, width: 44 }).slice(3, 5), rows);
  });
}

test('a span over several lines is underlined to the end of its first', () => {
  const finding = findingOn('  wait(() => {', 'wait', { endLine: 12, endColumn: 2 });
  assert.deepEqual(diagnostic(finding, VIEW).slice(3, 5), ['9 |   wait(() => {', '  |   ^^^^^^^^^^^^']);
});

test('a span past the end of its excerpt gets no underline', () => {
  const finding = findingOn('a();b();', 'a', { column: 5000, endColumn: 5005 });
  assert.deepEqual(diagnostic(finding, VIEW).slice(3, 5), ['9 | a();b();', '  |']);
});

test('no text from the repository can steer the terminal or start a line', () => {
  const text = 'a\u001B[2J\r\nforged\u009B';
  const unanalysed = [{ file: text, reason: text }];
  const listed = { file: text, line: 1, name: text, suite: [text], framework: 'jest', layer: 'unit', status: 'todo' };
  const output =
    renderAudit(fullReport(text), VIEW) + renderList({ tests: [listed], unanalysed, leftOut: [text] }, VIEW);
  assert.doesNotMatch(output, /^forged|(?!\n)\p{Cc}/mu);
});
