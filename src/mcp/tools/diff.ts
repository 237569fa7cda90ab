import { z } from 'zod';
import { diff } from '../../commands/diff/index.js';
import { isAsSureAs } from '../../model/findings.js';
import { pathsIn, refOf, SCOPE, word } from '../inputs.js';
import { countBy, COUNTS, pagedTool } from '../tool.js';
import { filter, FILTERS, FINDING, INPUTS, line, SUMMARY } from './findings.js';

/** It takes no `accept`: that is for whoever reviews the agent's work. */
export const diffTool = pagedTool({
  name: 'diff',
  description:
    'Find out whether a change weakens the tests: tests removed or disabled, checks dropped or loosened, gates lowered, and new audit findings. Runs no test.',
  inputs: {
    paths: SCOPE.paths,
    base: word
      .optional()
      .describe('Compare with the merge base of this ref. Default: the default branch. HEAD gives uncommitted work.'),
    head: word.optional().describe('Judge this commit. Default: the working tree.'),
    staged: z.boolean().optional().describe('Judge the index.'),
    minConfidence: INPUTS.shape.minConfidence,
  },
  filters: FILTERS.omit({ baselined: true }).shape,
  summary: SUMMARY.pick({ gate: true, bySeverity: true, byRule: true }).extend({
    base: z.string().nullable(),
    head: z.string(),
    files: z.number().describe('Files that differ.'),
    tests: COUNTS,
    mended: z.number(),
    leftOut: z.object({ lowConfidence: z.number() }),
  }),
  item: FINDING.omit({ baselined: true, proved: true }).extend({
    fingerprint: z.string(),
    isGone: z.boolean().describe('file and line are those of the base.'),
    before: z.object({ file: z.string(), line: z.number(), code: z.string() }).nullable(),
  }),
  async work({ paths, base, head, ...rest }, place) {
    const refs = { base: refOf('base', base), head: refOf('head', head) };
    const report = await diff({ ...place, ...rest, ...refs, paths: pathsIn(place, paths) });
    const { added, removed, changed, moved, files, mended, findings: bySeverity, hidden } = report.summary;
    const sure = report.findings.filter(({ confidence }) => isAsSureAs(confidence, report.gate.minConfidence));
    const counts = { files, tests: { added, removed, changed, moved }, mended, leftOut: { lowConfidence: hidden } };
    return {
      ...report,
      summary: { ...report, ...counts, bySeverity, byRule: countBy(sure, ({ rule }) => rule) },
      items: sure.map(({ before, ...finding }) => ({
        ...finding,
        before: before && { ...before, code: before.excerpt.lines.join('\n') },
      })),
    };
  },
  filter,
  line: (row) => `${row.isGone ? 'At the base: ' : ''}${line(row)}${row.before ? ` Before: ${row.before.code}` : ''}`,
});
