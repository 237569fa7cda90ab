import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { renderAudit } from '../../dist/report/terminal/audit.js';
import { diagnostic } from '../../dist/report/terminal/diagnostic.js';
import { renderList } from '../../dist/report/terminal/list.js';

const VIEW = { color: false, verbose: false, width: 120 };

/** A finding on the first `span` in a line of code. */
function findingOn(code, span, more = {}) {
  const column = code.indexOf(span) + 1;
  return {
    rule: 'focused-test',
    severity: 'critical',
    confidence: 'high',
    file: 'a.test.js',
    line: 9,
    column,
    endLine: 9,
    endColumn: column + span.length,
    message: 'only this runs',
    fix: 'Remove it.',
    excerpt: { firstLine: 9, lines: [code] },
    ...more,
  };
}

const repeated = (count, rule, severity, more) =>
  Array.from({ length: count }, () => findingOn('x()', 'x', { rule, severity, ...more }));

function reportOf(findings, more = {}) {
  const counts = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  const sure = findings.filter(({ confidence }) => confidence !== 'low');
  for (const { severity } of sure) counts[severity]++;
  return {
    scope: [],
    summary: {
      files: 3,
      tests: 1200,
      statuses: { active: 1198, skipped: 2, conditional: 0, todo: 0 },
      layers: { unit: { files: 2, tests: 1199 }, integration: { files: 0, tests: 0 }, e2e: { files: 1, tests: 1 } },
      stacks: ['node-ts', 'go'],
      frameworks: ['vitest', 'testing'],
      findings: counts,
      hidden: findings.length - sure.length,
    },
    checks: [],
    findings,
    unanalysed: [],
    warnings: [],
    gate: { failOn: 'critical', minConfidence: 'medium', passed: counts.critical === 0 },
    ...more,
  };
}

const FULL = reportOf(
  [
    findingOn("it.only('adds', () => {", 'it.only', {
      excerpt: { firstLine: 9, lines: ["it.only('adds', () => {", ''] },
    }),
    ...repeated(1, 'no-assertion', 'high', { confidence: 'low' }),
    ...repeated(2, 'todo-test', 'low'),
  ],
  {
    scope: ['src'],
    checks: [
      { rule: 'focused-test', status: 'failed', count: 1 },
      { rule: 'empty-test', status: 'passed', count: 0 },
      { rule: 'skipped-test', status: 'not-applicable', count: 0 },
      { rule: 'debug-output', status: 'off', count: 0 },
    ],
    unanalysed: [{ file: 'b.test.js', reason: 'binary file' }],
    warnings: ['package.json is broken'],
  },
);

test('an audit shows every section in order', () => {
  assert.equal(
    renderAudit(FULL, VIEW),
    `Scope       src
Stacks      node-ts, go
Frameworks  vitest, testing
Tests       1,200 in 3 files (2 skipped)
Layers      unit: 1,199 tests in 2 files
            e2e: 1 test in 1 file

critical[focused-test]: only this runs
  --> a.test.js:9:1
   |
 9 | it.only('adds', () => {
   | ^^^^^^^
10 |
   |
   = fix: Remove it.

2 findings not shown (add --verbose to see the code)
  low[todo-test]  2 in 1 file

1 file could not be analysed
  b.test.js: binary file

warning: package.json is broken

Checks (\`testworth rules <id>\` explains one)
  focused-test  1 finding
  empty-test    passed
  skipped-test  not applicable
  debug-output  off

3 findings in 1,200 tests: 1 critical, 2 low. 1 file not analysed.
1 less certain finding left out (add --min-confidence low to include them).
Failed: 1 finding is critical (--fail-on critical).
`,
  );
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
  const finding = findingOn(text, 'a', { file: text, message: text, fix: text });
  const unanalysed = [{ file: text, reason: text }];
  const listed = { file: text, line: 1, name: text, suite: [text], framework: 'jest', layer: 'unit', status: 'todo' };
  const output =
    renderAudit(reportOf([finding], { scope: [text], unanalysed, warnings: [text] }), VIEW) +
    renderList({ tests: [listed], unanalysed }, VIEW);
  assert.doesNotMatch(output, /^forged|(?!\n)\p{Cc}/mu);
});
