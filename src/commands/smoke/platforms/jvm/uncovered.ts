/** Today's Gradle test commands that the release job is not known to include. */
import type { Layout } from '../../../../model/layout.js';
import { gradleCallOf } from '../../../../toolchains/jvm/commands.js';
import { COMPARES_IMAGES, startsOtherTests } from '../../../../toolchains/jvm/gradle/commands.js';
import { gradleBuildOf } from '../../../../toolchains/jvm/gradle/settings.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';
import { isGeneratedWorkflow } from '../../ci/workflow.js';
import type { CiCommand } from '../support.js';
import { isKnown, type Member, taskOf } from './route.js';
import { type CiRun, selectsTests } from './today.js';

const RECORDS = /(?:^|:)(?:record|update)\w*(?:Roborazzi|Paparazzi|Screenshot)\w*$/;

/** Any property may switch tests on or off, since the filters in a build file are not read. */
function includes({ module, route, settings }: Member, run: CiRun): boolean {
  const properties = new Set(run.properties.filter((property) => !selectsTests(property)));
  const isSetAlike =
    properties.size === new Set(settings.properties).size && settings.properties.every((one) => properties.has(one));
  if (!route || !isSetAlike || run.isGuess) return false;
  if (COMPARES_IMAGES.test(run.name) && !COMPARES_IMAGES.test(route.selector)) return false;
  const task = route.selector.slice(route.selector.lastIndexOf(':') + 1);
  return (
    route.task === `${module.path}:${run.test?.task}` ||
    [run.test?.task, taskOf(run)].includes(task) ||
    (route.task.endsWith('*') && /^(?:test|allTests|connectedAndroidTest)$/.test(task))
  );
}

export function uncoveredAmong(
  layout: Layout,
  commands: readonly CiCommand[],
  placed: readonly Placed[],
  runs: ReadonlyMap<string, CiRun[]>,
  members: readonly Member[],
): CiCommand[] {
  const differing = new Set(
    members.flatMap((member) =>
      runs
        .get(member.file.file)!
        // A task for all variants need not start one that may not exist.
        .filter((run) => (isKnown(run) || run.namedBy) && !RECORDS.test(run.name) && !includes(member, run))
        .map(({ command }) => command),
    ),
  );
  const inGradle = placed.filter(({ module }) => module.tool === 'gradle');
  const builds = new Set<string | undefined>(inGradle.map(({ module }) => module.build));
  return commands.filter((command) => {
    const call = gradleCallOf(command);
    if (!call || isGeneratedWorkflow(command.source)) return false;
    const tasks = call.tasks.filter(({ selector }) => !RECORDS.test(selector));
    if (tasks.length === 0) return false;
    return (
      differing.has(command) ||
      (builds.has(gradleBuildOf(layout, call.folder)) && startsOtherTests(layout, { ...call, tasks }, inGradle))
    );
  });
}
