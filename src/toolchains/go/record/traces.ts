/** Turns the log of one test binary into traces. */
import { join, posix, relative } from 'node:path';
import { realPathOf } from '../../../host/stat.js';
import { readLines } from '../../../host/stream.js';
import { groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import { folderOf } from '../../../model/paths.js';
import type { Project } from '../../../model/project.js';
import { DATABASE, SERVER, type Trace } from '../../../model/reach.js';
import type { TestResult } from '../../../model/results.js';
import { textOf } from '../../read.js';
import { usesIn } from './opened.js';
import type { Watched } from './probes.js';
import { OPENED_ENDING } from './runtime.js';

/** What ran for a top-level test with its subtests, or for all. */
export interface Reach {
  hits: Map<string, Set<number>>;
  isIncomplete: boolean;
  /** The ports and paths outside its process that it had a connection to. */
  servers: Set<string>;
}

/** The span of code that runs once, for whichever test comes first. */
export const SHARED = '*';

function addHits(reach: Reach, file: string, indexes: number[], { parents, spawning }: Watched): void {
  const hits = reach.hits.get(file) ?? new Set();
  reach.hits.set(file, hits);
  // A goroutine may have entered the function before the test began.
  for (let index of indexes)
    for (; !hits.has(index); index = parents[index]!) {
      hits.add(index);
      if (spawning.has(index)) reach.isIncomplete = true;
    }
}

export function reachesIn(log: string, watched: Map<string, Watched>): Map<string, Reach> {
  const reaches = new Map<string, Reach>();
  const reachOf = (name: string): Reach => {
    if (!reaches.has(name)) reaches.set(name, { hits: new Map(), isIncomplete: false, servers: new Set() });
    return reaches.get(name)!;
  };
  const running: string[] = [];
  const current = (): Reach[] => [...new Set(running.length > 0 ? running : [SHARED])].map(reachOf);
  const sharing = new Set<Reach>();
  readLines(log, (line) => {
    const [, event, word = '', file = ''] = /^(\w+) ?(\S*) ?(.*)/.exec(line) ?? [];
    const name = word.split('/')[0]!;
    if (event === 'begin') reachOf(running[running.push(name) - 1]!);
    else if (event === 'end' && running.includes(name)) running.splice(running.indexOf(name), 1);
    else if (event === 'share') for (const reach of current()) sharing.add(reach);
    else if (event === 'child') for (const reach of current()) reach.isIncomplete = true;
    else if (event === 'server') for (const reach of current()) reach.servers.add(`${SERVER}#${word}`);
    else if (event === 'hit' && watched.has(file)) {
      const indexes = word.split(',').slice(0, -1).map(Number);
      for (const reach of current()) addHits(reach, file, indexes, watched.get(file)!);
    }
  });
  for (const name of running) reachOf(name).isIncomplete = true;
  for (const { hits } of sharing)
    for (const [file, indexes] of hits) addHits(reachOf(SHARED), file, [...indexes], watched.get(file)!);
  return reaches;
}

/** Gives a function that reads a log. */
export function traceReader(
  layout: Layout,
  project: Project,
  watched: Map<string, Watched>,
  results: TestResult[],
): (log: string) => Trace[] {
  const resultsByPackage = groupBy(results, ({ suite }) => suite[0]);
  const traceOf = ({ hits, isIncomplete }: Reach): Trace => ({
    hits: new Map(
      [...hits].map(([file, indexes]) => [join(layout.root, file), [...indexes].toSorted((a, b) => a - b)]),
    ),
    ...(isIncomplete && { isIncomplete }),
  });
  return (log) => {
    const reaches = reachesIn(log, watched);
    const shared = reaches.get(SHARED);
    const loaded = [...(shared?.hits.keys() ?? [])];
    const testFile = loaded.find((file) => file.endsWith('_test.go'));
    if (!shared || !testFile) return [];
    const folder = folderOf(testFile);
    const testFiles = layout.filesIn(folder).filter((file) => file.endsWith('_test.go'));
    // A file that a tag leaves out is one edit away from being built.
    for (const linked of new Set(loaded.map(folderOf)))
      for (const file of layout.filesIn(linked))
        if (watched.has(file) && !shared.hits.has(file) && (linked === folder || !file.endsWith('_test.go')))
          shared.hits.set(file, new Set([0]));
    // An unwatched TestMain does not say what ran after the last test.
    if (testFiles.some((file) => !watched.has(file) && /^func TestMain\(/m.test(textOf(layout, file))))
      shared.isIncomplete = true;
    for (const reach of reaches.values()) reach.isIncomplete ||= shared.isIncomplete;

    const root = realPathOf(layout.root);
    const uses = usesIn(log + OPENED_ENDING, join(root, folder), SHARED);
    // Calls of a database are not seen, so once a binary has opened one, any of its tests may make them.
    const connects = ({ hits }: Reach): boolean =>
      [...hits].some(([file, own]) => [...watched.get(file)!.connecting].some((index) => own.has(index)));
    const databases = [...reaches.values()].some(connects) ? [`${DATABASE}#go`] : [];
    const filesOf = (name: string): Pick<Trace, 'reads' | 'written' | 'found'> => {
      const stores = [...databases, ...reaches.get(name)!.servers];
      const { opened = [], named = [], listed = [] } = uses.get(name) ?? {};
      const reads = opened
        .filter((file) => file.endsWith('.go'))
        .map((file) => join(layout.root, relative(root, file)));
      // The log does not tell reading from writing, and has no line for a rename.
      return { reads, found: [...named, ...listed, ...stores], written: [...named, ...stores] };
    };
    const traces = new Map([...reaches].map(([name, reach]) => [name, { ...traceOf(reach), ...filesOf(name) }]));
    const importPath = posix.join(project.name ?? '', `./${folder.slice(project.directory.length)}`).replace(/\/$/, '');
    const ofTests = (resultsByPackage.get(importPath) ?? []).flatMap(({ file, suite, name }) => {
      const trace = traces.get(suite[1] ?? name);
      return trace ? [{ ...trace, test: { file, suite, name } }] : [];
    });
    return [{ ...traces.get(SHARED)!, testFiles: testFiles.map((file) => join(layout.root, file)) }, ...ofTests];
  };
}
