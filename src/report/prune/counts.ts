import { PRUNE_CONFIDENCES, type PruneRow, VERDICTS } from '../../model/prune.js';
import { digits } from '../terminal/text.js';

export const COUNT_HEADINGS = ['Verdict', 'Tests', 'Share', ...PRUNE_CONFIDENCES];

/** A line of cells for each verdict. */
export function countCells(rows: readonly PruneRow[]): string[][] {
  return VERDICTS.map((verdict) => {
    const own = rows.filter((row) => row.verdict === verdict);
    const share = `${Math.round((100 * own.length) / Math.max(rows.length, 1))}%`;
    const byConfidence = PRUNE_CONFIDENCES.map((level) => own.filter(({ confidence }) => confidence === level).length);
    return [verdict, digits(own.length), share, ...byConfidence.map(digits)];
  });
}
