/** Joins tests that are functions or methods, which a runner names by package, module and class. */
import type { ListedTest } from '../../../model/reports.js';
import type { TestResult } from '../../../model/results.js';
import { groupBy } from '../../../model/group.js';
import { best, sharedEnd } from './best.js';

interface Entry {
  test: ListedTest;
  /** The name that its runner gives it. */
  name: string;
  /** Its classes or modules within the file. */
  owners: string[];
  /** Its file as a part of a qualified name. */
  path: string[];
}

/** One way to read a result: a function, and the names around it. */
interface Reading {
  name: string;
  around: string[];
}

const BASE_CLASS = /Base|Abstract|Mixin|Common|Contract|Shared|Cases?$/;
const INHERITING = new Set(['python', 'java', 'kotlin', 'csharp', 'swift', 'ruby']);

const END_LENGTHS = [2, 1];

function endOf({ name, around }: Reading, length: number): string {
  return [...around.slice(-length), name].join('\0');
}

function namesIn(text: string): string[] {
  const bare = text.replace(/[(<[`].*/s, '').replace(/\.(?:py|rs|rb)$/, '');
  return bare
    .replaceAll('-', '_')
    .split(/[./\\:$+]+/)
    .filter(Boolean);
}

function entryOf(test: ListedTest): Entry {
  const { language, name, file, suite } = test;
  const path = file
    .replace(/\.\w+$/, '')
    .replaceAll('-', '_')
    .split(/[./]/);
  // Elsewhere the folder alone is the package.
  const isModule =
    language === 'python' || language === 'ruby' || (language === 'rust' && !/^(?:lib|main|mod)$/.test(path.at(-1)!));
  const isDeclarative = language === 'ruby' && !name.startsWith('test_');
  return {
    test,
    name: isDeclarative ? `test_${name.replaceAll(/\s+/g, '_')}` : name,
    // Go's runner never names the type of a suite.
    owners: language === 'go' ? [] : suite.flatMap(namesIn),
    path: isModule ? path : path.slice(0, -1),
  };
}

/** The most exact first. The last ones take the result for a case, a subtest or a display name inside a function. */
function readingsOf({ name, suite }: TestResult): Reading[] {
  const around = suite.flatMap(namesIn);
  const own = namesIn(name.replace(/^-\[(\S+) (\w+)\]$/, '$1.$2'));
  const spellings = new Set([name, name.replace(/\[.*/s, ''), name.replace(/\([^()]*\)(?:\[.*)?$/s, '')]);
  const chain = [...around, ...own];
  return [
    ...[...spellings].map((spelling) => ({ name: spelling, around })),
    ...chain.map((each, index) => ({ name: each, around: chain.slice(0, index) })).toReversed(),
  ];
}

/** How well the place of a test agrees with the names around a result. Undefined where they contradict it. */
function agreement({ test, owners, path }: Entry, around: string[]): number | undefined {
  if (sharedEnd(owners, around) < owners.length) return undefined;
  const outer = around.slice(0, around.length - owners.length);
  const shared = sharedEnd(path, outer);
  if (test.language === 'python' && outer.length > 0 && shared < Math.min(path.length, outer.length, 2))
    return undefined;
  if (owners.length === 0 && INHERITING.has(test.language) && test.language !== 'python' && outer.length > 1)
    return undefined;
  // A module's root package has no folder to agree with, so it wins over a folder that is not named.
  const strange = test.language === 'go' ? (path.length - shared) / 100 : 0;
  return (owners.length + shared) * 100 + new Set(path.filter((part) => outer.includes(part))).size - strange;
}

export class Functions {
  private readonly byName: Map<string, Entry[]>;
  /** By the name with the one or two before it, since a name such as `works` can be in every file. */
  private readonly byEnd: Map<string, Entry[]>[];

  constructor(tests: ListedTest[]) {
    const entries = tests.map(entryOf);
    this.byName = groupBy(entries, ({ name }) => name);
    this.byEnd = END_LENGTHS.map((length) =>
      groupBy(entries, ({ name, owners, path }) => endOf({ name, around: [...path, ...owners] }, length)),
    );
  }

  /** `files` are those that the result's own path can mean. */
  find(result: TestResult, files: string[]): ListedTest | undefined {
    const readings = readingsOf(result).filter(({ name }) => this.byName.has(name));
    for (const reading of readings) {
      const found = this.declared(reading, result, files);
      if (found.length === 0) continue;
      const placed = (entry: Entry): number => (files.includes(entry.test.file) ? 0.5 : 0);
      return best(found, (entry) => agreement(entry, reading.around)! + placed(entry))?.test;
    }
    return readings[0] && this.inherited(readings[0], result);
  }

  private declared({ name, around }: Reading, result: TestResult, files: string[]): Entry[] {
    const agrees = (entry: Entry): boolean =>
      agreement(entry, around) !== undefined &&
      // The file of a failure can be that of a helper.
      (files.length === 0 || result.status === 'failed' || files.includes(entry.test.file));
    for (const [index, length] of END_LENGTHS.entries()) {
      const near = (this.byEnd[index]!.get(endOf({ name, around }, length)) ?? []).filter(agrees);
      if (near.length > 0) return near;
    }
    const free = this.byName.get(name)!.filter((entry) => entry.owners.length === 0 && agrees(entry));
    return free.filter((entry) => this.isOwn(entry, { name, around }, result));
  }

  /** A function outside any class, whose module or folder the result does not end in. */
  private isOwn({ test, path }: Entry, { around }: Reading, { suite }: TestResult): boolean {
    if (test.language === 'rust') return !suite.some((name) => /\.(?!rs$)/.test(name));
    if (test.language !== 'go') return true;
    // A suite's method runs as a subtest of the function that starts the suite; nothing else is declared as a subtest.
    const isSubtest = (this.byName.get(around.at(-1)!) ?? []).some((entry) => entry.test.language === 'go');
    if (test.suite.length === 0) return !isSubtest;
    const starters = (this.byName.get(around.at(-1)!) ?? []).filter((entry) => entry.path.join() === path.join());
    const named = this.byName.get(test.name)!.filter((entry) => around.at(-1) === `Test${entry.test.suite[0]}`);
    return starters.length > 0 && (named.length === 0 || named.some((entry) => entry.test === test));
  }

  /** The list has no base classes, so one counts only in the module of the subclass, or by its name. */
  private inherited({ name, around }: Reading, result: TestResult): ListedTest | undefined {
    const subclass = around.at(-1) ?? '';
    if (!/^_*(?:[A-Z]|test_)/.test(subclass) || !result.name.includes(name)) return undefined;
    const methods = this.byName
      .get(name)!
      .filter(({ test, owners }) => owners.length > 0 && INHERITING.has(test.language));
    const beside = methods.filter(({ test, path }) => test.language === 'python' && path.at(-1) === around.at(-2));
    const isBase = ({ owners }: Entry): boolean => BASE_CLASS.test(owners.at(-1)!) && owners.at(-1) !== subclass;
    if (beside.length > 0) return best(beside)?.test;
    return methods.length === 1 && isBase(methods[0]!) ? methods[0]!.test : undefined;
  }
}
