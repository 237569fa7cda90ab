/** Sets what the tests run beside what they check. */
import type { MeasuredFile } from '../../../model/coverage.js';
import type { ProofCounts, ProofReport } from '../../../model/proof.js';
import { COUNT_HEADS, countCells, uncheckedOf, unreachedOf, worstFiles } from '../../proof-text.js';
import { digits, plural } from '../../terminal/text.js';
import { fileMap, FULL_HEIGHT } from '../file-map.js';
import { foldersOf } from '../folders.js';
import { markup, type Content } from '../markup.js';
import type { Section } from '../page.js';
import { figureTable } from '../parts.js';
import { meter } from './coverage.js';

type Tile = MeasuredFile & ProofCounts;

/** From left to right in a tile, by class. The first two together are what the tests run. */
const PARTS = [
  { name: 'full', label: 'Checked', countOf: ({ checked }: ProofCounts): number => checked },
  { name: 'zero', label: 'Run, and unchecked', countOf: uncheckedOf },
  { name: 'bare', label: 'Not reached', countOf: unreachedOf },
  { name: 'part', label: 'Unknown', countOf: ({ unknown }: ProofCounts): number => unknown },
];

function tileOf(file: string, counts: ProofCounts[]): Tile {
  const sum = (key: keyof ProofCounts): number => counts.reduce((total, each) => total + each[key], 0);
  const [functions, checked] = [sum('functions'), sum('checked')];
  return { file, functions, checked, run: sum('run'), unknown: sum('unknown'), total: functions, covered: checked };
}

function stripes(counts: ProofCounts): Content {
  const share = (count: number): string => `${((count * 100) / counts.functions).toFixed(2)}%`;
  let before = 0;
  return PARTS.map(({ name, countOf }) => {
    const count = countOf(counts);
    before += count;
    return (
      count > 0 &&
      markup`<g class="${name}"><rect x="${share(before - count)}" width="${share(count)}" height="100%"/></g>`
    );
  });
}

function map(files: ProofReport['files']): Content {
  return fileMap<Tile>(foldersOf(files.map((counts) => tileOf(counts.file, [counts]))), {
    name: 'Map of what is run and checked',
    description: 'Files by their functions, and how many are run and checked. The table that follows has the figures.',
    height: Math.min(FULL_HEIGHT, 100 + 20 * files.length),
    bandOf: (counts) => (uncheckedOf(counts) > 0 ? 'split with-unchecked' : 'split'),
    pool: tileOf,
    draw(counts) {
      const both = [`${digits(counts.run)} run`, `${digits(counts.checked)} checked`];
      const unknown = counts.unknown > 0 ? `, ${digits(counts.unknown)} unknown` : '';
      return {
        title: `${plural(counts.functions, 'function')}: ${both.join(', ')}${unknown}`,
        shapes: stripes(counts),
        figures: counts.unknown === counts.functions ? ['unknown'] : both,
      };
    },
    legend: Object.fromEntries(PARTS.map(({ name, label }) => [name, label])),
    caption: 'A tile is a file, sized by its functions.',
  });
}

export function proofSection(report: ProofReport): Section | null {
  const { functions, run, checked, unknown } = report.summary;
  const files = worstFiles(report);
  if (files.length === 0) return null;
  const share = (name: string, covered: number): Content => meter(name, { covered, total: functions });
  const rows = files.map((counts) => [markup`<code>${counts.file}</code>`, ...countCells(counts)]);
  return {
    id: 'map',
    title: 'Run and checked',
    lead: 'Coverage counts the functions that tests run. One is checked when a test fails once it is emptied.',
    body: markup`<div class="card coverage">
      <dl class="meters">${share('Run', run)}${share('Checked', checked)}${unknown > 0 && share('Unknown', unknown)}</dl>
      ${map(files)}
      <details class="fold"><summary>The map as a table</summary>
        <div class="wide" tabindex="0" role="group" aria-label="By file">${figureTable('By file, most unchecked first', ['File', ...COUNT_HEADS], rows)}</div>
      </details>
    </div>`,
  };
}
