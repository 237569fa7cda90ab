import { posix } from 'node:path';
import { groupBy } from '../../../../model/group.js';
import { wrapperAbove } from '../../../../toolchains/jvm/builds.js';
import { RUNNER_ARGUMENT } from '../../../../toolchains/jvm/gradle/commands.js';
import { filtersFor } from '../../../../toolchains/jvm/gradle/select.js';
import { scriptIn } from '../../../../toolchains/jvm/gradle/settings.js';
import { capitalised } from '../../../../toolchains/jvm/text.js';
import { pathBelow } from '../../../../toolchains/selection.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { initScript, SUITE_PACKAGE, suiteClass, type TaskFilter } from './gradle-script.js';
import type { Member } from './route.js';
import { joined, type Selection, type TierRequest } from './selection.js';

const tagOf = (tier: string): string => `smoke-${tier.toLowerCase()}`;

function byName(request: TierRequest, members: readonly Member[]): string[] {
  return filtersFor(members.flatMap((member) => request.classesOf(member, 'outer')).map((type) => ({ type })));
}

/** A suite class for each source set, and the patterns that select them. */
function bySuite(request: TierRequest, members: readonly Member[], into: Selection): string[] {
  return [...groupBy(members, ({ sourceSet }) => sourceSet)].map(([sourceSet, group]) => {
    const type = `Smoke${request.tier}${capitalised(sourceSet.replace(/\W/g, ''))}Suite`;
    const isKotlin = group.some(({ file }) => file.language === 'kotlin');
    const source = isKotlin ? `kotlin/${SUITE_PACKAGE}/${type}.kt` : `java/${SUITE_PACKAGE}/${type}.java`;
    const classes = new Set(group.flatMap((member) => request.classesOf(member, 'exact')));
    into.files.push({
      path: posix.join(request.folder, 'suites', group[0]?.module.folder ?? '', 'src', sourceSet, source),
      content: suiteClass(type, [...classes], isKotlin),
    });
    return `${SUITE_PACKAGE}.${type}`;
  });
}

function filterFor(request: TierRequest, task: string, members: readonly Member[], into: Selection): TaskFilter {
  const { gradleStyle, tier, folder, outDir } = request;
  const framework = gradleStyle === 'tags' ? 'junit5' : 'junit4';
  if (gradleStyle !== 'filter' && members.every(({ file }) => file.framework === framework)) {
    if (gradleStyle === 'suite') return { task, by: 'name', values: bySuite(request, members, into) };
    const own = members.filter(({ file }) => file.tier === tier);
    if (own.length > 0) {
      const content = own.flatMap((member) => request.classesOf(member, 'outer').map((type) => `${type}\n`)).join('');
      into.files.push({
        path: `${folder}/tags/${tagOf(tier)}${task.replaceAll(':', '.').replace('*', 'all')}.txt`,
        content,
      });
    }
    into.notes.push(
      `Put @Tag("${tagOf(tier)}") on each class in ${outDir}/${folder}/tags/${tagOf(tier)}.*.txt. A class without its tag does not run.`,
    );
    return { task, by: 'tag', values: [...new Set(members.map(({ file }) => tagOf(file.tier)))].toSorted() };
  }
  if (gradleStyle !== 'filter')
    into.notes.push(`${task} has tests that are not ${framework}, so it is filtered by class name.`);
  return { task, by: 'name', values: byName(request, members) };
}

/** A lifecycle task also starts the tasks that the module's other files name. */
function filtersOf(request: TierRequest, members: readonly Member[], into: Selection): TaskFilter[] {
  const byTask = groupBy(members, ({ route }) => route!.task);
  return [...byTask].map(([task, own]) => {
    const wide = task.endsWith('*') ? [] : (byTask.get(`${own[0]!.module.path}:*`) ?? []);
    return filterFor(request, task, [...own, ...wide], into);
  });
}

export function gradleSelection(request: TierRequest): Selection {
  const { layout, build, folder, tier, outDir, members } = request;
  const selection: Selection = { files: [], launches: [], notes: [] };
  const wrapper = wrapperAbove(layout, build, 'gradlew');
  const gradle = [wrapper ? `./${wrapper}` : 'gradle', ...(build === '' ? [] : ['--project-dir', build])];
  const onHost = members.filter(({ route }) => !route!.onDevice);
  const onDevice = members.filter(({ route }) => route!.onDevice);

  for (const own of groupBy(onDevice, ({ route, settings }) => JSON.stringify([route, settings])).values()) {
    const { route, settings } = own[0]!;
    const classes = new Set(own.flatMap((member) => request.classesOf(member, 'exact')));
    const words = [
      ...gradle,
      route!.selector,
      ...settings.properties,
      `${RUNNER_ARGUMENT}class=${[...classes].join(',')}`,
    ];
    selection.launches.push({ line: shellLine(words), settings, onDevice: true });
  }
  if (onHost.length === 0) return selection;

  const isKotlin = (scriptIn(layout, build, 'build') ?? scriptIn(layout, build, 'settings'))?.endsWith('.kts');
  const path = `${folder}/${tier}.init.gradle${isKotlin ? '.kts' : ''}`;
  const content = initScript(tier, filtersOf(request, onHost, selection), isKotlin ? 'kotlin' : 'groovy');
  const suites = posix.join(outDir, folder, 'suites');
  const hasSuites = selection.files.some((file) => file.path.startsWith(`${folder}/suites/`));
  if (hasSuites)
    selection.notes.push(`The workflow copies ${suites} over the checkout. Do the same to run a suite class locally.`);
  selection.files.push({ path, content });

  // Gradle finds the script from the project's folder.
  const script = posix.join(pathBelow(build, ''), outDir, path);
  const tasks = [...groupBy(onHost, ({ route }) => route!.selector)].map(([selector, own]) => ({
    selector,
    settings: joined(own),
  }));
  for (const own of groupBy(tasks, ({ settings }) =>
    JSON.stringify([settings.properties, settings.env, settings.java]),
  ).values()) {
    const { settings } = own[0]!;
    const words = [
      ...gradle,
      '--init-script',
      script,
      '--continue',
      ...settings.properties,
      ...own.map(({ selector }) => selector),
    ];
    const lines = [...(hasSuites ? [['cp', '-R', `${suites}/.`, '.']] : []), words].map(shellLine);
    selection.launches.push({ line: lines.join('\n'), settings, onDevice: false });
  }
  return selection;
}
