/** Whether the generated files run the plan. They are generated again in memory, and compared. */
import { join } from 'node:path';
import { parse } from 'yaml';
import { existingBytes } from '../../../host/bytes.js';
import { decode } from '../../../host/decode.js';
import { checksumOf, type GeneratedFile, readManifest } from '../../../host/generated.js';
import { shownPath } from '../../../host/shown-path.js';
import { nameOf } from '../../../model/paths.js';
import { GRADLE_STYLES, type PlanCheck } from '../../../model/smoke.js';
import { recordOf, stringsOf, valueAt } from '../../../toolchains/manifests.js';
import { textOf } from '../../../toolchains/read.js';
import { notCarriedText } from '../ci/carried.js';
import { type Generation, SCHEDULED_TIERS } from '../platforms/support.js';
import type { Plan } from './index.js';
import { type Concern, outcome } from './placement.js';
import { ciFiles, type PlatformFiles, UNRESOLVED } from './platforms.js';

type Problems = Record<'broken' | 'untold', Concern[]>;

const ID = 'generated';
const TITLE = 'The generated files run the plan';
const REMEDY = 'run `testworth smoke --generate`';

function commandsOf(steps: unknown): string {
  return [steps]
    .flat()
    .flatMap((step) => stringsOf(valueAt(step, 'run') ?? valueAt(step, 'with', 'script')))
    .join('\n');
}

/** What the job of each tier runs. A newer version of an action changes none of it. */
function jobsOf(workflow: string): string[] {
  let jobs: Record<string, unknown> = {};
  try {
    jobs = recordOf(valueAt(parse(workflow, { logLevel: 'error' }), 'jobs'));
  } catch {
    // A broken workflow runs nothing.
  }
  return SCHEDULED_TIERS.map((tier) => commandsOf(valueAt(jobs, tier.toLowerCase(), 'steps')));
}

function keepsEveryWord(expected: readonly string[], found: readonly string[]): boolean {
  const wordsIn = (text: string): string[] => text.replaceAll(/^\s*(?:#|\/\/).*/gm, '').match(/[^\s"'\\,()]+/g) ?? [];
  return expected.every((text, index) => {
    const kept = new Set(wordsIn(found[index]!));
    return wordsIn(text).every((word) => kept.has(word));
  });
}

function compare(generated: PlatformFiles, folder: string, { layout }: Generation): Problems {
  const manifest = readManifest(folder);
  const problems: Problems = { broken: [], untold: [] };
  const partsOf = (file: GeneratedFile, text: string): string[] =>
    file === generated.workflow ? jobsOf(text) : [text.replaceAll('\r\n', '\n')];
  for (const expected of [...generated.files, generated.workflow]) {
    const path = join(folder, expected.path);
    const [file, bytes] = [shownPath(layout.root, path), existingBytes(path)];
    if (!bytes) {
      // A workflow may have been moved to where GitHub reads it.
      if (expected !== generated.workflow || !layout.has(copyOf(generated)))
        problems.broken.push({ file, detail: `is missing; ${REMEDY}` });
      continue;
    }
    const wanted = partsOf(expected, decode(Buffer.from(expected.content)));
    const found = partsOf(expected, decode(bytes));
    if (wanted.every((text, index) => text === found[index])) continue;
    if (manifest.get(expected.path) === checksumOf(bytes)) {
      if (!generated.helpers?.includes(expected.path))
        problems.broken.push({ file, detail: `was generated for other tests or tiers; ${REMEDY}` });
    } else if (keepsEveryWord(wanted, found)) {
      problems.untold.push({ file, detail: 'was edited, so what it runs cannot be told' });
    } else {
      problems.broken.push({ file, detail: `was edited, and lacks a part of the plan; ${REMEDY} with --force` });
    }
  }
  // The copy is the team's to change, so a difference may be meant.
  const copy = copyOf(generated);
  const steps = SCHEDULED_TIERS.map((tier) => commandsOf(generated.steps[tier]));
  if (layout.has(copy) && !keepsEveryWord(steps, jobsOf(textOf(layout, copy))))
    problems.untold.push({
      file: copy,
      detail: "lacks a part of the generated workflow's test steps; copy them again",
    });
  return problems;
}

function copyOf({ workflow }: PlatformFiles): string {
  return `.github/workflows/${nameOf(workflow.path)}`;
}

function unselectedIn({ files }: Plan, { unselected, unresolved }: PlatformFiles): Concern[] {
  const left = new Set(unselected?.filter((file) => !unresolved?.includes(file)));
  return files
    .filter(({ file, tier }) => tier !== 'T3' && left.has(file))
    .map(({ file, tier }) => ({ file, detail: `is in ${tier}, but no generated file can run it; pin it to T3` }));
}

function unresolvedIn({ files }: Plan, { unresolved }: PlatformFiles): Concern[] {
  return files
    .filter(({ file, tier }) => tier !== 'T3' && unresolved?.includes(file))
    .map(({ file }) => ({ file, detail: UNRESOLVED }));
}

function notCarriedIn({ notCarried = [] }: PlatformFiles): Concern[] {
  return notCarried.map((each) => ({ file: each.source, detail: notCarriedText(each) }));
}

/** For files that are about to be written. */
export function checkWritten(plan: Plan, written: readonly PlatformFiles[]): PlanCheck {
  return outcome(ID, TITLE, {
    broken: written.flatMap((generated) => unselectedIn(plan, generated)),
    untold: written.flatMap((generated) => [...unresolvedIn(plan, generated), ...notCarriedIn(generated)]),
  });
}

export async function checkGenerated(plan: Plan, folder: string, generation: Generation): Promise<PlanCheck> {
  const isGenerated = plan.platforms.some((platform) => existingBytes(join(folder, `workflows/smoke-${platform}.yml`)));
  if (!isGenerated && ![...readManifest(folder).keys()].some((path) => path.startsWith('workflows/')))
    return { id: ID, title: TITLE, status: 'not-applicable', concerns: [] };
  const all: Problems[] = [];
  for (const platform of plan.platforms) {
    // Which style was generated is not stored, so the one that fits best is taken.
    let best: Problems | undefined;
    for (const gradleStyle of platform === 'android' || platform === 'jvm' ? GRADLE_STYLES : [generation.gradleStyle]) {
      const generated = await ciFiles(plan, platform, { ...generation, gradleStyle });
      const { broken, untold } = compare(generated, folder, generation);
      broken.push(...unselectedIn(plan, generated));
      untold.push(...unresolvedIn(plan, generated), ...notCarriedIn(generated));
      if (!best || broken.length < best.broken.length) best = { broken, untold };
      if (broken.length === 0) break;
    }
    all.push(best!);
  }
  return outcome(ID, TITLE, {
    broken: all.flatMap(({ broken }) => broken),
    untold: all.flatMap(({ untold }) => untold),
  });
}
