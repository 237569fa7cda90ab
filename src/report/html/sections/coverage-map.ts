import { addUp, type Count, type MeasuredFile } from '../../../model/coverage.js';
import { percent } from '../../measure-text.js';
import { digits, plural } from '../../terminal/text.js';
import { fileMap, FULL_HEIGHT } from '../file-map.js';
import { foldersOf } from '../folders.js';
import { markup, type Content } from '../markup.js';
import { figureTable } from '../parts.js';

const BANDS = { zero: '0%', thin: 'Under 50%', part: '50% to 80%', full: '80% and over' };

function bandOf({ covered, total }: Count): keyof typeof BANDS {
  if (covered === 0) return 'zero';
  if (covered * 2 < total) return 'thin';
  return covered * 5 < total * 4 ? 'part' : 'full';
}

/** A treemap of files by size and coverage, and the same by folder as a table. `unit` is what the counts count. */
export function coverageMap(files: MeasuredFile[], unit: string): Content {
  const folders = foldersOf(files);
  if (folders.length === 0) return null;
  const map = fileMap(folders, {
    name: 'Coverage map',
    description: 'Files by size and coverage. The table that follows has the figures by folder.',
    height: FULL_HEIGHT,
    bandOf,
    pool: (file, pooled) => ({ file, ...addUp(pooled) }),
    draw: (file) => ({
      title: `${percent(file)} of ${plural(file.total, unit)}`,
      shapes: null,
      figures: [percent(file)],
    }),
    legend: BANDS,
    caption: `A tile is a file, sized by its ${unit}s.`,
  });
  const rows = folders.map((each) => [
    markup`<code>${each.name}</code>`,
    digits(each.files.length),
    digits(each.total),
    percent(each),
  ]);
  return markup`${map}
  <details class="fold"><summary>The map as a table</summary>
    ${figureTable('Coverage by folder', ['Folder', 'Files', 'Size', 'Covered'], rows)}
  </details>`;
}
