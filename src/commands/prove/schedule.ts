/** Sends the open breaks to the groups, so that each is loaded seldom, and never twice at once. */
import { coreCount } from '../../host/spawn.js';
import type { Case } from './cases.js';
import type { Docket, Lab } from './docket.js';
import { Visit } from './visit.js';

/** More work for a group while it is loaded. */
export interface Errands {
  groups(): Iterable<string>;
  run(visit: Visit): Promise<void>;
}

/** Until each break is noticed, or has passed all its steps. */
export async function tryAll(cases: readonly Case[], docket: Docket, lab: Lab, errands?: Errands): Promise<void> {
  const busy = new Set<string>();
  const taken = new Set<Case>();
  const isWaiting = (one: Case): boolean => one.steps.length > 0 && !taken.has(one) && docket.isOpen(one);
  const nextGroup = (): string | undefined => {
    const counts = new Map<string, number>();
    for (const { steps } of cases.filter(isWaiting))
      counts.set(steps[0]!.group, (counts.get(steps[0]!.group) ?? 0) + 1);
    const wanted = [...counts].toSorted(([, a], [, b]) => b - a).map(([group]) => group);
    return [...wanted, ...(errands?.groups() ?? [])].find((group) => !busy.has(group));
  };
  const started = new Set<Case>();
  const visitGroup = async (group: string): Promise<void> => {
    const visit = new Visit(group, docket, lab, () => busy.size === 1);
    // Once its likeliest killers have failed to, any group will do.
    const stepOf = (one: Case): number =>
      started.has(one) ? one.steps.findIndex((step) => step.group === group) : one.steps[0]?.group === group ? 0 : -1;
    const isDue = (one: Case): boolean => stepOf(one) >= 0 && isWaiting(one) && !lab.isOver();
    const isWarm = (one: Case): boolean => isDue(one) && !one.steps[stepOf(one)]!.reloads;
    try {
      while (cases.some(isDue)) {
        // A reload costs the next trial its warm start, so reloads wait for each other.
        const isNext = cases.some(isWarm) ? isWarm : isDue;
        for (const one of cases) {
          if (!isNext(one)) continue;
          const [step] = one.steps.splice(stepOf(one), 1);
          started.add(one);
          taken.add(one);
          await visit.take(one, step!);
          taken.delete(one);
          lab.onProgress();
        }
        await visit.verify();
      }
      await errands?.run(visit);
    } finally {
      await visit.close();
    }
  };
  const visits = new Set<Promise<void>>();
  const jobs = Math.min(lab.session.jobs(), coreCount());
  for (;;) {
    const group = visits.size < jobs && !lab.isOver() ? nextGroup() : undefined;
    if (group !== undefined) {
      busy.add(group);
      const visit: Promise<void> = visitGroup(group).finally(() => {
        busy.delete(group);
        visits.delete(visit);
      });
      visits.add(visit);
    } else if (visits.size > 0) await Promise.race(visits);
    else return;
  }
}
