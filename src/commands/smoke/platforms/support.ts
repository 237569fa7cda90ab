/** What differs between platforms: how CI runs tests today, and how a tier is selected. */
import type { GeneratedFile } from '../../../host/generated.js';
import type { Layout } from '../../../model/layout.js';
import type { InventoryFile, PlannedFile } from '../../../model/smoke.js';
import type { Script } from '../../../toolchains/shell/commands.js';

/** A command that an existing CI workflow runs, with matrix values and local scripts filled in where they can be. */
export interface CiCommand {
  /** The workflow's file. */
  source: string;
  /** Relative to the root. */
  directory: string;
  words: string[];
  job?: CiJob | undefined;
}

/** What a GitHub Actions job has set when it comes to a command. */
export interface CiJob {
  /** The actions so far, with the one that runs the command. */
  actions: { uses: string; inputs: Record<string, string> }[];
  env: Record<string, string>;
  /** Its token may read GitHub Packages. */
  readsPackages: boolean;
  /** The steps before the command's own. Those of a local composite action stand in its place. */
  earlier: EarlierStep[];
  services: Record<string, unknown>;
  /** It runs on Linux for any pull request, in no container and with services that need no secret, so it is fit to be copied. */
  isPortable: boolean;
}

export interface EarlierStep {
  /** Its own keys, with known values filled in. `if` is left only where it could not be decided. */
  keys: Record<string, unknown>;
  script?: Script;
}

export interface Membership {
  /** The names of the plans or tasks that run each file today. */
  plans: Map<string, string[]>;
  /** What could not be told. With any, every file is taken to run. */
  warnings: string[];
  /** Those that run some file, for a platform without `todayAt`. */
  commands?: CiCommand[];
}

export interface Generation {
  layout: Layout;
  /** The output folder, relative to the root, with forward slashes. */
  outDir: string;
  gradleStyle: 'filter' | 'tags' | 'suite';
}

/** A step of a GitHub Actions job, under its own keys: `name`, `uses`, `with`, `run`, `working-directory`. */
export type WorkflowStep = Record<string, string | Record<string, string>>;

export const SCHEDULED_TIERS = ['T0', 'T1', 'T2'] as const;
export type ScheduledTier = (typeof SCHEDULED_TIERS)[number];

/** What comes before today's tests, and the workflow lacks. */
export interface NotCarried {
  source: string;
  /** Such as `the step "Write the key"`. */
  what: string;
}

export interface Generated {
  files: GeneratedFile[];
  /** The paths of those files that are the same for every plan. */
  helpers?: string[];
  /** The test files that none of them can run. */
  unselected?: string[];
  /** Those of `unselected` that a part of the build which was not seen may run. */
  unresolved?: string[];
  /** The test files of developer tools that nothing tests today. */
  ofTools?: string[];
  runsOn: string;
  /** After the checkout, and before any tier. */
  setUp: WorkflowStep[];
  /** What runs a tier together with those before it. No steps when they hold no test. */
  steps: Record<ScheduledTier, WorkflowStep[]>;
  /** The service containers of each tier's job. */
  services?: Partial<Record<ScheduledTier, Record<string, unknown>>>;
  /** The commands of today's CI whose jobs show how to prepare for a tier. */
  todayAt?(tier: ScheduledTier): CiCommand[];
  /** Today's test commands that the release job is not known to include. */
  uncovered?: CiCommand[];
  notCarried?: NotCarried[];
  /** What a person has to do to put the files to use. */
  notes: string[];
  /** The build needs a token that may read GitHub Packages. */
  readsPackages?: boolean;
}

export interface PlatformSupport {
  /** Throws `InputError` for a plan or project file that cannot be read. */
  membership(layout: Layout, files: readonly InventoryFile[], commands: readonly CiCommand[]): Membership;
  /** `files` are this platform's own, of every tier. */
  generate(files: readonly PlannedFile[], generation: Generation): Generated;
}

/** The files that run when a tier does. */
export function runningAt(tier: ScheduledTier, files: readonly PlannedFile[]): PlannedFile[] {
  return files.filter((file) => file.tier <= tier);
}
