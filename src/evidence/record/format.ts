/** A part as bytes: a line with the version and a checksum, a line of JSON, and the blocks that it points into. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { hashOf } from '../../host/cache.js';
import type { Hits } from '../../model/reach.js';
import type { Outcome } from '../../model/results.js';
import type { Handover, KeptFile, Outline, Part } from './part.js';

const VERSION = 2;
const HEAD = /^testworth-record (\d+) (\S*)/;

/** The number of a block; null where there is none. */
type Block = number | null;

interface Index {
  time: number;
  files: [path: string, hash: string, stamp: string, outline: Block][];
  suites: [name: string, watched: number[]][];
  tests: [
    id: string,
    file: string,
    suite: string,
    outcome: Outcome,
    duration: number,
    passes: number,
    failures: number,
    time: number,
    hits: Block,
  ][];
  shared: [suite: string, testFiles: readonly string[] | null, hits: number][];
  handovers: Handover[];
  /** Where each block ends. */
  ends: number[];
}

/** For each file its number, how many regions, and the steps between them, as LEB128. */
function packHits(hits: Hits, numbers: ReadonlyMap<string, number>): Buffer {
  let [most, at] = [0, 0];
  for (const regions of hits.values()) most += 5 * (regions.length + 2);
  const bytes = Buffer.allocUnsafe(most);
  const put = (value: number): void => {
    for (; value > 127; value >>>= 7) bytes[at++] = (value & 127) | 128;
    bytes[at++] = value;
  };
  for (const [file, regions] of hits) {
    put(numbers.get(file)!);
    put(regions.length);
    let last = 0;
    const isSorted = regions.every((region, index) => index === 0 || regions[index - 1]! <= region);
    for (const region of isSorted ? regions : regions.toSorted((a, b) => a - b)) {
      put(region - last);
      last = region;
    }
  }
  return Buffer.from(bytes.subarray(0, at));
}

/** With `wanted`, only the hits in those files. */
function unpackHits(bytes: Buffer, files: Index['files'], wanted?: ReadonlySet<string>): Hits {
  let at = 0;
  const take = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = bytes[at++]!;
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  };
  const hits: Hits = new Map();
  while (at < bytes.length) {
    const [path] = files[take()]!;
    let left = take();
    if (wanted && !wanted.has(path)) {
      while (left > 0) if (bytes[at++]! < 128) left--;
      continue;
    }
    const regions: number[] = [];
    hits.set(path, regions);
    for (let last = 0; left > 0; left--) regions.push((last += take()));
  }
  return hits;
}

/** Stored hits know where they lie. Most are written again unchanged, and need not be unpacked for that. */
interface StoredHits {
  (): Hits | undefined;
  source?: { block(number: number): Buffer; files: Index['files'] };
  number?: number;
}

/** Whether these are stored hits that speak of none of the files. */
export function avoids({ source, number }: StoredHits, paths: ReadonlySet<string>): boolean {
  return source !== undefined && unpackHits(source.block(number!), source.files, paths).size === 0;
}

/** The block that each outline was read from. Most are written again unchanged, and need not be opened for that. */
const outlineBlocks = new WeakMap<() => Outline, () => Buffer>();

function packOutline(outline: () => Outline): Buffer {
  // The copy lets go of zlib's larger buffer.
  return outlineBlocks.get(outline)?.() ?? Buffer.from(deflateRawSync(JSON.stringify(outline()), { level: 1 }));
}

function outlineIn(block: () => Buffer): () => Outline {
  let known: Outline | undefined;
  const outline = (): Outline => (known ??= JSON.parse(inflateRawSync(block()).toString()) as Outline);
  outlineBlocks.set(outline, block);
  return outline;
}

export function encode(part: Part): Buffer {
  const blocks: Buffer[] = [];
  const ends: number[] = [];
  const add = (block: Buffer): number => {
    ends.push((ends.at(-1) ?? 0) + block.length);
    return blocks.push(block) - 1;
  };
  const numbers = new Map([...part.files.keys()].map((path, number) => [path, number]));
  const isNumberedAlike = new Map<Index['files'], boolean>();
  const addHits = (hits: StoredHits): Block => {
    const { source, number } = hits;
    if (source && !isNumberedAlike.has(source.files))
      isNumberedAlike.set(
        source.files,
        source.files.every(([path], at) => numbers.get(path) === at),
      );
    if (source && isNumberedAlike.get(source.files)) return add(source.block(number!));
    const own = hits();
    return own ? add(packHits(own, numbers)) : null;
  };
  const index: Index = {
    time: part.time,
    files: [...part.files].map(([path, { hash, stamp, outline }]) => [
      path,
      hash,
      stamp,
      outline ? add(packOutline(outline)) : null,
    ]),
    suites: [...part.watched].map(([name, files]) => [name, [...files].map((file) => numbers.get(file)!)]),
    tests: part.tests.map((test) => {
      const { id, file, suiteName, outcome, duration, passes, failures, time } = test;
      return [id, file, suiteName, outcome, duration, passes, failures, time, addHits(test.hits)];
    }),
    shared: part.shared.map((one) => [one.suiteName, one.testFiles ?? null, addHits(one.hits)!]),
    handovers: part.handovers,
    ends,
  };
  // The checksum has a fixed length, so it is filled in without another copy of the whole.
  const headOf = (body: Buffer): Buffer => Buffer.from(`testworth-record ${VERSION} ${hashOf(body)}\n`);
  const blank = headOf(Buffer.alloc(0));
  const bytes = Buffer.concat([blank, Buffer.from(`${JSON.stringify(index)}\n`), ...blocks]);
  headOf(bytes.subarray(blank.length)).copy(bytes);
  return bytes;
}

/** Blocks are read only when they are asked for. */
export function decode(bytes: Buffer): Part | 'damaged' | 'newer' {
  const [, version, checksum] = HEAD.exec(bytes.toString('latin1', 0, 200)) ?? [];
  if (Number(version) > VERSION) return 'newer';
  const body = bytes.subarray(bytes.indexOf('\n') + 1);
  if (Number(version) !== VERSION || checksum !== hashOf(body)) return 'damaged';
  const start = body.indexOf('\n') + 1;
  const { time, files, suites, tests, shared, handovers, ends } = JSON.parse(body.toString('utf8', 0, start)) as Index;
  const block = (number: number): Buffer => body.subarray(start + (ends[number - 1] ?? 0), start + ends[number]!);
  const source = { block, files };
  const hitsIn = (number: number): (() => Hits) =>
    Object.assign(() => unpackHits(block(number), files), { source, number });
  const fileOf = ([path, hash, stamp, number]: Index['files'][number]): [string, KeptFile] => [
    path,
    number === null ? { hash, stamp } : { hash, stamp, outline: outlineIn(() => block(number)) },
  ];
  return {
    time,
    files: new Map(files.map(fileOf)),
    watched: new Map(suites.map(([name, numbers]) => [name, new Set(numbers.map((number) => files[number]![0]))])),
    tests: tests.map(([id, file, suiteName, outcome, duration, passes, failures, ranAt, number]) => ({
      id,
      file,
      suiteName,
      outcome,
      duration,
      passes,
      failures,
      time: ranAt,
      hits: number === null ? (): undefined => undefined : hitsIn(number),
    })),
    shared: shared.map(([suiteName, testFiles, number]) => ({
      suiteName,
      testFiles: testFiles ?? undefined,
      hits: hitsIn(number),
    })),
    handovers,
  };
}
