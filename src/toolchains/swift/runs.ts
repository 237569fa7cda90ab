/** Which tests a command runs, and how. */
import { folderOf, pathFrom, pathIn, upwardsFrom } from '../../model/paths.js';
import { valuesOf } from '../arguments.js';
import { type Build, findTarget, openedThrough, reachOf } from './build.js';
import { isUnder, selects, skips, specifierOf, type Testable, type TestId } from './selection.js';
import { isProject, type TestTarget } from './target.js';
import { programOf, type Step } from '../wrappers.js';
import { hiddenTests } from './wrappers.js';
import { isUnexpanded, readXcodebuild, type XcodebuildCommand } from './xcode/command.js';
import { locate, type Scheme } from './xcode/scheme.js';
import type { TestPlan } from './xcode/test-plan.js';

export interface Part {
  target: TestTarget;
  testable?: Testable;
  runs(test: TestId): boolean;
  /** It is left out by name or tag, and not only missing from a selection. */
  skips(test: TestId): boolean;
}

export interface Run {
  /** The plan, scheme or command, as the inventory shows it. */
  name: string;
  parts: Part[];
  tool: 'xcodebuild' | 'swift';
  /** The .xcworkspace, .xcodeproj or package folder. */
  container: string;
  /** Where the command starts. */
  directory: string;
  /** Missing when Xcode makes the scheme up and no command names it. */
  schemeName?: string;
  scheme?: Scheme;
  plan?: TestPlan;
  /** No scheme gives the command its plan, so the command must set the plan's environment and leave out its skips. */
  standsInForPlan?: boolean;
  destination?: string;
  /** The command's other flags, each with its value. Skips are among them, and selections are not. */
  options: string[][];
}

/** A command that runs tests, or may, but not in a way that can be followed. */
export interface Unfollowed {
  reason: string;
}

/** A project that a tool writes is not in git, and keeps a target's files in a folder of its name. */
function targetByFolder(name: string, container: string): TestTarget {
  return { container, identifier: null, name, system: 'iOS', holds: (file) => `/${file}`.includes(`/${name}/`) };
}

export function partsOf(build: Build, testables: readonly Testable[], near: string): Part[] {
  return testables
    .filter(({ enabled }) => enabled)
    .flatMap((testable) => {
      const container = locate(near, testable.target.containerPath);
      // What a project in git does not have has been deleted.
      const isGone = !isProject(container) || build.projects.some(({ path }) => path === container);
      const target =
        findTarget(build, testable.target, near) ??
        (isGone ? undefined : targetByFolder(testable.target.name, container));
      return target
        ? [{ target, testable, runs: (test) => selects(testable, test), skips: (test) => skips(testable, test) }]
        : [];
    });
}

export function wholeParts(targets: readonly TestTarget[]): Part[] {
  return targets.map((target) => ({ target, runs: () => true, skips: () => false }));
}

type Matcher = (target: TestTarget, test: TestId) => boolean;

function narrowed(parts: Part[], isSelected: Matcher, isSkipped: Matcher): Part[] {
  return parts.map((part) => ({
    ...part,
    runs: (test) => part.runs(test) && isSelected(part.target, test) && !isSkipped(part.target, test),
    skips: (test) => part.skips(test) || isSkipped(part.target, test),
  }));
}

/** The project, workspace or package that a command opens, where that can be told. */
function containerOf(
  { layout, packages, projects, generated }: Build,
  given: string | undefined,
  directory: string,
): string | undefined {
  if (given !== undefined) {
    const path = pathFrom(
      directory,
      given.replace(/\.swiftpm\/xcode\/package\.xcworkspace\/?$|\/project\.xcworkspace\/?$/, ''),
    );
    return isUnexpanded(path) ? undefined : path;
  }
  const hasProject = [...projects, ...generated].some(({ path }) => folderOf(path) === directory);
  const isPackage =
    packages.some(({ folder }) => folder === directory) && !layout.has(pathIn(directory, 'Project.swift'));
  return isPackage && !hasProject ? directory : undefined;
}

function schemeOf(build: Build, name: string, container: string | undefined, directory: string): Scheme | undefined {
  const named = build.schemes.filter((each) => each.name === name);
  if (container === undefined) return named.find(({ base }) => base === directory) ?? named[0];
  const reach = reachOf(build, container);
  // A workspace that CocoaPods writes may not be in git.
  return (
    named.find((each) => reach.has(each.container)) ??
    named.find(({ base }) => container.endsWith('.xcworkspace') && base === folderOf(container))
  );
}

export function xcodebuildRun(build: Build, command: XcodebuildCommand, directory: string): Run | Unfollowed {
  const { scheme: schemeName, plan: planName, only, skipped, destination } = command;
  if (schemeName === undefined) return { reason: 'xcodebuild is given no scheme' };
  if ([schemeName, planName ?? ''].some(isUnexpanded)) return { reason: 'the scheme or test plan is computed' };
  const given = containerOf(build, command.container, directory);
  const scheme = schemeOf(build, schemeName, given, directory);
  const container = given ?? (scheme ? openedThrough(build, scheme.container) : directory);

  const named = build.plans.filter(({ name }) => name === planName);
  const plan =
    planName === undefined
      ? build.plans.find(({ path }) => path === scheme?.plans[0])
      : (named.find(({ path }) => scheme?.plans.includes(path)) ?? named[0]);
  const wanted = planName ?? scheme?.plans[0];
  if (wanted !== undefined && !plan) return { reason: `the test plan "${wanted}" was not found` };

  const isComputed = (identifier: string): boolean => isUnexpanded(identifier) || identifier.startsWith('@');
  const onlyTargets = only.some(isComputed) ? [] : [...new Set(only.map((identifier) => identifier.split('/')[0]!))];
  const testables = plan?.testables ?? scheme?.testables;
  // Xcode makes up the scheme of a package. Any other has at least the targets that the command selects.
  const implied = build.packages.some(({ folder }) => folder === given)
    ? build.targets.filter((target) => target.container === given)
    : onlyTargets.map(
        (name) => build.targets.find((target) => target.name === name) ?? targetByFolder(name, container),
      );
  const parts = testables?.length
    ? partsOf(build, testables, scheme?.base ?? folderOf(container))
    : wholeParts(implied);
  if (parts.length === 0 && !plan)
    return {
      reason: scheme ? `the scheme "${schemeName}" lists no tests` : `no shared scheme "${schemeName}" was found`,
    };

  const anyOf = (identifiers: string[]): Matcher => {
    const paths = identifiers.map((identifier) => identifier.split('/'));
    return (target, test) => paths.some(([name, ...entry]) => name === target.name && isUnder(entry, test));
  };
  return {
    name: plan?.name ?? schemeName,
    parts: narrowed(parts, onlyTargets.length > 0 ? anyOf(only) : () => true, anyOf(skipped)),
    tool: 'xcodebuild',
    container,
    directory,
    schemeName,
    scheme,
    plan,
    destination,
    options: [...command.options, ...skipped.map((identifier) => [`-skip-testing:${identifier}`])],
  };
}

function patternsOf(words: readonly string[], option: RegExp): RegExp[] | undefined {
  try {
    return valuesOf(words, option).map((pattern) => new RegExp(pattern));
  } catch {
    return undefined;
  }
}

export function packageRun(build: Build, words: readonly string[], directory: string): Run | Unfollowed {
  const start = pathFrom(directory, valuesOf(words, /^--package-path$/)[0] ?? '');
  const container = upwardsFrom(start).find((each) => build.packages.some(({ folder }) => folder === each));
  if (container === undefined || isUnexpanded(start)) return { reason: `no package was found in ${start || '.'}` };
  const only = valuesOf(words, /^--filter$/).some(isUnexpanded) ? [] : patternsOf(words, /^--filter$/);
  const skipped = patternsOf(words, /^--skip$/);
  if (!only || !skipped) return { reason: 'a pattern of swift test cannot be read' };
  const anyOf =
    (patterns: RegExp[]): Matcher =>
    (target, test) =>
      patterns.some((each) => each.test(specifierOf(target.name, test)));
  const parts = narrowed(
    wholeParts(build.targets.filter((target) => target.container === container)),
    only.length > 0 ? anyOf(only) : () => true,
    (target, test) => words.includes(`--disable-${test.style}`) || anyOf(skipped)(target, test),
  );
  const options: string[][] = [];
  for (const word of words) {
    if (word.startsWith('-') || options.length === 0) options.push([word]);
    else options.at(-1)!.push(word);
  }
  const kept = options.filter(([flag = '']) => !/^--(?:package-path|filter|skip-build|xunit-output)(?:=|$)/.test(flag));
  return { name: 'swift test', parts, tool: 'swift', container, directory, options: kept };
}

/** Nothing for a command that runs no Swift tests. */
export function commandRun(build: Build, command: Step): Run | Unfollowed | undefined {
  const { words, directory, isCall } = command;
  const [program, ...args] = (!isCall && programOf(words, /^(?:xcodebuild|swift)$/)) || [];
  if (program === 'swift' && args[0] === 'test') {
    const onlyLists = args.some((word) => /^(?:list|--list-tests|--show-code.*-path)$/.test(word));
    return onlyLists ? undefined : packageRun(build, args.slice(1), directory);
  }
  if (program === 'xcodebuild') {
    const parsed = readXcodebuild(args);
    if (parsed.actions.some((action) => action.startsWith('test'))) return xcodebuildRun(build, parsed, directory);
    const isComputed = parsed.actions.length === 0 && parsed.options.some(([word = '']) => isUnexpanded(word));
    return isComputed ? { reason: "xcodebuild's action is computed" } : undefined;
  }
  const reason = hiddenTests(build, command);
  return reason === undefined ? undefined : { reason };
}
