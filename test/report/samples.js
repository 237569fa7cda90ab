/** Reports made by hand, so that each format can be held against exact text. */
export const VIEW = { color: false, verbose: false, width: 120 };

/** A finding on the first `span` in a line of code. */
export function findingOn(code, span, more = {}) {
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
    fingerprint: 'f1',
    excerpt: { firstLine: 9, lines: [code] },
    effort: 'S',
    baselined: false,
    ...more,
  };
}

export const repeated = (count, rule, severity, more) =>
  Array.from({ length: count }, () => findingOn('x()', 'x', { rule, severity, ...more }));

export function reportOf(findings, more = {}) {
  const counts = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  const fresh = findings.filter(({ baselined }) => !baselined);
  const sure = fresh.filter(({ confidence }) => confidence !== 'low');
  for (const { severity } of sure) counts[severity]++;
  return {
    scope: [],
    changedSince: null,
    summary: {
      files: 3,
      tests: 1200,
      statuses: { active: 1198, skipped: 2, conditional: 0, todo: 0 },
      layers: { unit: { files: 2, tests: 1199 }, integration: { files: 0, tests: 0 }, e2e: { files: 1, tests: 1 } },
      stacks: ['node-ts', 'go'],
      frameworks: ['vitest', 'testing'],
      findings: counts,
      hidden: fresh.length - sure.length,
      suppressed: 0,
    },
    assessment: { headlines: [], ratings: [], readiness: { status: 'ready', reason: 'nothing bad' }, quickWins: [] },
    pyramid: null,
    coverage: null,
    baseline: null,
    checks: [],
    findings,
    unanalysed: [],
    leftOut: [],
    warnings: [],
    notes: [],
    gate: { failOn: 'critical', minConfidence: 'medium', passed: counts.critical === 0 },
    ...more,
  };
}

/** A report with every part. `own` replaces each text that a repository can choose. */
export function fullReport(own) {
  const or = (usual) => own ?? usual;
  const file = or('a.test.js');
  const focus = findingOn(or("it.only('adds', () => {"), or('it.only'), {
    file,
    message: or('`it.only` hides the rest'),
    fix: or('Remove it.'),
  });
  const noCode = { line: 1, column: 1, endLine: 1, endColumn: 1, excerpt: { firstLine: 1, lines: [] } };
  const shape = { rule: 'pyramid-shape', severity: 'medium', message: 'inverted', fix: 'Add some.', effort: 'L' };
  const [half, none] = [
    { file: or('src/half.js'), covered: 4, total: 10 },
    { file: or('src/none.js'), covered: 0, total: 9 },
  ];
  const findings = [
    focus,
    ...repeated(1, 'empty-test', 'high', { baselined: true }),
    ...repeated(1, 'no-assertion', 'high', { confidence: 'low' }),
    { ...focus, ...noCode, ...shape, file: '.' },
    ...repeated(1, 'todo-test', 'low', { message: 'to do' }),
  ];
  const report = reportOf(findings, {
    scope: [or('src')],
    changedSince: or('main'),
    assessment: {
      headlines: [{ ...focus, count: 3, files: 2, consequence: 'The rest never runs.' }],
      ratings: [
        { area: 'focus', rating: 'weak', reason: '1 focus marker' },
        { area: 'mocks', rating: 'not-measured', reason: 'not checked' },
      ],
      readiness: { status: 'blocked', reason: '1 critical finding' },
      quickWins: [{ ...focus, count: 2 }],
    },
    pyramid: {
      verdict: 'inverted',
      meaning: 'Too much is end-to-end.',
      layers: {
        unit: { files: 2, tests: 1199, share: 66.7, target: 70 },
        integration: { files: 0, tests: 0, share: 0, target: 20 },
        e2e: { files: 1, tests: 1, share: 33.3, target: 10 },
      },
    },
    coverage: {
      reports: [{ file: or('lcov.info'), format: 'lcov' }],
      totals: { lines: { covered: 99_985, total: 100_000 }, branches: null, functions: null, statements: null },
      overall: { covered: 99_985, total: 100_000 },
      files: [half, none],
      leftOut: { tests: 1, thirdParty: 2 },
      unmapped: [or('/ci/gone.js')],
      underHalf: { count: 2, largest: [half, none] },
      uncovered: { count: 1, largest: [none] },
      changed: {
        base: or('main'),
        lines: { covered: 1, total: 5 },
        files: [{ ...half, uncoveredLines: [2, 3, 4, 8] }],
        missing: [or('src/new.js')],
      },
    },
    baseline: { file: or('testworth-baseline.json'), known: 1, gone: 2 },
    checks: [
      { rule: 'focused-test', status: 'failed', count: 1 },
      { rule: 'tautology', status: 'passed', count: 0 },
      { rule: 'shadowed-test', status: 'passed', count: 0 },
      { rule: 'skipped-test', status: 'not-applicable', count: 0 },
      { rule: 'debug-output', status: 'off', count: 0 },
    ],
    unanalysed: [{ file: or('b.test.js'), reason: or('binary file') }],
    warnings: [or('package.json is broken')],
    notes: [or('Good to know.')],
  });
  return { ...report, summary: { ...report.summary, suppressed: 4 } };
}
