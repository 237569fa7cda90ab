/** The workflow steps that start a tier's commands, with the JDK and the emulator that each has today. */
import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import { javaVersionsOf } from '../../../../toolchains/jvm/modules.js';
import { captures } from '../../../../toolchains/jvm/text.js';
import { textOf } from '../../../../toolchains/read.js';
import type { ScheduledTier, WorkflowStep } from '../support.js';
import type { Member } from './route.js';
import type { Launch } from './selection.js';
import type { Settings } from './today.js';

const DEFAULT_JAVA = 17;

function mostCommon<Item>(items: readonly Item[]): Item | undefined {
  return [...groupBy(items, (item) => JSON.stringify(item)).values()].toSorted((a, b) => b.length - a.length)[0]?.[0];
}

/** What most tests get today. Else the version that most workflow steps set up, or a newer one that the build asks for. */
export function usualJava(layout: Layout, members: readonly Member[]): Settings['java'] {
  const today = mostCommon(members.map(({ settings }) => settings.java).filter((java) => java.length > 0));
  if (today) return today;
  const setUp = layout.files
    .filter((path) => /^\.github\/.*\.ya?ml$/.test(path))
    .flatMap((path) => captures(textOf(layout, path), /java-version: *["']?(\d+)/g));
  const needed = [...new Set(members.map(({ module }) => module))].flatMap(javaVersionsOf);
  const version = Math.max(DEFAULT_JAVA, Number(mostCommon(setUp) ?? 0), ...needed);
  return [{ distribution: 'temurin', 'java-version': String(version) }];
}

export function javaSteps(java: Settings['java']): WorkflowStep[] {
  return java.map((inputs) => ({ uses: 'actions/setup-java@v6', with: inputs }));
}

export function stepsOf(tier: ScheduledTier, launches: readonly Launch[], usual: Settings['java']): WorkflowStep[] {
  const groups = groupBy(
    launches.toSorted((a, b) => Number(a.onDevice) - Number(b.onDevice)),
    ({ settings: { env, java, emulator }, onDevice }) => JSON.stringify([env, java, onDevice && emulator]),
  );
  const steps: WorkflowStep[] = [];
  let current = usual;
  for (const group of groups.values()) {
    const { settings, onDevice } = group[0]!;
    const java = settings.java.length > 0 ? settings.java : usual;
    if (JSON.stringify(java) !== JSON.stringify(current)) steps.push(...javaSteps((current = java)));
    const env: WorkflowStep = Object.keys(settings.env).length > 0 ? { env: settings.env } : {};
    const script = group.map(({ line }) => line).join('\n');
    if (onDevice) {
      const uses = 'reactivecircus/android-emulator-runner@v2';
      steps.push(
        { name: 'Let the emulator use KVM', run: 'sudo chmod 666 /dev/kvm' },
        { name: `${tier} device tests`, uses, with: { ...settings.emulator, script }, ...env },
      );
    } else steps.push({ name: `${tier} tests`, run: script, ...env });
  }
  return steps;
}
