import { addUp, type Count, type MeasuredFile } from '../../../model/coverage.js';
import { percent } from '../../measure-text.js';
import { groupBy } from '../../../model/group.js';
import { digits, plural } from '../../terminal/text.js';
import { foldersOf, type Folder } from '../folders.js';
import { markup, type Content, type Markup } from '../markup.js';
import { figureTable } from '../parts.js';
import { tile, type Box } from '../treemap.js';

/** In pixels on a wide screen. The width stretches; the height and the type do not. */
const MAP: Box = { x: 0, y: 0, width: 1080, height: 400 };
const HEADING_HEIGHT = 22;
const FOLDER_GAP = 3;
const CHARACTER_WIDTH = 6.6;
/** Files with a smaller tile are pooled, which bounds the number of tiles. */
const MIN_TILE_AREA = 200;

const BANDS = { zero: '0%', thin: 'Under 50%', part: '50% to 80%', full: '80% and over' };

function bandOf({ covered, total }: Count): keyof typeof BANDS {
  if (covered === 0) return 'zero';
  if (covered * 2 < total) return 'thin';
  return covered * 5 < total * 4 ? 'part' : 'full';
}

/** A nested picture, which clips what is drawn in it. */
function frame({ x, y, width, height }: Box, className: string, content: Content): Markup {
  const across = (pixels: number): string => `${((pixels * 100) / MAP.width).toFixed(2)}%`;
  return markup`<svg class="${className}" x="${across(x)}" y="${y.toFixed(1)}" width="${across(width)}" height="${height.toFixed(1)}">${content}</svg>`;
}

/** Pools by band, so that small uncovered files do not vanish in an average. */
function tilesOf({ name, files, total }: Folder, box: Box): MeasuredFile[] {
  const least = (MIN_TILE_AREA * total) / (box.width * box.height);
  const small = files.filter((file) => file.total < least);
  const pools = [...groupBy(small, bandOf).values()].flatMap((pool) =>
    pool.length === 1
      ? pool
      : [{ file: `${name}${name.endsWith('/') ? '' : '/'}${plural(pool.length, 'small file')}`, ...addUp(pool) }],
  );
  return [...files.filter((file) => file.total >= least), ...pools];
}

function fileTile(file: MeasuredFile, box: Box, unit: string): Markup {
  const room = Math.floor((box.width - 10) / CHARACTER_WIDTH);
  const name = Array.from(file.file.split('/').at(-1) ?? '');
  const label = name.length > room ? [...name.slice(0, room - 1), '…'] : name;
  return frame(box, bandOf(file), [
    markup`<title>${file.file}: ${percent(file)} of ${plural(file.total, unit)}</title><rect width="100%" height="100%"/>`,
    room >= 8 &&
      box.height >= 38 &&
      markup`<text x="6" y="16">${label.join('')}</text><text class="figure" x="6" y="31">${percent(file)}</text>`,
  ]);
}

/** Drops leading folders until the path fits, or only the last is left. */
function shortened(path: string, room: number): string {
  const rest = /^(?:…\/)?[^…/][^/]*\/(.+)$/.exec(path)?.[1];
  return path.length > room && rest ? shortened(`…/${rest}`, room) : path;
}

function folderTiles(folder: Folder, box: Box, unit: string): Content {
  const hasHeading = box.height > HEADING_HEIGHT * 2 && box.width > 60;
  const top = hasHeading ? HEADING_HEIGHT : 0;
  const gap = Math.min(FOLDER_GAP, box.width / 4, box.height / 4);
  const inner = {
    x: box.x + gap,
    y: box.y + top + gap,
    width: box.width - 2 * gap,
    height: box.height - top - 2 * gap,
  };
  const room = Math.floor(inner.width / CHARACTER_WIDTH);
  const name = shortened(folder.name, room);
  return [
    hasHeading &&
      frame({ ...inner, y: inner.y - top, height: top }, 'folder', markup`<text x="1" y="16">${name}</text>`),
    tile(tilesOf(folder, inner), inner).map(([file, place]) => fileTile(file, place, unit)),
  ];
}

/** Stripes tell the two worst bands apart without colour. */
const PATTERNS = markup`<defs>
  <pattern id="zero" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="6" height="6"/><path d="M3 0V6M0 3H6"/></pattern>
  <pattern id="thin" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="7" height="7"/><path d="M3 0V7"/></pattern>
  <pattern id="part" width="7" height="7" patternUnits="userSpaceOnUse"><rect width="7" height="7"/><circle cx="3" cy="3" r=".7"/></pattern>
</defs>`;

/** A treemap of files by size and coverage, and the same by folder as a table. `unit` is what the counts count. */
export function coverageMap(files: MeasuredFile[], unit: string): Content {
  const folders = foldersOf(files);
  if (folders.length === 0) return null;
  const legend = Object.entries(BANDS).map(
    ([band, label]) =>
      markup`<span><svg class="${band}" width="16" height="16" aria-hidden="true"><rect width="16" height="16" rx="3"/></svg>${label}</span>`,
  );
  const rows = folders.map((each) => [
    markup`<code>${each.name}</code>`,
    digits(each.files.length),
    digits(each.total),
    percent(each),
  ]);
  return markup`<figure class="map">
    <div tabindex="0" role="group" aria-label="Coverage map"><svg width="100%" height="${MAP.height}" role="img" aria-label="Files by size and coverage. The table that follows has the figures by folder.">
      ${PATTERNS}${tile(folders, MAP).map(([folder, box]) => folderTiles(folder, box, unit))}
    </svg></div>
    <figcaption>${legend}<span>A tile is a file, sized by its ${unit}s.</span></figcaption>
  </figure>
  <details class="fold"><summary>The map as a table</summary>
    ${figureTable('Coverage by folder', ['Folder', 'Files', 'Size', 'Covered'], rows)}
  </details>`;
}
