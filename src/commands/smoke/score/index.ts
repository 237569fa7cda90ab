/** Scores each test file on five criteria, with the evidence for each. */
import type { TestRecord } from '../../../model/reach.js';
import type { Unanalysed } from '../../../model/reports.js';
import { CRITERIA, type Criterion, type Platform, type ScoredFile, type SmokeSettings } from '../../../model/smoke.js';
import type { TraitKind } from '../../../model/tests.js';
import { plural, wordsOf } from '../../../model/words.js';
import { globMatcher } from '../../../host/globs.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import type { Entry } from '../inventory/entry.js';
import { takeInventory } from '../inventory/index.js';
import { basePlatformOf } from '../inventory/platforms.js';
import { coverageValueOf, criticalityOf, flowsWith } from './importance.js';
import { measure } from './measurements.js';
import { stemOf } from './names.js';
import { Production } from './production.js';
import { type Rating, signsOf } from './rating.js';
import type { FileReach } from './reach.js';
import { speedOf } from './speed.js';
import { independenceOf, risksOf, stabilityOf } from './steadiness.js';

/** fastlane takes pictures for an app store's page. */
const FOR_THE_STORE = /^(?:Snapshot\.snapshot|Screengrab\.screenshot)\(/;

type Ratings = Record<Criterion, Rating>;

interface Request {
  settings: SmokeSettings;
  platforms?: Platform[];
  /** Absolute paths, one for each run. */
  results: string[];
  record?: TestRecord;
}

export interface Scored {
  files: ScoredFile[];
  reach: ReadonlyMap<string, FileReach>;
  isTimedByRecord: boolean;
  unanalysed: Unanalysed[];
  warnings: string[];
  notes: string[];
}

export async function scoreFiles(
  workspace: Workspace,
  { settings, platforms, results, record }: Request,
): Promise<Scored> {
  const supplied = await measure(workspace, results);
  const { entries, unanalysed, notes } = await takeInventory(workspace, settings.testDirs, platforms);
  const families = new Set(entries.map(({ inventory }) => basePlatformOf(workspace.layout, inventory.file)!));
  const recorded = record && (await (await import('./recorded.js')).recordedIn(workspace, record, families));
  const measured = recorded && results.length === 0 ? recorded.measured : supplied;
  const reach = recorded?.reach ?? new Map<string, FileReach>();
  const knownFlows = flowsWith(settings.criticalFlows);
  const overridesFor = overrideFinder(settings.overrides);
  const production = new Map<Platform, Production>();
  for (const family of families) production.set(family, await Production.read(workspace, family));

  const files = entries.map((entry): ScoredFile => {
    const { inventory } = entry;
    const family = basePlatformOf(workspace.layout, inventory.file)!;
    // A journey through the whole app has no one subject, whatever shares its name.
    const subject = inventory.layer === 'e2e' ? undefined : production.get(family)!.subjectOf(inventory.file);
    const speciality = specialityOf(entry);
    const { criticality, flows } = criticalityOf(inventory, { subject, speciality, flows: knownFlows });
    const { speed, ...duration } = speedOf(entry, measured);
    const reached = reach.get(inventory.file);
    const isRaised = reached?.criticality && reached.criticality[0] > criticality[0] && speciality !== 'screenshot';
    const ratings: Ratings = {
      criticality: isRaised ? reached.criticality! : criticality,
      speed,
      stability: stabilityOf(entry, measured),
      independence: independenceOf(entry),
      coverageValue: reached && !subject?.deprecated ? reached.coverageValue : coverageValueOf(subject),
      ...overridesFor(inventory.file),
    };
    return {
      ...inventory,
      ...weigh(ratings, settings.scoringWeights),
      ...duration,
      risks: risksOf(entry, measured),
      flows,
      speciality,
      worthless: worthlessness(entry),
    };
  });
  const isTimedByRecord =
    measured !== supplied && entries.some(({ running }) => running.some(({ id }) => measured.seconds.has(id)));
  const known = files.filter(({ file }) => reach.has(file)).length;
  if (known > 0) {
    const rest = known < files.length ? " The rest are scored from their code, and add nothing to a tier's reach." : '';
    notes.push(
      `The record gave the reach of ${known} of ${plural(files.length, 'file')}, for criticality and coverage value.${rest}`,
    );
  }
  notes.push(...(recorded?.notes ?? []));
  return { files, reach, isTimedByRecord, unanalysed, warnings: supplied.warnings, notes };
}

/** A later glob wins over an earlier one, and the file's own path over any glob. */
function overrideFinder(overrides: SmokeSettings['overrides']): (file: string) => Partial<Ratings> {
  const globs = Object.entries(overrides).map(([glob, { scores }]) => ({ matches: globMatcher([glob]), scores }));
  return (file) => {
    const given = [...globs.filter(({ matches }) => matches(file)), overrides[file]];
    const scores = given.flatMap((override) => Object.entries(override?.scores ?? {}));
    return Object.fromEntries(scores.map(([criterion, score]) => [criterion, [score, 'set in smoke.overrides']]));
  };
}

function weigh(
  ratings: Ratings,
  weights: Record<Criterion, number>,
): Pick<ScoredFile, 'scores' | 'evidence' | 'score'> {
  const byCriterion = <Value>(pick: (rating: Rating) => Value): Record<Criterion, Value> =>
    Object.fromEntries(CRITERIA.map((name) => [name, pick(ratings[name])])) as Record<Criterion, Value>;
  // Whole numbers add up exactly, and millionths keep a weight such as 0.125 whole.
  const millionths = CRITERIA.reduce((sum, name) => sum + ratings[name][0] * Math.round(weights[name] * 1e6), 0);
  return {
    scores: byCriterion(([score]) => score),
    evidence: byCriterion(([, evidence]) => evidence),
    score: Math.round(millionths / 1e4) / 100,
  };
}

function specialityOf({ inventory, running }: Entry): ScoredFile['speciality'] {
  const words = wordsOf(stemOf(inventory.file));
  const mostly = (kind: TraitKind, what = /(?:)/): boolean =>
    running.filter((test) => signsOf(test, kind).some((sign) => what.test(sign.what))).length * 2 > running.length;
  const isUi = inventory.type === 'ui';
  if (
    mostly('screenshot', /accessibility/i) ||
    /\b(?:a11y|accessibility)(?: audit)?(?: ui)? (?:tests?|spec)$/.test(words)
  ) {
    return 'accessibility';
  }
  // A journey that takes pictures on its way is still about the journey.
  const comparesPictures = inventory.layer !== 'e2e' && mostly('screenshot');
  // Outside a UI, a snapshot is as likely to be a type of the product.
  if (
    comparesPictures ||
    mostly('screenshot', FOR_THE_STORE) ||
    /\bscreenshot tests?$/.test(words) ||
    (isUi && /\b(?:snapshot|screenshot|visual)/.test(words))
  ) {
    return 'screenshot';
  }
  return mostly('performance') || /\b(?:performance|perf|benchmarks?)(?: tests?| spec)?$/.test(words)
    ? 'performance'
    : null;
}

function worthlessness({ running }: Entry): string | null {
  if (running.length === 0) return 'all its tests are skipped';
  if (running.some(({ canFail }) => canFail === 'yes')) return null;
  const sure = running.filter(({ canFail }) => canFail === 'no').length;
  if (sure === running.length) return 'none of its tests has a check that can fail';
  return sure * 2 >= running.length
    ? `${sure} of its ${running.length} tests cannot fail, and no check is seen in the rest`
    : null;
}
