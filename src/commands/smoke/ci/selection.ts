/** For runners that select on the command line: a script for each tier, and the steps that run it. */
import { posix } from 'node:path';
import { pathFrom } from '../../../model/paths.js';
import type { PlannedFile } from '../../../model/smoke.js';
import {
  type Generated,
  type Generation,
  runningAt,
  SCHEDULED_TIERS,
  type ScheduledTier,
  type WorkflowStep,
} from '../platforms/support.js';
import { shellLine } from '../../../toolchains/shell/quote.js';
import { asArgument, type CommandLine } from '../../../toolchains/selection.js';

/** The files that a generated JavaScript script names, where the command is one of its lines. */
export function listedIn({ directory, words }: CommandLine): string[] | undefined {
  if (words[0] !== 'node' || !words[1]?.endsWith('node/only.cjs')) return undefined;
  const paths = words.slice(2, words.indexOf('--')).filter((word) => !word.startsWith('--runner='));
  return paths.map((path) => pathFrom(directory, path));
}

function lineOf({ directory, words }: CommandLine): string {
  const isLong = words.join(' ').length > 100;
  // A long command has a line for each path.
  const gapBefore = (word: string): string => (isLong && /[./]/.test(word) ? ' \\\n  ' : ' ');
  const command = words.map((word, index) => (index > 0 ? gapBefore(word) : '') + shellLine([word])).join('');
  return directory === '' ? command : `(cd ${shellLine([`./${directory}`])} && ${command})`;
}

export function stepOf(name: string, launches: CommandLine[]): WorkflowStep[] {
  return launches.length === 0 ? [] : [{ name, run: [...new Set(launches.map(lineOf))].join('\n') }];
}

function scriptOf(tier: ScheduledTier, launches: CommandLine[]): string {
  // A runner that is given no file runs every test, so an empty tier starts none.
  const lines = launches.map((launch) => `${lineOf(launch)} || status=1`);
  return [
    '#!/usr/bin/env bash',
    `# Runs ${tier} and the tiers before it. Start it in the repository's root. Written by \`testworth smoke --generate\`.`,
    'status=0',
    ...(lines.length > 0 ? lines : [`echo 'No test is in ${tier}.'`]),
    'exit "$status"\n',
  ].join('\n');
}

export function scriptedTiers(
  platform: string,
  files: readonly PlannedFile[],
  { outDir }: Generation,
  launchesOf: (selected: PlannedFile[]) => CommandLine[],
): Pick<Generated, 'files' | 'steps' | 'runsOn'> {
  const generated: Generated['files'] = [];
  const steps: Generated['steps'] = { T0: [], T1: [], T2: [] };
  for (const tier of SCHEDULED_TIERS) {
    const launches = launchesOf(runningAt(tier, files));
    const path = `${platform}/${tier.toLowerCase()}.sh`;
    generated.push({ path, content: scriptOf(tier, launches) });
    const run = shellLine(['bash', asArgument(posix.join(outDir, path))]);
    if (launches.length > 0) steps[tier] = [{ name: `Run ${tier}`, run }];
  }
  return { files: generated, steps, runsOn: 'ubuntu-latest' };
}
