/** Proves Go tests. One build of each package's test binary serves the survey and every trial. */
import { join, relative } from 'node:path';
import { loadWasmParser, type WasmParse } from '../../../analysis/syntax/wasm-parser.js';
import { readBinary } from '../../../host/binary.js';
import { now } from '../../../host/process.js';
import { coreCount } from '../../../host/spawn.js';
import type { TrialOutcome } from '../../../model/breaks.js';
import { groupBy } from '../../../model/group.js';
import { inParallel } from '../../../model/parallel.js';
import { pathIn } from '../../../model/paths.js';
import type { Project } from '../../../model/project.js';
import type { Bench, Prover, Session } from '../../prover.js';
import { rootOf } from '../record/overlay.js';
import { build } from './build.js';
import { Sources } from './sources.js';
import { Starter } from './starts.js';
import { subjectsOf } from './subjects.js';
import { type Surveyed, surveyOf, unwatchedAmong } from './survey.js';
import { tryOn } from './trials.js';
import { fillCache, type GoSetUp, goSetUp, LOADS_PACKAGES, MAY_RUN_GO } from './variables.js';

let loading: Promise<WasmParse> | undefined;
const parser = (): Promise<WasmParse> => (loading ??= loadWasmParser('go', readBinary));

function sessionOf(bench: Bench, project: Project, sources: Sources, setUp: GoSetUp): Session {
  const { env } = setUp;
  const starter = new Starter(bench, env);
  const packages = new Map<string, Surveyed>();
  const jobs = Number(/(?:^|\s)--?p=(\d+)/.exec(env.GOFLAGS ?? '')?.[1] ?? coreCount());
  const means = (): Parameters<typeof tryOn>[3] => ({ sources, starter, log: join(bench.launch().scratch, 'hits') });
  return {
    async survey(only, seconds) {
      const deadline = now() + seconds * 1000;
      const binaries = await build(bench, project, sources, only, seconds);
      if ('problem' in binaries) return binaries;
      const loadsPackages = sources.mentions(LOADS_PACKAGES);
      if (loadsPackages || sources.mentions(MAY_RUN_GO)) await fillCache(bench, setUp, loadsPackages, seconds);
      const sorted = binaries.toSorted((a, b) => (a.importPath < b.importPath ? -1 : 1));
      for (const one of await inParallel(sorted, jobs, (binary) =>
        surveyOf(binary, bench, sources, starter, deadline),
      )) {
        if ('problem' in one) return one;
        packages.set(one.binary.importPath, one);
      }
      const all = [...packages.values()];
      return {
        tests: all.flatMap(({ tests }) => tests),
        shared: new Map([...packages].map(([group, { shared }]) => [group, shared])),
        seen: sources.seen,
        unwatched: unwatchedAmong(sources, all),
      };
    },
    jobs: () => jobs,
    async open(group) {
      const own = means();
      const surveyed = packages.get(group)!;
      // The engine's limit is for the tests, and each trial has a few starts.
      const limitOf = (seconds: number): number => seconds + 10 * surveyed.startSeconds;
      return {
        keepsState: false,
        try: (trial, seconds) => tryOn(surveyed, trial, limitOf(seconds), own),
        async close() {},
      };
    },
    async confirm(breaks, all, seconds) {
      const outcomes = await inParallel([...groupBy(all, ({ group }) => group)], jobs, ([group, tests]) =>
        tryOn(packages.get(group)!, { breaks, tests, runsFirst: tests.length }, seconds, means()),
      );
      const cut: Partial<TrialOutcome> = outcomes.find(({ ending }) => ending) ?? {};
      return {
        ...cut,
        failed: outcomes.flatMap(({ failed }) => failed),
        passed: outcomes.flatMap(({ passed }) => passed),
        hit: [...new Set(outcomes.flatMap(({ hit }) => hit))],
      };
    },
    close: () => starter.close(),
  };
}

export const PROVER: Prover = {
  reads: (file) => file.endsWith('.go') && !file.endsWith('_test.go'),
  async subjectsIn(file, text) {
    const root = rootOf(await parser(), text);
    return root && subjectsOf(file, root).map(({ subject }) => subject);
  },
  async open(subjects, bench) {
    const { layout } = bench;
    const directory = relative(layout.root, bench.launch().directory).replaceAll('\\', '/');
    const project = layout.projectOf(pathIn(directory, 'any.go'));
    if (!project) return { problem: 'It has no go.mod.' };
    const sources = new Sources(subjects, bench, project, await parser());
    return sessionOf(bench, project, sources, await goSetUp(bench));
  },
};
