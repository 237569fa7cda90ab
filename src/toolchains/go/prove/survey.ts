/** Runs each package's tests unbroken, under the recorder. */
import { join } from 'node:path';
import { writeScratch } from '../../../host/scratch.js';
import type { SurveyedTest } from '../../../model/breaks.js';
import { groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import { folderOf } from '../../../model/paths.js';
import type { Obstacle } from '../../adapter.js';
import type { Bench } from '../../prover.js';
import { LOG_VARIABLE } from '../record/runtime.js';
import { type Reach, reachesIn, SHARED } from '../record/traces.js';
import type { Binary } from './build.js';
import { HITS_VARIABLE } from './runtime.js';
import type { Sources } from './sources.js';
import type { Starter } from './starts.js';

export interface Surveyed {
  binary: Binary;
  tests: SurveyedTest[];
  shared: Set<string>;
  /** The files that the binary was built from. */
  loaded: string[];
  /** What a start costs beyond its tests. */
  startSeconds: number;
  /** By a slow test and a broken file, the subtest that last noticed. It passes unbroken without the others. */
  shortcuts: Map<string, string>;
}

/** Go rounds a test's time to hundredths. */
const UNMEASURED_SECONDS = 0.005;

function placesIn(
  layout: Layout,
  { watched }: Sources,
  folder: string,
  loaded: ReadonlySet<string>,
): Map<string | undefined, { file: string; line: number }> {
  const files = layout.filesIn(folder).filter((file) => file.endsWith('_test.go') && loaded.has(file));
  return new Map(files.flatMap((file) => watched.get(file)!.regions.map(({ name, line }) => [name, { file, line }])));
}

function hitReader(sources: Sources): (reach: Reach | undefined) => Set<string> {
  const byFile = groupBy(sources.subjects, ({ file }) => file);
  const refused = sources.refused();
  return (reach) => {
    const hits = reach?.hits ?? new Map<string, Set<number>>();
    const sites = sources.sitesIn(hits);
    const ids = new Set(sites.map(({ id }) => id));
    // The recorder also sees a function that a goroutine entered before the test began.
    for (const [file, indexes] of hits) {
      const { regions } = sources.watched.get(file)!;
      const lines = new Set(
        [...indexes].flatMap((index) => (regions[index]?.kind === 'function' ? regions[index].line : [])),
      );
      for (const { id, line } of byFile.get(file) ?? []) if (lines.has(line)) ids.add(id);
    }
    // A child process tells only of sites, and the first stand-in may be one that is not compiled in.
    for (const site of sites) if (site.break?.kind === 'body') ids.add(site.subject.id);
    // A trial then says that they do not compile.
    for (const { id, subject } of refused) if (ids.has(subject.id)) ids.add(id);
    return ids;
  };
}

export async function surveyOf(
  binary: Binary,
  bench: Bench,
  sources: Sources,
  starter: Starter,
  deadline: number,
): Promise<Surveyed | Obstacle> {
  const { importPath, folder } = binary;
  const log = join(bench.launch().scratch, 'log');
  writeScratch(log, '');
  const start = await starter.start(binary, { env: { [LOG_VARIABLE]: log, [HITS_VARIABLE]: log }, deadline });
  if (start.ending)
    return { problem: `The tests of ${importPath} do not end well in a copy of the project:\n${start.tail}` };
  const reaches = reachesIn(log, sources.watched);
  const hitsOf = hitReader(sources);
  const loaded = [...(reaches.get(SHARED)?.hits.keys() ?? [])];
  const places = placesIn(bench.layout, sources, folder, new Set(loaded));
  const ran = [
    ...groupBy(
      start.results.filter(({ status }) => status !== 'skipped'),
      ({ name }) => name,
    ),
  ];
  const least = Math.min(UNMEASURED_SECONDS, start.seconds / ran.length);
  const tests = ran.map(([name, results]): SurveyedTest => ({
    key: `${importPath} ${name}`,
    ...(places.get(name) ?? { file: null, line: null }),
    suite: [],
    name,
    hasPassed: results.every(({ status }) => status === 'passed'),
    seconds: results[0]!.seconds || least,
    group: importPath,
    hits: hitsOf(reaches.get(name)),
  }));
  const measured = start.results.reduce((sum, { seconds }) => sum + seconds, 0);
  const startSeconds = Math.max(0, start.seconds - measured - least * ran.length);
  return { binary, tests, shared: hitsOf(reaches.get(SHARED)), loaded, startSeconds, shortcuts: new Map() };
}

/** The files that have no switches, that a build tag leaves out, or that ran where no break can reach. */
export function unwatchedAmong(sources: Sources, packages: readonly Surveyed[]): Set<string> {
  const loaded = new Set(packages.flatMap((one) => one.loaded));
  const linked = new Set([...loaded].map(folderOf));
  const strays = sources.sitesIn(reachesIn(sources.strayLog, sources.watched).get(SHARED)?.hits ?? new Map());
  const isMissing = (file: string): boolean =>
    !sources.watched.has(file) || (linked.has(folderOf(file)) && !loaded.has(file));
  return new Set([
    ...sources.subjects.map(({ file }) => file).filter(isMissing),
    ...strays.map(({ subject }) => subject.file),
  ]);
}
