import { refuseUnread } from '../../analysis/workspace/scope.js';
import type { DiffReport } from '../../model/diff.js';
import { addedFindings } from './added-findings.js';
import { withChange } from './change.js';
import { excludedIn } from './excluded.js';
import { weakenedGates } from './gates/index.js';
import type { DiffOptions } from './options.js';
import { paired } from './pairing.js';
import { reportOf } from './report.js';
import { specialCasesIn } from './special-cases.js';
import { countsOf, testProblems } from './tests.js';
import { versionsOf } from './versions.js';

export type { DiffOptions } from './options.js';

/** The audit's rules for what a change's own rules say better. */
const SAID_TWICE = /^(?:(?:skipped|todo|empty)-test|conditional-skip|no-assertion|never-run|tautology|\w+-assertion)$/;

/** Says whether a change weakens the tests. It runs nothing of the project's. */
export function diff(options: DiffOptions = {}): Promise<DiffReport> {
  return withChange(options, async (change) => {
    const versions = await versionsOf(change, options.onProgress);
    const { unanalysed } = versions;
    if (versions.files.length === 0) refuseUnread(unanalysed.filter(({ file }) => change.inScope(file)));
    const pairing = paired(versions.before, versions.after);
    const problems = [
      ...(await testProblems(change, versions, pairing)),
      ...(await excludedIn(change)),
      ...(await specialCasesIn(change, versions.after)),
      ...(await weakenedGates(change)),
    ];
    const { added, mended } = addedFindings(change, versions, pairing);
    const said = problems.filter(({ confidence, rule }) => confidence !== 'low' && rule !== 'expectation-changed');
    const isSaid = ({ rule, file, line, test }: (typeof added)[number]): boolean =>
      SAID_TWICE.test(rule) &&
      said.some(
        ({ after, test: own }) => after?.file === file && (own === test || after.lines.lineAt(after.at.start) === line),
      );
    const { inScope } = change;
    const counts = countsOf({
      pairs: pairing.pairs.filter(({ before, after }) => inScope(before.file) || inScope(after.file)),
      added: pairing.added.filter(({ file }) => inScope(file)),
      removed: pairing.removed.filter(({ file }) => inScope(file)),
    });
    return reportOf(
      change,
      { problems, added: added.filter((one) => !isSaid(one)), counts: { ...counts, mended }, unanalysed },
      options,
    );
  });
}
