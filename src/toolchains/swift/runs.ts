/** Which tests a command runs. */
import { posix } from 'node:path';
import { folderOf, upwardsFrom } from '../../model/paths.js';
import { valuesOf } from '../arguments.js';
import type { CommandLine } from '../selection.js';
import { type Build, findTarget, reachOf } from './build.js';
import { isUnder, selects, specifierOf, type Testable, type TestId } from './selection.js';
import type { TestTarget } from './target.js';
import type { TestPlan } from './xcode/test-plan.js';

export interface Run {
  /** The plan, scheme or command, as the inventory shows it. */
  name: string;
  parts: { target: TestTarget; runs(test: TestId): boolean }[];
}

/** A command that runs tests, but not in a way that can be followed. */
export interface Unfollowed {
  reason: string;
}

/** A variable or an absolute path stays as it is written, for the warning that names it. */
function resolveFrom(folder: string, path: string): string {
  return posix.join(folder, path, '.').replace(/^\.$|\/$/, '');
}

function isUnexpanded(word: string): boolean {
  return /\$[\w({]/.test(word);
}

/** A project that XcodeGen or Tuist writes is not in git, and keeps a target's files in a folder of its name. */
function targetByFolder(name: string): TestTarget {
  return { container: '', identifier: name, name, system: null, holds: (file) => `/${file}`.includes(`/${name}/`) };
}

function runOf(build: Build, name: string, testables: readonly Testable[], near: string): Run {
  const parts = testables
    .filter(({ enabled }) => enabled)
    .map((testable) => ({
      target: findTarget(build, testable.target, near) ?? targetByFolder(testable.target.name),
      runs: (test: TestId): boolean => selects(testable, test),
    }));
  return { name, parts };
}

export function planRun(build: Build, plan: TestPlan, near: string = folderOf(plan.path)): Run {
  return runOf(build, plan.name, plan.testables, near);
}

function wholeRun({ targets }: Build, name: string, container: string): Run {
  const own = targets.filter((target) => target.container === container);
  return { name, parts: own.map((target) => ({ target, runs: () => true })) };
}

function narrowed({ name, parts }: Run, keeps: (target: TestTarget, test: TestId) => boolean): Run {
  return {
    name,
    parts: parts.map(({ target, runs }) => ({ target, runs: (test) => runs(test) && keeps(target, test) })),
  };
}

function schemeRun(build: Build, words: readonly string[], directory: string): Run | Unfollowed {
  const [name] = valuesOf(words, /^-scheme$/);
  const [planName] = valuesOf(words, /^-testPlan$/);
  const [given] = [/^-workspace$/, /^-project$/].flatMap((flag) => valuesOf(words, flag));
  const container = resolveFrom(directory, given?.replace(/\.swiftpm\/xcode\/package\.xcworkspace\/?$/, '') ?? '');
  const reach = reachOf(build, container);
  const named = build.schemes.filter((each) => each.name === name);
  const scheme =
    named.find((each) => reach.has(each.container)) ?? named.find(({ base }) => base === directory) ?? named[0];

  if (planName !== undefined) {
    const plans = build.plans.filter((each) => each.name === planName);
    const plan = plans.find(({ path }) => scheme?.plans.includes(path)) ?? plans[0];
    return plan ? planRun(build, plan, scheme?.base) : { reason: `the test plan "${planName}" was not found` };
  }
  if (name === undefined) return { reason: 'xcodebuild is given no scheme' };
  if (!scheme) {
    // Xcode makes up the scheme of a package.
    if (build.packages.includes(container) && !isUnexpanded(name)) return wholeRun(build, name, container);
    return { reason: `no shared scheme "${name}" was found` };
  }
  const [defaultPlan] = scheme.plans;
  if (defaultPlan === undefined) {
    if (scheme.testables.length > 0) return runOf(build, name, scheme.testables, scheme.base);
    return { reason: `the scheme "${name}" lists no tests` };
  }
  const plan = build.plans.find(({ path }) => path === defaultPlan);
  return plan ? planRun(build, plan, scheme.base) : { reason: `the test plan ${defaultPlan} was not found` };
}

function xcodebuildRun(build: Build, words: readonly string[], directory: string): Run | Unfollowed {
  const run = schemeRun(build, words, directory);
  if ('reason' in run) return run;
  const only = valuesOf(words, /^-only-testing$/);
  const skipped = valuesOf(words, /^-skip-testing$/);
  return narrowed(run, (target, test) => {
    const matches = (identifier: string): boolean => {
      const [name, ...entry] = identifier.split('/');
      return name === target.name && isUnder(entry, test);
    };
    return (only.length === 0 || only.some(isUnexpanded) || only.some(matches)) && !skipped.some(matches);
  });
}

function patternsOf(words: readonly string[], option: RegExp): RegExp[] | undefined {
  try {
    return valuesOf(words, option).map((pattern) => new RegExp(pattern));
  } catch {
    return undefined;
  }
}

function packageRun(build: Build, words: readonly string[], directory: string): Run | Unfollowed {
  const start = resolveFrom(directory, valuesOf(words, /^--package-path$/)[0] ?? '');
  const container = upwardsFrom(start).find((folder) => build.packages.includes(folder));
  if (container === undefined || isUnexpanded(start)) return { reason: `no package was found in ${start || '.'}` };
  const only = valuesOf(words, /^--filter$/).some(isUnexpanded) ? [] : patternsOf(words, /^--filter$/);
  const skipped = patternsOf(words, /^--skip$/);
  if (!only || !skipped) return { reason: 'a pattern of swift test cannot be read' };
  return narrowed(wholeRun(build, 'swift test', container), (target, test) => {
    const matches = (pattern: RegExp): boolean => pattern.test(specifierOf(target.name, test));
    if (words.includes(`--disable-${test.style}`)) return false;
    return (only.length === 0 || only.some(matches)) && !skipped.some(matches);
  });
}

/** Nothing for a command that runs no Swift tests. */
export function commandRun(build: Build, { words, directory }: CommandLine): Run | Unfollowed | undefined {
  const start = words.findIndex((word) => /(?:^|\/)(?:xcodebuild|swift|fastlane)$/.test(word));
  if (start < 0) return undefined;
  const [program = '', ...rest] = words.slice(start);
  if (program.endsWith('fastlane')) return { reason: 'fastlane lanes are not read' };
  if (program.endsWith('swift')) {
    const isTest = rest[0] === 'test' && !rest.some((word) => /^(?:list|--list-tests|--show-code.*-path)$/.test(word));
    return isTest ? packageRun(build, rest, directory) : undefined;
  }
  const isTest = rest.some((word) => word === 'test' || word === 'test-without-building');
  // xcodebuild joins some options to their values with a colon.
  const options = rest.map((word) => word.replace(/^(-[\w-]+):/, '$1='));
  return isTest ? xcodebuildRun(build, options, directory) : undefined;
}
