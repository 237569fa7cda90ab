/** Surefire's and Failsafe's lists of tests. A list replaces the POM's own includes, where a file would add to them. */
import type { Layout } from '../../../model/layout.js';
import type { SelectedTest } from '../../adapter.js';
import { stemOf } from '../classes.js';
import { type Placed, place } from '../modules.js';
import { patternsOf, runnablesOf, type Target } from '../select.js';
import { isFailsafe } from './collect.js';

export interface TestList {
  plugin: 'surefire' | 'failsafe';
  /** The property that takes `patterns`. */
  property: string;
  patterns: string;
  /** Without it, a module that has none of the tests fails the build. */
  flag: string;
}

/** One argument has room for 128 kB on Linux, and a command line for 8 kB on Windows. */
const LONGEST_LIST = process.platform === 'win32' ? 3500 : 60_000;

export function runsInFailsafe({ file, module }: Placed<{ file: string }>): boolean {
  return isFailsafe(module.plugins, stemOf(file.file));
}

function patternsFor(targets: readonly Target[]): string {
  const patterns = targets.flatMap(patternsOf).map(([type, method]) => {
    const path = type.replaceAll('.', '/');
    // A name in backticks may hold the list's own punctuation.
    return method === undefined ? path : `${path}#${method.replace(/[^\w$[*]+/g, '*')}`;
  });
  // An empty list would run everything.
  return [...new Set(patterns)].join(',') || 'NoTestInThisTier';
}

/** The goal that runs these members, and a list for each plugin that it starts. */
export function listsFor<Member extends Placed<{ file: string }>>(
  members: readonly Member[],
  targetsOf: (member: Member) => Target[],
): { goal: string; lists: TestList[] } {
  const listOf = (plugin: TestList['plugin'], property: string): TestList => ({
    plugin,
    property,
    patterns: patternsFor(members.filter((one) => runsInFailsafe(one) === (plugin === 'failsafe')).flatMap(targetsOf)),
    flag: `-D${plugin}.failIfNoSpecifiedTests=false`,
  });
  const surefire = listOf('surefire', 'test');
  if (!members.some(runsInFailsafe)) return { goal: 'test', lists: [surefire] };
  return { goal: 'verify', lists: [surefire, listOf('failsafe', 'it.test')] };
}

/** The goal and the flags that run these tests alone. */
export function selecting(layout: Layout, tests: readonly SelectedTest[]): { goal: string; flags: string[] } {
  const runnables = runnablesOf(layout, tests);
  const placed = new Map(place(layout, runnables.flat(), 'maven').map((member) => [member.file, member]));
  const members = runnables.flatMap((ofTest) => {
    const own = ofTest.map((runnable) => placed.get(runnable)!);
    // A unit test does not start Failsafe's set-up because an integration test inherits it.
    return own.every(runsInFailsafe) ? own : own.filter((member) => !runsInFailsafe(member));
  });
  const byMethod = listsFor(members, ({ file }) => [file]);
  const byClass = listsFor(members, ({ file: { type } }) => [{ type }]);
  // Once a list names a method, Surefire drops each test whose own class is not in it.
  const choices = members.some(({ file }) => file.inheritsNested) ? [byClass] : [byMethod, byClass];
  const { lists = [] } =
    choices.find((one) => one.lists.every(({ patterns }) => patterns.length <= LONGEST_LIST)) ?? {};
  // Java reads its arguments in the locale's encoding, which may be ASCII.
  const flags = lists.flatMap(({ flag, property, patterns }) => [
    flag,
    `-D${property}=${patterns.replace(/[^!-~]+/g, '*')}`,
  ]);
  // Surefire 2 has a second switch for a module without tests.
  return { goal: byClass.goal, flags: ['-DfailIfNoTests=false', ...flags] };
}
