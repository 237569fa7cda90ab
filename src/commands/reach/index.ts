/** Which tests reach a file or a function, from the record. */
import { resolve } from 'node:path';
import { openCachedWorkspace } from '../../analysis/workspace/index.js';
import { listIn } from '../../analysis/workspace/list.js';
import { readRecord } from '../../evidence/record/index.js';
import { dependence } from '../../evidence/record/part.js';
import { exists } from '../../host/exists.js';
import { locate } from '../../host/root.js';
import { InputError } from '../../model/errors.js';
import type { Hits, Region, TestRecord } from '../../model/reach.js';
import type { ReachingTest, ReachReport } from '../../model/reach-report.js';
import { plural } from '../../model/words.js';

const NAMED_FUNCTIONS = 20;
const REMEDY = '`testworth run --record`';
const ORDER: ReachingTest['via'][] = ['test', 'set-up', 'unknown'];

export interface ReachOptions {
  /** A source file, relative to `cwd`. */
  path: string;
  /** A function in it, with or without its class. */
  function?: string;
  /** By default, the git top level of the file. */
  root?: string;
  /** By default, the process's. */
  cwd?: string;
  /** A config file to use instead of the root's. */
  config?: string;
  /** With false, the user's cache folder is not used. */
  cache?: boolean;
}

function indexesOf(regions: readonly Region[], name: string, file: string): Set<number> {
  const functions = [...regions.entries()].filter(([, region]) => region.kind === 'function' && region.name);
  const found = functions.filter(([, region]) => region.name === name || region.name!.endsWith(`.${name}`));
  if (found.length > 0) return new Set(found.map(([index]) => index));
  const names = [...new Set(functions.map(([, region]) => region.name))];
  const rest = names.length > NAMED_FUNCTIONS ? ` and ${names.length - NAMED_FUNCTIONS} more` : '';
  throw new InputError(
    `${file} has no function "${name}". It has ${names.slice(0, NAMED_FUNCTIONS).join(', ') || 'none'}${rest}.`,
  );
}

function whyUnknown(record: TestRecord | undefined, file: string): string | undefined {
  if (!record) return `There is no record. ${REMEDY} makes one.`;
  if (!record.regionsOf(file)) return `${file} was not watched when the record was made.`;
  return record.isCurrent(file) ? undefined : `${file} has changed since it was recorded. ${REMEDY} renews the record.`;
}

/** Runs nothing. */
export async function reach(options: ReachOptions): Promise<ReachReport> {
  const cwd = resolve(options.cwd ?? '.');
  if (typeof options.path !== 'string' || !exists(resolve(cwd, options.path))) {
    throw new InputError(`There is no file ${options.path}.`);
  }
  const { root, scope } = locate([options.path], { cwd, root: options.root });
  const [file = '.'] = scope;
  const warnings: string[] = [];
  const record = readRecord(root, warnings);
  const reason = whyUnknown(record, file);
  const report = { schemaVersion: 1, file, function: options.function ?? null, warnings } as const;
  if (!record || reason) return { ...report, status: 'unknown', reason: reason!, tests: [] };

  const wanted =
    options.function === undefined ? undefined : indexesOf(record.regionsOf(file)!, options.function, file);
  const isReached = (hits: Hits): boolean => hits.get(file)?.some((index) => wanted?.has(index) ?? true) ?? false;
  const shared = record.shared.filter((one) => isReached(one.hits()));
  const restsOnIt = dependence(shared);
  const config = options.config && resolve(cwd, options.config);
  const listed = (await listIn(await openCachedWorkspace({ root, cwd: root, config, cache: options.cache }))).tests;
  const declared = new Map(listed.map((test) => [test.id, test]));
  const tests = record.tests.flatMap(({ id, suiteName, outcome, duration, ...recorded }): ReachingTest[] => {
    const test = declared.get(id);
    if (!test || outcome === 'skipped') return [];
    const hits = record.isCurrent(test.file) ? recorded.hits() : undefined;
    const via = hits && isReached(hits) ? 'test' : restsOnIt(suiteName, test.file) ? 'set-up' : hits ? null : 'unknown';
    const { line, name, suite } = test;
    return via ? [{ id, file: test.file, line, name, suite, suiteName, outcome, duration, via }] : [];
  });
  const ids = new Set(record.tests.map(({ id }) => id));
  const unrecorded = listed.filter(({ id, status }) => status === 'active' && !ids.has(id)).length;
  if (unrecorded > 0) warnings.push(`The record lacks ${plural(unrecorded, 'live test')}, whose reach is unknown.`);
  const sorted = tests.toSorted((a, b) => ORDER.indexOf(a.via) - ORDER.indexOf(b.via) || a.duration - b.duration);
  if (shared.length > 0 || sorted.some(({ via }) => via === 'test')) {
    return { ...report, status: 'reached', reason: null, tests: sorted };
  }
  if (tests.length + unrecorded === 0) return { ...report, status: 'not-reached', reason: null, tests: [] };
  const doubt = `No test is known to reach it, and the reach of ${plural(tests.length + unrecorded, 'test')} is unknown.`;
  return { ...report, status: 'unknown', reason: doubt, tests: sorted };
}
