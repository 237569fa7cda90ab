/** A treemap of files in their folders. What a tile looks like is up to the section. */
import type { MeasuredFile } from '../../model/coverage.js';
import { groupBy } from '../../model/group.js';
import { plural } from '../terminal/text.js';
import type { Folder } from './folders.js';
import { markup, type Content, type Markup } from './markup.js';
import { tile, type Box } from './treemap.js';

/** In pixels on a wide screen. The width stretches; the height and the type do not. */
const WIDTH = 1080;
export const FULL_HEIGHT = 400;
const HEADING_HEIGHT = 22;
const FOLDER_GAP = 3;
const CHARACTER_WIDTH = 6.6;
const BOLD_WIDTH = 1.2;
const LINE_HEIGHT = 15;
/** Files with a smaller tile are pooled, which bounds the number of tiles. */
const MIN_TILE_AREA = 200;

export interface MapStyle<File> {
  name: string;
  /** For a screen reader. */
  description: string;
  height: number;
  /** Only files of one band are pooled, so that small bad ones do not vanish in an average. It is a tile's class too. */
  bandOf(file: File): string;
  pool(name: string, files: File[]): File;
  /** `figures` are lines under its name. A tile shows all of them, or none. */
  draw(file: File): { title: string; shapes: Content; figures: string[] };
  /** The label of each class. */
  legend: Record<string, string>;
  caption: string;
}

/** Stripes tell the two worst bands apart without colour. */
const PATTERNS = markup`<defs>
  <pattern id="zero" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="6" height="6"/><path d="M3 0V6M0 3H6"/></pattern>
  <pattern id="thin" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="7" height="7"/><path d="M3 0V7"/></pattern>
  <pattern id="part" width="7" height="7" patternUnits="userSpaceOnUse"><rect width="7" height="7"/><circle cx="3" cy="3" r=".7"/></pattern>
</defs>`;

/** A nested picture, which clips what is drawn in it. */
function frame({ x, y, width, height }: Box, className: string, content: Content): Markup {
  const across = (pixels: number): string => `${((pixels * 100) / WIDTH).toFixed(2)}%`;
  return markup`<svg class="${className}" x="${across(x)}" y="${y.toFixed(1)}" width="${across(width)}" height="${height.toFixed(1)}">${content}</svg>`;
}

function tilesOf<File extends MeasuredFile>(folder: Folder<File>, box: Box, style: MapStyle<File>): File[] {
  const { name, files, total } = folder;
  const least = (MIN_TILE_AREA * total) / (box.width * box.height);
  const small = files.filter((file) => file.total < least);
  const pools = [...groupBy(small, style.bandOf).values()].flatMap((pool) =>
    pool.length === 1
      ? pool
      : [style.pool(`${name}${name.endsWith('/') ? '' : '/'}${plural(pool.length, 'small file')}`, pool)],
  );
  return [...files.filter((file) => file.total >= least), ...pools];
}

function fileTile<File extends MeasuredFile>(file: File, box: Box, style: MapStyle<File>): Markup {
  const room = Math.floor((box.width - 10) / CHARACTER_WIDTH);
  const name = Array.from(file.file.split('/').at(-1) ?? '');
  const label = name.length > room ? [...name.slice(0, room - 1), '…'] : name;
  const { title, shapes, figures } = style.draw(file);
  const holds = (lines: number): boolean => box.height >= 8 + lines * LINE_HEIGHT;
  // Bold type is wider, and a narrow screen shrinks the tile.
  const fits = holds(1 + figures.length) && figures.every((text) => text.length * BOLD_WIDTH <= room);
  const figure = (text: string, index: number): Markup =>
    markup`<text class="figure" x="6" y="${16 + (index + 1) * LINE_HEIGHT}">${text}</text>`;
  return frame(box, style.bandOf(file), [
    markup`<title>${file.file}: ${title}</title>${shapes}<rect width="100%" height="100%"/>`,
    room >= 8 && holds(2) && markup`<text x="6" y="16">${label.join('')}</text>${fits && figures.map(figure)}`,
  ]);
}

/** Drops leading folders until the path fits, or only the last is left. */
function shortened(path: string, room: number): string {
  const rest = /^(?:…\/)?[^…/][^/]*\/(.+)$/.exec(path)?.[1];
  return path.length > room && rest ? shortened(`…/${rest}`, room) : path;
}

function folderTiles<File extends MeasuredFile>(folder: Folder<File>, box: Box, style: MapStyle<File>): Content {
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
    tile(tilesOf(folder, inner, style), inner).map(([file, place]) => fileTile(file, place, style)),
  ];
}

export function fileMap<File extends MeasuredFile>(folders: Folder<File>[], style: MapStyle<File>): Markup {
  const { name, description, height, caption } = style;
  const legend = Object.entries(style.legend).map(
    ([band, label]) =>
      markup`<span><svg class="${band}" width="16" height="16" aria-hidden="true"><rect width="16" height="16" rx="3"/></svg>${label}</span>`,
  );
  const tiles = tile(folders, { x: 0, y: 0, width: WIDTH, height }).map(([each, box]) => folderTiles(each, box, style));
  return markup`<figure class="map">
    <div tabindex="0" role="group" aria-label="${name}"><svg width="100%" height="${height}" role="img" aria-label="${description}">
      ${PATTERNS}${tiles}
    </svg></div>
    <figcaption>${legend}<span>${caption}</span><span class="narrow">Scroll the map sideways for the rest.</span></figcaption>
  </figure>`;
}
