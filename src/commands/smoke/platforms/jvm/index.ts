/** Gradle and Maven builds. Each module's own plugins decide its tasks, so the two platforms differ only in name. */
import type { Layout } from '../../../../model/layout.js';
import { loadLaneReader } from '../../../../toolchains/fastfile.js';
import { goalsRunning } from '../../../../toolchains/jvm/commands.js';
import { GRADLE_ACTIONS } from '../../../../toolchains/jvm/gradle/fastlane-actions.js';
import { fromTestLab } from '../../../../toolchains/jvm/gradle/test-lab.js';
import { ciCommands } from '../../ci/index.js';
import type { CiCommand, PlatformSupport } from '../support.js';
import { generate } from './generate.js';

export async function load(platform: 'android' | 'jvm'): Promise<PlatformSupport> {
  const lanes = await loadLaneReader(GRADLE_ACTIONS);
  const withLanes = (layout: Layout, commands: readonly CiCommand[]): CiCommand[] =>
    commands.flatMap((command) =>
      lanes(layout, { ...command, variables: command.job?.env ?? {} }).map(({ directory, words }) =>
        fromTestLab(layout, { ...command, directory, words }),
      ),
    );
  return {
    membership: (layout, files, commands) => goalsRunning(layout, files, withLanes(layout, commands)),
    generate: (files, generation) =>
      generate(platform, files, withLanes(generation.layout, ciCommands(generation.layout)), generation),
  };
}
