import { createHash } from 'node:crypto';
import type { PruneReport, PruneRow, TestExcerpt } from '../../model/prune.js';
import { compareText } from '../../model/words.js';
import { firstLineOf } from './inventory/index.js';
import { citationIn, type TestIndex } from './inventory/lookup.js';
import type { BrowserTest } from './reading.js';

/** A hash spreads the choice as chance would, and gives the same one each time. */
function lotOf({ file, test_name }: PruneRow): string {
  return createHash('sha256').update(`${file}\n${test_name}`).digest('hex');
}

function excerptOf(found: BrowserTest): TestExcerpt {
  const { file, lines, test } = found;
  const line = firstLineOf(found);
  const length = lines.lineAt(test.end - 1) - line + 1;
  return { file: file.path, line, lines: Array.from({ length }, (_, offset) => lines.textOf(line + offset)) };
}

export async function samplesOf(
  rows: readonly PruneRow[],
  count: number,
  index: TestIndex,
): Promise<PruneReport['samples']> {
  const covered = rows.filter(({ verdict }) => verdict === 'DELETE_COVERED').map((row) => ({ row, lot: lotOf(row) }));
  const samples: PruneReport['samples'] = [];
  for (const { row } of covered.toSorted((a, b) => compareText(a.lot, b.lot))) {
    if (samples.length === count) break;
    const citation = citationIn(row.existing_coverage);
    const [test] = await index.testsOf(row);
    const [cited] = citation ? await index.at(citation) : [];
    if (test && cited) samples.push({ confidence: row.confidence, test: excerptOf(test), citation: excerptOf(cited) });
  }
  return samples;
}
