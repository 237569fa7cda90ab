/** Ties the sites of the code that runs to the regions of the file that it was compiled from. */
import modules = require('node:module');
import path = require('node:path');
import type { Region } from '../../../../model/reach.js';
import type { Site } from './sites.cjs';

const INLINE_MAP = /\/\/# sourceMappingURL=data:application\/json;(?:charset=[\w-]+;)?base64,([\w+/=]+)/g;
const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/g;
const WORD = /[\w$]+/y;
/** A good map pairs about nine words in ten with themselves, and a wrong one hardly any. */
const [LEAST_WORDS, LEAST_ALIKE] = [8, 0.2];

function lineStarts(text: string, lineBreak: RegExp): number[] {
  return [0, ...Array.from(text.matchAll(lineBreak), (match) => match.index + match[0].length)];
}

export function regionsOf(sites: Site[], text: string): Region[] {
  const starts = lineStarts(text, /\n/g);
  const lines = new Uint32Array(text.length + 1);
  starts.forEach((start, index) => lines.fill(index + 1, start, starts[index + 1]));
  return sites.map(({ kind, name, head, start, end }) => {
    const endLine = lines[Math.max((kind === 'module' ? text.length : end) - 1, 0)]!;
    const first = lines[start]! + 1;
    const body: Region['body'] = kind === 'function' && first < endLine ? [first, endLine - 1] : undefined;
    return { kind, name, line: lines[head]!, endLine, body };
  });
}

/** For each offset, the innermost site. Compilers map what follows a site to its last character, so that is left out. */
function innermost(sites: Site[], length: number, closing: 0 | 1): Uint32Array {
  const owners = new Uint32Array(length + 1);
  sites.forEach(({ start, end }, index) => owners.fill(index, start, Math.max(end - closing, start + 1)));
  return owners;
}

/** Code as it is about to run. */
export interface Compiled {
  file: string;
  code: string;
  /** JSON, where the code has none inline. */
  sourceMap?: string;
}

/** The offsets that the code's source map pairs. None where it has no map, or one of another text. */
function* mappings(
  { file, code, sourceMap }: Compiled,
  text: string,
): Generator<[generated: number, original: number]> {
  const encoded = [...code.matchAll(INLINE_MAP)].at(-1)?.[1];
  const json = sourceMap ?? (encoded && Buffer.from(encoded, 'base64').toString());
  if (!json) return;
  const payload = JSON.parse(json) as modules.SourceMapPayload;
  const [source, ...others] = payload.sources ?? [];
  const content = payload.sourcesContent?.[0];
  const isOwn = content ? content === text : path.basename(source ?? '') === path.basename(file);
  if (!isOwn || others.length > 0) return;
  const map = new modules.SourceMap(payload);
  const [from, to] = [lineStarts(code, LINE_BREAK), lineStarts(text, LINE_BREAK)];
  let at = map.findEntry(from.length, 0);
  for (; 'generatedLine' in at; at = map.findEntry(at.generatedLine, at.generatedColumn - 1))
    yield [from[at.generatedLine]! + at.generatedColumn, to[at.originalLine]! + at.originalColumn];
}

function wordAt(text: string, offset: number): string | undefined {
  WORD.lastIndex = offset;
  return WORD.exec(text)?.[0];
}

/** Vitest's Istanbul provider applies a map twice, so that it leads to other lines. `words` are by region. */
function isTrue(words: { all: number; alike: number }[]): boolean {
  const sum = (key: 'all' | 'alike'): number => words.reduce((total, one) => total + one[key], 0);
  return (
    sum('alike') > sum('all') * LEAST_ALIKE &&
    words.slice(1).every(({ all, alike }) => all < LEAST_WORDS || alike > all * LEAST_ALIKE)
  );
}

/** Without a map, a function whose name is its alone on both sides runs as a whole, and the rest with the module. */
function marksByName(sites: Site[], originals: Site[]): number[][] {
  const [inCode, inText] = [sites, originals].map((all) => {
    const counts = new Map<string | undefined, number>();
    for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts;
  });
  const homeOf = (all: Site[], index: number): string | undefined => {
    const { name, parent } = all[index]!;
    if (name && inCode!.get(name) === 1 && inText!.get(name) === 1) return name;
    return index === 0 ? undefined : homeOf(all, parent);
  };
  const members = new Map<string | undefined, number[]>();
  for (const region of originals.keys()) {
    const home = homeOf(originals, region);
    members.set(home, [...(members.get(home) ?? []), region]);
  }
  return sites.map((_, site) => (site === 0 || homeOf(sites, site) ? members.get(homeOf(sites, site))! : []));
}

/** For each site of the code, the file's regions that have run once it has. */
export function marksOf(compiled: Compiled, sites: Site[], text: string, originals: Site[]): number[][] {
  const [inCode, inText] = [innermost(sites, compiled.code.length, 0), innermost(originals, text.length, 1)];
  const markers = originals.map((_, index) => new Set(index === 0 ? [0] : []));
  const words = originals.map(() => ({ all: 0, alike: 0 }));
  for (const [generated, original] of mappings(compiled, text)) {
    const [region = 0, word, other] = [inText[original], wordAt(text, original), wordAt(compiled.code, generated)];
    if (region) markers[region]!.add(inCode[generated] ?? 0);
    if (word && other) words[region]!.all++;
    if (word && word === other) words[region]!.alike++;
  }
  if (!isTrue(words)) return marksByName(sites, originals);
  const marks = sites.map((): number[] => []);
  originals.forEach(({ parent }, region) => {
    // A region that the map does not speak of may have run whenever the one around it has.
    if (markers[region]!.size === 0) markers[region] = markers[parent]!;
    for (const site of markers[region]!) marks[site]!.push(region);
  });
  return marks;
}
