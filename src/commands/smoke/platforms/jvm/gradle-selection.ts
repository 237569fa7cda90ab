import { posix } from 'node:path';
import { groupBy } from '../../../../model/group.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import { wrapperAbove } from '../../../../toolchains/jvm/builds.js';
import { settingsOf } from '../../../../toolchains/jvm/gradle/build-logic.js';
import { RUNNER_ARGUMENT } from '../../../../toolchains/jvm/gradle/commands.js';
import { filtersFor } from '../../../../toolchains/jvm/gradle/select.js';
import { scriptIn } from '../../../../toolchains/jvm/gradle/settings.js';
import { testTasksOf } from '../../../../toolchains/jvm/gradle/tasks.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';
import { capitalised } from '../../../../toolchains/jvm/text.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { initScript, SUITE_PACKAGE, suiteClass, type TaskFilter } from './gradle-script.js';
import type { Selection, TierRequest } from './selection.js';

type Member = Placed<PlannedFile>;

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
      into.files.push({ path: `${folder}/tags/${tagOf(tier)}${task.replaceAll(':', '.')}.txt`, content });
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

export function gradleSelection(request: TierRequest): Selection {
  const { layout, build, folder, tier, outDir } = request;
  const selection: Selection = { files: [], steps: [], onDevice: [], notes: [] };
  const routed = request.members.flatMap((member) => {
    const tasks = testTasksOf(member);
    const today = member.file.currentPlan ?? '';
    const chosen = tasks.find(({ variant }) => today.includes(variant)) ?? tasks[0];
    if (!chosen)
      selection.notes.push(`No Gradle task is known to run ${member.file.file}: add it to the workflow yourself.`);
    if (!chosen || request.classesOf(member, 'outer').length === 0) return [];
    return [{ ...member, task: `${member.module.path}:${chosen.task}`, onDevice: chosen.onDevice }];
  });

  const { conditional } = settingsOf(layout, build);
  for (const { module } of routed.filter((member) => conditional.includes(member.module.path))) {
    selection.notes.push(
      `Gradle includes ${module.path} only under a condition. Make the workflow meet it, or move that module's tests to T3.`,
    );
  }

  const wrapper = wrapperAbove(layout, build, 'gradlew');
  const gradle = [wrapper ? `./${wrapper}` : 'gradle', ...(build === '' ? [] : ['--project-dir', build])];
  const filters: TaskFilter[] = [];
  for (const [task, members] of groupBy(routed, (member) => member.task)) {
    if (members[0]?.onDevice) {
      const classes = new Set(members.flatMap((member) => request.classesOf(member, 'exact')));
      selection.onDevice.push(shellLine([...gradle, task, `${RUNNER_ARGUMENT}class=${[...classes].join(',')}`]));
    } else filters.push(filterFor(request, task, members, selection));
  }
  if (filters.length === 0) return selection;

  if (selection.files.some(({ path }) => path.startsWith(`${folder}/suites/`))) {
    const suites = posix.join(outDir, folder, 'suites');
    selection.steps.push({ name: 'Add the suite classes', run: shellLine(['cp', '-R', `${suites}/.`, '.']) });
    selection.notes.push(`The workflow copies ${suites} over the checkout. Do the same to run a suite class locally.`);
  }
  const isKotlin = (scriptIn(layout, build, 'build') ?? scriptIn(layout, build, 'settings'))?.endsWith('.kts');
  const path = `${folder}/${tier}.init.gradle${isKotlin ? '.kts' : ''}`;
  selection.files.push({ path, content: initScript(tier, filters, isKotlin ? 'kotlin' : 'groovy') });
  const command = [...gradle, '--init-script', posix.join(outDir, path), '--continue'];
  selection.steps.push({ name: `${tier} tests`, run: shellLine([...command, ...filters.map(({ task }) => task)]) });
  return selection;
}
