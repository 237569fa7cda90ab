/** Reads from an unbroken run which tests reach which breaks. */
import { join, relative, sep } from 'node:path';
import { exists } from '../../../host/exists.js';
import { readLines } from '../../../host/stream.js';
import type { Subject, Survey, SurveyedTest } from '../../../model/breaks.js';
import { append } from '../../../model/group.js';
import { isWithin } from '../../../model/paths.js';
import type { Obstacle } from '../../adapter.js';
import { lastLines } from '../../faults.js';
import type { Bench } from '../../prover.js';
import { entryOf } from '../journal.js';
import { siteOf } from '../preload/prove/sites.cjs';
import { idOf, type Logs, readLogs } from '../recording.js';
import type { Result, Run } from './cold.js';

export const RUNNERS = ['vitest', 'jest', 'mocha', 'node:test'];
const BUILD_FOLDER = /^((?:.*?\/)??)(?:dist|build|out|output|lib|cjs|esm?|umd|\.output|\.next)\//;

export function groupOf({ file, runner }: Result): string {
  return runner.sharesModules || !file ? runner.started : file;
}

function obstacleIn({ runners, faults, results, ending }: Run): string | undefined {
  const other = runners.find(({ started }) => !RUNNERS.includes(started))?.started;
  if (other) return `Its script also starts ${other}, whose tests prove cannot run with a break on.`;
  if (runners.some(({ usesBrowser }) => usesBrowser))
    return 'Its tests run in a browser, where prove cannot turn a break on.';
  if (ending.cutShort) return 'Its unbroken run did not come to an end.';
  const [fault] = faults;
  if (fault)
    return `It fails unbroken in a copy of the project, outside any test. ${fault.name}: ${fault.message.split('\n')[0]}`;
  if (results.length > 0 || (runners.length > 0 && ending.exitCode === 0)) return undefined;
  return `Its script ran no test of Vitest, Jest, Mocha or node:test in a copy of the project:\n${lastLines(ending.tail.replaceAll(/^\s+at .*$/gm, ''))}`;
}

/** The files whose original was loaded, and those that did not run while a build without switches did. */
function unwatchedOf({ settings }: Run, { layout }: Bench, files: Set<string>, reached: Set<string>): Set<string> {
  const unwatched = new Set<string>();
  const builds = new Map<string, { home: string; isSwitched: boolean }>();
  const list = join(settings.folder, 'loaded');
  const note = (line: string): void => {
    const [path, isSwitched = false] = entryOf<[string, boolean]>(line) ?? [];
    if (!path) return;
    const isCopy = path.startsWith(settings.root + sep);
    const file = relative(isCopy ? settings.root : settings.origin!, path).replaceAll(sep, '/');
    if (!isCopy && files.has(file)) unwatched.add(file);
    const [folder, home = ''] = BUILD_FOLDER.exec(file) ?? [];
    if (folder && !(layout.has(file) && /^(?:source|test)$/.test(layout.roleOf(file))))
      builds.set(folder, { home: home.slice(0, -1), isSwitched: isSwitched || !!builds.get(folder)?.isSwitched });
  };
  if (exists(list)) readLines(list, note);
  const stale = [...builds.values()].filter(({ isSwitched }) => !isSwitched);
  for (const file of files)
    if (!reached.has(file) && stale.some(({ home }) => isWithin(home, file))) unwatched.add(file);
  return unwatched;
}

function seenOf(subjects: readonly Subject[], { returned }: Logs): Survey['seen'] {
  const types = new Map<string, string[]>();
  for (const [site, type] of returned) append(types, site, type);
  return new Map(
    subjects.map(({ id }) => {
      const own = new Set(types.get(siteOf(id)));
      const hasValue = [...own].some((type) => type !== 'undefined' && type !== 'promise');
      // A list with an item is a stand-in only for a function whose lists were all empty.
      for (const kind of ['array', 'object']) if (own.has(kind)) own.delete(`empty ${kind}`);
      return [id, hasValue ? own : own.add('nothing')];
    }),
  );
}

/** `global` ran outside any test file. */
export function surveyOf(
  run: Run,
  subjects: readonly Subject[],
  bench: Bench,
): (Survey & { global: Set<string> }) | Obstacle {
  const problem = obstacleIn(run);
  if (problem) return { problem };
  const logs = readLogs(run.settings.folder) ?? { reaches: [], returned: [] };
  const ids = new Map<string, string[]>();
  for (const { id: own, breaks, pastGuards } of subjects)
    for (const id of new Set([own, pastGuards ?? own, ...breaks.map((one) => one.id)])) append(ids, siteOf(id), id);
  const reaches = logs.reaches.map(({ spans, ...reach }) => {
    const sites = new Set(spans.flatMap(({ hits }) => hits.map(([site]) => site)));
    return { ...reach, hits: new Set([...sites].flatMap((site) => ids.get(site) ?? [])) };
  });
  const groups = new Map(run.results.map((result) => [result.test.file, groupOf(result)]));
  const shared = new Map([...groups.values()].map((group) => [group, new Set<string>()]));
  const [global, doubted] = [new Set<string>(), new Set<string>()];
  for (const { testFiles, hits, isIncomplete } of reaches.filter(({ test }) => !test)) {
    for (const id of testFiles ? [] : hits) global.add(id);
    for (const group of testFiles?.flatMap((file) => groups.get(file) ?? []) ?? shared.keys()) {
      for (const id of hits) shared.get(group)!.add(id);
      if (isIncomplete) doubted.add(group);
    }
  }
  const byTest = new Map(reaches.flatMap((reach) => (reach.test ? [[idOf(reach.test), reach] as const] : [])));
  const tests = run.results.map((result): SurveyedTest => {
    const { key, file, test } = result;
    const [group, reach] = [groupOf(result), byTest.get(idOf(test))];
    const { line, suite, name } = test;
    return {
      key,
      file,
      line,
      suite,
      name,
      group,
      hasPassed: test.status === 'passed' && test.failedAttempts === 0,
      seconds: test.duration ?? 0,
      hits: reach?.hits ?? new Set(),
      isIncomplete: !reach || reach.isIncomplete || doubted.has(group) || undefined,
    };
  });
  const all = new Set(reaches.flatMap(({ hits }) => [...hits]));
  const reached = new Set(subjects.filter(({ id }) => all.has(id)).map(({ file }) => file));
  const unwatched = unwatchedOf(run, bench, new Set(subjects.map(({ file }) => file)), reached);
  return { tests, shared, seen: seenOf(subjects, logs), unwatched, global };
}
