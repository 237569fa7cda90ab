/** `--shard I/N`. Each machine works out all N shards from the files and the record, and runs its own. */
import { createHash } from 'node:crypto';
import { shardOf } from '../../execution/options.js';
import { groupBy } from '../../model/group.js';
import type { ListedTest } from '../../model/reports.js';
import { compareText, plural } from '../../model/words.js';
import type { Part } from '../../toolchains/parts.js';
import { balance, type Load } from './balance.js';
import type { Choice, Selecting, Step } from '../../selection/choice.js';
import { timesIn } from './times.js';

/** A slice of a file is a launch of its own, which takes at least this many seconds. */
const LAUNCH_SECONDS = 0.2;
const PROMISED_BALANCE = 1.15;

/** A suite, a file, or the tests of one name in a file. */
interface Unit extends Load {
  tests: readonly ListedTest[];
  file?: string;
  name?: string;
  pieces?: Unit[];
}

type Bins = ReadonlyMap<Load, number>;

function unitsOf(
  { task, declared, tests }: Choice,
  weightOf: (test: ListedTest) => number,
  { context: { options } }: Selecting,
): Unit[] {
  if (tests !== 'all' && tests.length === 0) return [];
  const own = (tests === 'all' ? declared : tests).toSorted((a, b) => compareText(a.id, b.id));
  const unitOf = (some: readonly ListedTest[]): Unit => ({
    tests: some,
    weight: some.reduce((sum, test) => sum + weightOf(test), 0),
  });
  const division = own.length > 0 ? task.divide?.(options.args ?? []) : undefined;
  if (!division) return [unitOf(own)];
  // A selection uses the runner's one title filter, and the coverage of several launches is not added up.
  const canSlice = tests === 'all' && !options.coverage;
  return [...groupBy(own, (test) => division(test).file)].map(([file, inFile]) => {
    const named = canSlice ? [...groupBy(inFile, (test) => division(test).name)] : [];
    return { ...unitOf(inFile), file, pieces: named.map(([name, some]) => ({ ...unitOf(some), file, name })) };
  });
}

/** One slice takes every test that the others do not name. It is the one with the tests that have no name. */
function sliceOf({ file, pieces }: Unit, bins: Bins, shard: number): Part[] {
  const slices = groupBy(pieces!, (piece) => bins.get(piece)!);
  if (!slices.has(shard)) return [];
  const rest = bins.get(pieces!.find(({ name }) => name === undefined) ?? pieces![0]!);
  const namesIn = (bin: number): string[] => slices.get(bin)!.map(({ name }) => name!);
  const before = [...slices.keys()].filter((bin) => bin !== rest && (shard === rest || bin < shard));
  const names = { only: shard === rest ? undefined : namesIn(shard), except: before.flatMap(namesIn) };
  return [{ files: { only: [file!], except: [] }, names }];
}

/** The shard with the suite's first whole file also takes every file that is not known to hold a test. */
function partsOf(units: readonly Unit[], bins: Bins, shard: number): Part[] {
  const whole = units.filter((unit) => bins.has(unit));
  const own = whole.filter((unit) => bins.get(unit) === shard);
  const slices = units.filter((unit) => !bins.has(unit)).flatMap((unit) => sliceOf(unit, bins, shard));
  const filesOf = (some: readonly Unit[]): string[] => some.map(({ file }) => file!);
  if (bins.get(whole[0] ?? units[0]!.pieces![0]!) === shard) {
    return [{ files: { except: filesOf(units.filter((unit) => bins.get(unit) !== shard)) } }, ...slices];
  }
  return own.length > 0 ? [{ files: { only: filesOf(own), except: [] } }, ...slices] : slices;
}

function leavesOf(units: readonly Unit[], bins: Bins): Unit[] {
  return units.flatMap((unit) => (bins.has(unit) ? unit : unit.pieces!));
}

function narrowed(choice: Choice, units: readonly Unit[], bins: Bins, shard: number): Choice {
  const leaves = leavesOf(units, bins);
  const own = leaves.filter((unit) => bins.get(unit) === shard);
  if (own.length === leaves.length) return choice;
  const tests = own.flatMap((unit) => unit.tests);
  if (own.length === 0 || choice.tests !== 'all') return { ...choice, tests };
  return { ...choice, tests, task: { ...choice.task, parts: partsOf(units, bins, shard) } };
}

export const byShard: Step = (choices, selecting) => {
  const { context, record, selection } = selecting;
  const { index, count } = shardOf(context.options.shard!);
  const times = record && timesIn(record);
  const suites = choices.map((choice) =>
    unitsOf(choice, (test) => times?.secondsOf(choice.task.name, test) ?? 1, selecting),
  );
  const all = suites.flat();
  // A suite whose tests only its command knows is taken to be as long as the others, unless it has no test files.
  const known = suites.filter((units) => units[0]?.tests.length).length;
  const usual = known > 0 ? all.reduce((sum, { weight }) => sum + weight, 0) / known : 1;
  for (const [at, [unit]] of suites.entries()) {
    if (unit?.tests.length === 0 && choices[at]!.task.testFiles?.length !== 0) unit.weight = usual;
  }
  // Bins beyond the number of tests stay empty.
  const used = Math.min(
    count,
    all.reduce((sum, { tests }) => sum + (tests.length || 1), 1),
  );
  const { bins, totals } = balance(all, used, times ? LAUNCH_SECONDS : 0);

  const layout = suites.map((units) => leavesOf(units, bins).map((unit) => [unit.file, unit.name, bins.get(unit)]));
  const plan = createHash('sha256')
    .update(JSON.stringify([count, layout]))
    .digest('hex')
    .slice(0, 8);
  const total = totals.reduce((sum, one) => sum + one, 0);
  const share = times ? `, about ${(totals[index - 1] ?? 0).toFixed(1)} s of ${total.toFixed(1)} s` : '';
  const basis = times ? 'by recorded time' : 'by count, as there is no record';
  selection.notes.push(`Shard ${index}/${count} of plan ${plan}, ${basis}${share}. All shards must show this plan.`);
  const [largest] = leavesOf(all, bins).toSorted((a, b) => b.weight - a.weight);
  if (largest && largest.tests.length > 1 && largest.weight > (total / count) * PROMISED_BALANCE) {
    const suiteName = choices[suites.findIndex((units) => leavesOf(units, bins).includes(largest))]!.task.name;
    const what = `${plural(largest.tests.length, 'test')} of ${largest.file ?? suiteName}`;
    selection.notes.push(`The shards are uneven, since ${what} stay together.`);
  }
  return choices.map((choice, at) => narrowed(choice, suites[at]!, bins, index - 1));
};
