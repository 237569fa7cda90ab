import { smokeDocuments } from '../../dist/report/smoke/index.js';

export const risk = (test) => ({ kind: 'sleep', test, line: 7, what: 'Calls `sleep`', fix: 'Await the result' });

export function plannedFile(file, platform, changes = {}) {
  return {
    file,
    platform,
    type: 'unit',
    scores: { criticality: 5, speed: 4, stability: 3, independence: 2, coverageValue: 1 },
    evidence: { criticality: 'login', speed: 'pure', stability: 'clock', independence: 'shared', coverageValue: 'few' },
    score: 3.55,
    seconds: 0.1 + 0.2,
    timing: 'estimated',
    risks: [],
    methods: 2,
    currentPlan: null,
    tier: 'T1',
    pinned: false,
    rationale: 'Covers login.',
    ...changes,
  };
}

/** A plan for two platforms, in which tests with these names sleep. */
export function planWith(sleepers, changes = {}) {
  const totals = { tier: 'T1', files: 1, methods: 2 };
  return {
    platforms: ['ios', 'android'],
    timing: 'mixed',
    files: [
      plannedFile('LoginTests.swift', 'ios', { risks: sleepers.map(risk), currentPlan: 'All.xctestplan' }),
      plannedFile('LoginTest.kt', 'android', { timing: 'measured', seconds: 700, pinned: true }),
    ],
    tiers: [
      { platform: 'ios', ...totals, seconds: 0.3, runSeconds: 0.3, budgetSeconds: 600 },
      { platform: 'android', ...totals, seconds: 700, runSeconds: 700, budgetSeconds: 600 },
    ],
    checks: [{ title: 'Budgets hold', status: 'failed', concerns: [{ file: 'LoginTest.kt', detail: 'is pinned' }] }],
    flows: [{ flow: 'login', tiers: { ios: 'T1' } }],
    unanalysed: [{ file: 'Big.kt', reason: 'too large' }],
    warnings: [],
    notes: [],
    ...changes,
  };
}

export async function workbookFor(plan) {
  return (await smokeDocuments(plan, { workbook: true })).find(({ path }) => path.endsWith('.xlsx')).content;
}
