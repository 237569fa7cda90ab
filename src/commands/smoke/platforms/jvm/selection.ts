import type { GeneratedFile } from '../../../../host/generated.js';
import { groupBy } from '../../../../model/group.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';
import type { Generation, ScheduledTier } from '../support.js';
import type { Member } from './route.js';
import type { Settings } from './today.js';

/** What one build runs at one tier. */
export interface TierRequest extends Generation {
  tier: ScheduledTier;
  build: string;
  /** Where this build's files go, in the output folder. */
  folder: string;
  members: Member[];
  classesOf(placed: Placed, depth: 'outer' | 'exact'): string[];
}

/** A shell line, to run from the root. */
export interface Launch {
  line: string;
  settings: Settings;
  onDevice: boolean;
}

export interface Selection {
  files: GeneratedFile[];
  launches: Launch[];
  notes: string[];
}

/** For files that one command must run: the first's settings, and what only the others set. */
export function joined(members: readonly Member[]): Settings {
  const all = members.map(({ settings }) => settings);
  const properties = groupBy(
    all.flatMap((settings) => settings.properties),
    (property) => property.split('=')[0],
  );
  return {
    ...all[0]!,
    properties: [...properties.values()].map(([first]) => first!),
    env: Object.fromEntries(all.toReversed().flatMap(({ env }) => Object.entries(env))),
  };
}
