import { findingOn } from './samples.js';

const SOURCE = `export function total(items) {
  return items.length;
}
export function tax(cents) {
  if (cents < 100) return 0;
  return cents / 5;
}
`;
const NO_STATUSES = { killed: 0, survived: 0, timeout: 0, 'not-reached': 0, invalid: 0, unknown: 0 };

/** An unchecked function. `own` stands in each place that holds the project's text. */
export function proofFinding(more = {}, own = undefined) {
  const file = own ?? 'src/cart.js';
  const nearest = { name: own ?? 'cart > adds tax', file: own ?? 'test/cart.test.js', line: 7 };
  const lines = SOURCE.split('\n').slice(3, 7);
  return findingOn(lines[0], 'export function tax', {
    rule: 'unchecked-function',
    severity: 'high',
    file,
    line: 4,
    endLine: 4,
    excerpt: { firstLine: 4, lines: lines.slice(0, 3) },
    message: own ?? '`tax` can be emptied, and no test fails',
    fix: 'Check it.',
    break: { file, line: 4, before: lines, after: [lines[0], own ?? '  return 0;', '}'] },
    passed: [nearest, { name: 'checks out', file: null, line: null }],
    passedCount: 9,
    nearest,
    ...more,
  });
}

/** One checked function and one unchecked, in one file. */
export function proofOf(more = {}) {
  const findings = more.findings ?? [proofFinding()];
  const counts = { functions: 2, run: 2, checked: 1, unknown: 0 };
  const bySeverity = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  for (const { severity } of findings) bySeverity[severity] += 1;
  const body = { kind: 'body', replacement: '{ return 0; }', endColumn: 2 };
  const killedBy = { name: 'cart > totals', file: 'test/cart.test.js', line: 3, how: 'assertion' };
  const file = 'src/cart.js';
  return {
    schemaVersion: 1,
    depth: 'functions',
    base: null,
    scope: [],
    stoppedBy: null,
    duration: 1.25,
    findings,
    functions: [
      {
        file,
        line: 1,
        endLine: 3,
        name: 'total',
        verdict: 'checked',
        breaks: [{ ...body, line: 1, column: 30, endLine: 3, status: 'killed', killedBy }],
      },
      {
        file,
        line: 4,
        endLine: 7,
        name: 'tax',
        verdict: 'unchecked',
        breaks: [{ ...body, line: 4, column: 28, endLine: 7, status: 'survived' }],
      },
    ],
    files: [{ file, ...counts }],
    suites: [{ suiteName: 'shop', tests: 9, problem: null }],
    leftOut: [],
    unanalysed: [],
    warnings: [],
    gate: { failOn: 'high', minConfidence: 'medium', passed: bySeverity.high === 0 },
    sources: { [file]: SOURCE },
    ...more,
    summary: {
      ...counts,
      breaks: 2,
      statuses: { ...NO_STATUSES, killed: 1, survived: 1 },
      reused: 0,
      findings: bySeverity,
      hidden: 0,
      ...more.summary,
    },
  };
}

/** A run that met its time limit with no finding, and has every kind of gap. */
export function stoppedProof(own = undefined) {
  const [checked, open] = proofOf().functions;
  const counts = { functions: 2, run: 1, checked: 1, unknown: 1 };
  const reason = own ?? 'time ran out';
  return proofOf({
    stoppedBy: 'time-limit',
    findings: [],
    functions: [checked, { ...open, verdict: 'unknown', reason, breaks: [{ ...open.breaks[0], status: 'unknown' }] }],
    files: [{ file: 'src/cart.js', ...counts }],
    summary: { ...counts, statuses: { ...NO_STATUSES, killed: 1, unknown: 1 } },
    suites: [{ suiteName: own ?? 'e2e', tests: 0, problem: own ?? 'cypress is not supported' }],
    leftOut: [{ name: own ?? 'rounds', file: 'test/cart.test.js', line: 12, reason: 'flaky' }],
  });
}
