import { renderHtml } from '../../dist/report/html/audit.js';
import { auditProject } from '../support/project.js';

export const HOSTILE = `</script><img src=x onerror=alert(1)><!-- "'&amp;`;

const audited = await auditProject({
  'package.json': { devDependencies: { jest: '^29.0.0' } },
  'cart.test.js': "it.only('adds up', () => {\n  expect(total([1, 2])).toBe(3);\n});\n",
});

export function finding(changes = {}) {
  return { ...audited.findings.find(({ rule }) => rule === 'focused-test'), ...changes };
}

/** The page of a real audit of one focused test, with some fields of its report replaced. */
export function pageOf(changes = {}) {
  return renderHtml({ ...audited, ...changes }, { color: false, verbose: false, width: 80 });
}

export function coverageOf(files, changes = {}) {
  const sum = (key) => files.reduce((total, file) => total + file[key], 0);
  const lines = files.length > 0 ? { covered: sum('covered'), total: sum('total') } : null;
  return {
    reports: [{ file: 'coverage/lcov.info', format: 'lcov' }],
    totals: { lines, branches: null, functions: null, statements: null },
    overall: lines,
    files,
    leftOut: { tests: 0, thirdParty: 0 },
    unmapped: [],
    underHalf: { count: 0, largest: [] },
    uncovered: { count: 0, largest: [] },
    changed: null,
    ...changes,
  };
}

/** A page with markup in every field that a repository can fill. */
export function hostilePage() {
  const text = HOSTILE;
  const file = { file: `${text}/${text}`, covered: 0, total: 9 };
  const spot = { rule: 'focused-test', severity: 'critical', count: 1, file: text, line: 1 };
  const excerpt = { firstLine: 1, lines: [text] };
  return pageOf({
    scope: [text],
    changedSince: text,
    warnings: [text],
    notes: [text],
    unanalysed: [{ file: text, reason: text }],
    leftOut: [text],
    findings: [finding({ file: text, test: text, message: text, fix: text, excerpt })],
    assessment: {
      ...audited.assessment,
      headlines: [{ ...spot, files: 1, message: text, consequence: text }],
      quickWins: [{ ...spot, fix: text }],
    },
    coverage: coverageOf([file], {
      reports: [{ file: text, format: 'lcov' }],
      unmapped: [text],
      uncovered: { count: 1, largest: [file] },
      changed: { base: text, lines: file, files: [{ ...file, uncoveredLines: [1] }], missing: [text] },
    }),
  });
}
