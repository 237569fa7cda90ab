import { z } from 'zod';
import { isSureDeletion, PRUNE_CONFIDENCES, VERDICTS } from '../../model/prune.js';
import { prune } from '../../commands/prune/index.js';
import { pathIn, word } from '../inputs.js';
import { countBy, COUNTS, pagedTool } from '../tool.js';

export const pruneTool = pagedTool({
  name: 'prune',
  description:
    'Give each browser test a verdict: can it go, and which cheaper test covers it? Only DELETE_* rows of HIGH confidence may be acted on unattended. It can take minutes, so page and filter with snapshot. Writes nothing.',
  inputs: { path: word.optional().describe('The folder of browser tests, or one file. Required without snapshot.') },
  filters: {
    verdict: z.enum(VERDICTS).optional().describe('Filter: this verdict.'),
    confidence: z.enum(PRUNE_CONFIDENCES).optional().describe('Filter: this confidence.'),
  },
  summary: z.object({ tests: z.number(), sureDeletions: z.number(), byVerdict: COUNTS, byConfidence: COUNTS }),
  item: z.object({
    file: z.string(),
    line: z.number(),
    test_name: z.string(),
    verdict: z.enum(VERDICTS),
    confidence: z.enum(PRUNE_CONFIDENCES),
    existing_coverage: z.string(),
    auditor_note: z.string(),
    reason: z.string(),
    suggested_action: z.string(),
    unread: z.array(z.object({ cause: z.string(), what: z.string() })).optional(),
  }),
  async work({ path }, place) {
    const options = { ...place, path: path && pathIn(place, path), write: false };
    const { rows, unanalysed, lacked, warnings } = await prune(options);
    const summary = {
      tests: rows.length,
      sureDeletions: rows.filter(isSureDeletion).length,
      byVerdict: countBy(rows, ({ verdict }) => verdict),
      byConfidence: countBy(rows, ({ confidence }) => confidence),
    };
    return { summary, items: rows, unanalysed, lacked, warnings };
  },
  filter:
    ({ verdict, confidence }) =>
    (row) =>
      (!verdict || row.verdict === verdict) && (!confidence || row.confidence === confidence),
  line: (row) =>
    [
      `${row.file}:${row.line} ${row.verdict} (${row.confidence}) "${row.test_name}": ${row.reason}`,
      row.existing_coverage && `Coverage: ${row.existing_coverage}`,
      row.auditor_note && `Note: ${row.auditor_note}`,
      `Action: ${row.suggested_action}`,
    ]
      .filter(Boolean)
      .join(' | '),
});
