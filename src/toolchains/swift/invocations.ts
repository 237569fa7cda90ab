/** The ways of running tests that the build itself offers, and the command for each. */
import { pathsBelow } from '../../model/layout.js';
import { folderOf, isWithin, pathIn } from '../../model/paths.js';
import { textOf } from '../read.js';
import { pathBelow } from '../selection.js';
import { type Build, openedThrough, reachOf } from './build.js';
import type { SwiftPackage } from './package.js';
import { packageRun, type Part, partsOf, type Run, wholeParts, xcodebuildRun } from './runs.js';
import { isProject, type System, SYSTEMS } from './target.js';
import { readXcodebuild } from './xcode/command.js';

/** Each shared scheme with each of its plans. Default plans come first, then schemes that are named after a target. */
export function schemeRuns(build: Build): Run[] {
  const ranked = build.schemes.flatMap((scheme) => {
    const plans = build.plans.filter(({ path, isGenerated }) => scheme.plans.includes(path) && !isGenerated);
    return (scheme.plans.length > 0 ? plans : [undefined]).flatMap((plan) => {
      const command = {
        ...readXcodebuild([]),
        container: openedThrough(build, scheme.container),
        scheme: scheme.name,
        plan: plan?.name,
      };
      const run = xcodebuildRun({ ...build, schemes: [scheme] }, command, '');
      if ('reason' in run) return [];
      const isNamed = run.parts.some(({ target }) => target.name === scheme.name);
      return { run, rank: (plan && plan.path !== scheme.plans[0] ? 2 : 0) + (isNamed ? 0 : 1) };
    });
  });
  return ranked
    .toSorted(
      (a, b) =>
        a.rank - b.rank ||
        b.run.parts.length - a.run.parts.length ||
        a.run.schemeName!.length - b.run.schemeName!.length,
    )
    .map(({ run }) => run);
}

function importsUiKit(text: string): boolean {
  const at = text.search(/^(?:@\w+ |public |internal )*import UIKit\b/m);
  const count = (directive: RegExp): number => text.slice(0, at).match(directive)?.length ?? 0;
  return at >= 0 && count(/^\s*#if\b/gm) === count(/^\s*#endif\b/gm);
}

/** `swift test` builds for macOS, which a package of an app does only if it says so. */
function systemNeededBy(build: Build, { folder, systems }: SwiftPackage): System | undefined {
  const { layout, projects, workspaces, generated } = build;
  if (systems.length > 0 && !systems.includes('macOS')) return systems[0];
  const isOfApp =
    systems.length === 0 &&
    // A project inside the package's folder is an example of its use.
    [...projects, ...workspaces].some(({ path }) => !isWithin(folder, path) && reachOf(build, path).has(folder)) &&
    (build.targets.some(({ system }) => system === 'iOS') || build.targets.every(({ system }) => system !== 'macOS'));
  const isOfGenerated = systems.length === 0 && generated.some(({ path }) => !isWithin(folder, path));
  const sources = layout.files.filter(
    (file) =>
      file.endsWith('.swift') && isWithin(folder, file) && /(?:^|\/)(?:Sources?|Tests)\//.test(pathBelow(folder, file)),
  );
  return isOfApp || isOfGenerated || sources.some((file) => importsUiKit(textOf(layout, file))) ? 'iOS' : undefined;
}

/** A run for each plan that tests only this package, and then one for what they neither select nor skip. */
function withOwnPlans(build: Build, whole: Run): Run[] {
  const planned = build.plans.flatMap((plan): Run[] => {
    const parts = partsOf(build, plan.testables, folderOf(plan.path));
    const isOwn = parts.length > 0 && parts.every(({ target }) => target.container === whole.container);
    return isOwn && !plan.isGenerated ? [{ ...whole, parts, plan, standsInForPlan: true }] : [];
  });
  const rest = whole.parts.map((part): Part => {
    const same = planned.flatMap(({ parts }) => parts).filter(({ target }) => target === part.target);
    return { ...part, runs: (test) => !same.some(({ skips }) => skips(test)) };
  });
  return [...planned, { ...whole, parts: rest }];
}

/** Each package by itself, which needs no shared scheme. */
export function packageRuns(build: Build): Run[] {
  return build.packages.flatMap((each): Run[] => {
    const { folder } = each;
    const targets = build.targets.filter(({ container }) => container === folder);
    if (targets.length === 0) return [];
    const system = systemNeededBy(build, each);
    const whole: Run = system
      ? {
          name: folder,
          parts: wholeParts(targets),
          tool: 'xcodebuild',
          container: folder,
          directory: folder,
          destination: `generic/platform=${system}`,
          options: [],
        }
      : (packageRun(build, ['--package-path', folder], '') as Run);
    return withOwnPlans(build, whole);
  });
}

/** A package that builds a program for the developer's Mac, and nothing that an iOS app can link. */
export function isDeveloperTool({ layout, packages }: Build, container: string): boolean {
  const found = packages.find(({ folder }) => folder === container);
  if (!found || found.systems.some((system) => system !== 'macOS')) return false;
  const isProgram =
    found.hasProgram ||
    pathsBelow(layout.files, pathIn(container, 'Sources')).some((file) => file.endsWith('/main.swift'));
  return isProgram && (!found.hasLibrary || found.systems.length > 0);
}

export function systemOf({ tool, destination = '', parts }: Run): System {
  if (tool === 'swift') return 'macOS';
  const named = SYSTEMS.find((system) => destination.replace('OS X', 'macOS').includes(`platform=${system}`));
  return named ?? parts.find(({ target }) => target.system)?.target.system ?? 'iOS';
}

/** Where a run's command starts, and the words that open its container from there. */
export function openingOf(
  { projects, packages }: Build,
  { tool, container, directory }: Run,
): { directory: string; words: string[] } {
  const path = pathBelow(directory, container);
  if (tool === 'swift') return { directory, words: path === '' ? [] : ['--package-path', path] };
  if (/\.xc(?:odeproj|workspace)$/.test(container))
    return { directory, words: [isProject(container) ? '-project' : '-workspace', path] };
  // xcodebuild opens the package in its folder, unless a project is there too.
  const isShared =
    packages.some(({ folder }) => folder === container) && projects.some((each) => folderOf(each.path) === container);
  return { directory: container, words: isShared ? ['-workspace', '.'] : [] };
}
