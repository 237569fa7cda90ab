/** `--budget SECONDS`: the tests that reach most production code in that much of their recorded time. */
import { numbering } from '../../evidence/record/numbering.js';
import { InputError } from '../../model/errors.js';
import { Basket, type Candidate } from '../../model/greedy.js';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { ListedTest } from '../../model/reports.js';
import { plural } from '../../model/words.js';
import { textOf } from '../../toolchains/read.js';
import type { Choice, Step } from '../../selection/choice.js';
import { timesIn } from './times.js';

const NAMED_TESTS = 5;

interface Item extends Candidate {
  isFirst: boolean;
  unknown: 'time' | 'reach' | undefined;
}

interface Test extends Item {
  choice: Choice;
  test: ListedTest & { withItsFile?: boolean };
}

/** Tests that run together or not at all. */
interface Bundle extends Item {
  tests: Test[];
}

function bundleOf(tests: Test[]): Bundle {
  const unknown = (['time', 'reach'] as const).find((kind) => tests.some((one) => one.unknown === kind));
  const regions = tests.length === 1 ? tests[0]!.regions : [...new Set(tests.flatMap((one) => one.regions))];
  return { tests, seconds: secondsOf(tests), regions, unknown, isFirst: tests.some(({ isFirst }) => isFirst) };
}

/** A group or a file is taken whole where its runner cannot pick one of its tests out. */
function bundlesOf(inFile: Test[], layout: Layout): Bundle[] {
  const { choice, test: first } = inFile[0]!;
  const { nameableOf } = choice.task;
  const text = nameableOf ? textOf(layout, first.file) : '';
  const groups = inFile.flatMap(({ test }) => {
    const titles = nameableOf?.(test, text);
    return titles && titles.length <= test.suite.length ? [titles] : [];
  });
  groups.sort((a, b) => a.length - b.length);
  if (groups[0]?.length === 0) for (const one of inFile) one.test = { ...one.test, withItsFile: true };
  const unitOf = (one: Test): unknown =>
    groups.find((titles) => titles.every((title, depth) => one.test.suite[depth] === title)) ?? one;
  return [...groupBy(inFile, unitOf).values()].map(bundleOf);
}

function fill(basket: Basket<Bundle>, tests: readonly Bundle[]): void {
  const quickestFirst = tests.toSorted((a, b) => a.seconds - b.seconds);
  // A test that the record has never seen is new, and the likeliest to say something.
  basket.take(tests.filter(({ unknown }) => unknown === 'time'));
  basket.takeBest(tests, (count) => (count === 0 ? 1 : 0));
  basket.take(quickestFirst.filter(({ unknown }) => unknown === 'reach'));
  basket.takeBest(tests, (count) => 1 / (count + 1) ** 2);
  basket.take(quickestFirst);
}

function namesOf(tests: readonly Test[]): string {
  const names = tests.slice(0, NAMED_TESTS).map(({ test }) => `"${test.name}" (${test.file}:${test.line})`);
  return names.join(', ') + (tests.length > NAMED_TESTS ? ` and ${tests.length - NAMED_TESTS} more` : '');
}

function secondsOf(tests: Iterable<Test>): number {
  return [...tests].reduce((sum, { seconds }) => sum + seconds, 0);
}

function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((part / whole) * 1000) / 1000;
}

export const byBudget: Step = (choices, { context: { layout, options }, record, selection, warnings }) => {
  const suites = new Set(record?.tests.map(({ suiteName }) => suiteName));
  if (!record || !choices.some(({ task }) => suites.has(task.name))) {
    const cause = ['--budget needs a record of these tests, and there is none.', ...warnings].join(' ');
    throw new InputError(`${cause} Make one with \`testworth run --record\`.`);
  }
  const [times, regions] = [timesIn(record), numbering(record, layout)];
  const tests = choices.flatMap((choice) => {
    const { name } = choice.task;
    if (!suites.has(name)) {
      warnings.push(`${name} is not in the record, so its time is unknown, and --budget leaves it out.`);
      return [];
    }
    const changed = new Map((choice.tests === 'all' ? choice.declared : choice.tests).map((test) => [test.id, test]));
    return choice.declared.flatMap((test): Test[] => {
      const recorded = times.recorded(name, test);
      if (test.status !== 'active' && (recorded?.outcome ?? 'skipped') === 'skipped') return [];
      const hits = recorded?.hits();
      const unknown = hits ? undefined : recorded ? 'reach' : 'time';
      const [seconds, isFirst] = [times.secondsOf(name, test), options.changed === true && changed.has(test.id)];
      return [
        {
          choice,
          test: changed.get(test.id) ?? test,
          isFirst,
          unknown,
          seconds,
          regions: hits ? regions.of(hits) : [],
        },
      ];
    });
  });
  const files = groupBy(tests, ({ choice, test }) => `${choice.task.name} ${test.file}`);
  const bundles = [...files.values()].flatMap((inFile) => bundlesOf(inFile, layout));
  const basket = new Basket<Bundle>(options.budget!, regions.count());
  for (const some of [bundles.filter(({ isFirst }) => isFirst), bundles]) fill(basket, some);
  const chosen = new Set([...basket.chosen].flatMap((bundle) => bundle.tests));
  if (chosen.size === 0 && tests.length > 0) {
    const least = bundles.reduce((seconds, test) => Math.min(seconds, test.seconds), Infinity);
    throw new InputError(`No test fits a budget of ${options.budget} s. The quickest takes ${least.toFixed(3)} s.`);
  }

  const whole = new Basket<Test>(Infinity, regions.count());
  whole.take(tests);
  const unknown = tests.filter((one) => one.unknown);
  selection.budget = {
    seconds: Math.round(secondsOf(chosen) * 1000) / 1000,
    timeShare: shareOf(secondsOf(chosen), secondsOf(tests)),
    reachShare: shareOf(basket.reached, whole.reached),
    unknown: unknown.map((one) => {
      const { name, file, line } = one.test;
      return { name, file, line, lacks: one.unknown!, selected: chosen.has(one) };
    }),
  };
  for (const [isChosen, some] of groupBy(unknown, (one) => chosen.has(one))) {
    const text = `${plural(some.length, 'test')} of unknown reach or time: ${namesOf(some)}.`;
    if (isChosen) selection.notes.push(`The budget includes ${text}`);
    else warnings.push(`The budget leaves out ${text}`);
  }
  const missed = tests.filter((one) => one.isFirst && !chosen.has(one));
  if (missed.length > 0) {
    warnings.push(
      `The budget leaves out ${plural(missed.length, 'test')} that the change may fail: ${namesOf(missed)}.`,
    );
  }
  const bySuite = groupBy(tests, ({ choice }) => choice);
  return choices.map((choice) => {
    const own = bySuite.get(choice) ?? [];
    const kept = own.filter((one) => chosen.has(one)).map(({ test }) => test);
    return { ...choice, tests: kept.length > 0 && kept.length === own.length ? 'all' : kept };
  });
};
