/** Whether a test fails only because the tests that usually run before it were not selected. */
import { joinResults } from '../../evidence/results/index.js';
import { type Attempt, launchOnce } from '../../execution/launch.js';
import type { Context, Task } from '../../execution/task.js';
import type { TestRecord } from '../../model/reach.js';
import type { ListedTest } from '../../model/reports.js';
import type { Outcome } from '../../model/results.js';
import type { RunSelection } from '../../model/run-report.js';

/** A suite whose tests take longer is not run whole only to explain a failure. */
const QUICK_SUITE_SECONDS = 5;
/** The failures' files run again while they take at most this share of the suite's time. The quickest always does. */
const RERUN_SHARE = 0.25;

export interface Known {
  declared: readonly ListedTest[];
  record: TestRecord;
  selection: RunSelection;
}

function idsWith(outcome: Outcome, { tests }: Attempt, declared: readonly ListedTest[]): Set<string | null> {
  const results = tests.filter(({ status }) => status === outcome);
  return new Set(joinResults(results, declared).map(({ id }) => id));
}

/** Those of the failed tests that ran only in part. */
function filesToRerun(task: Task, suspects: readonly ListedTest[], known: Known, seconds: number): Set<string> {
  const selected = new Set(task.only?.map(({ id }) => id));
  const cut =
    task.parts?.flatMap((part) => (part.names ? part.files.only! : [])) ??
    known.declared.filter(({ id }) => !selected.has(id)).map(({ file }) => file);
  const failing = new Set(suspects.map(({ file }) => file));
  const times = new Map(cut.filter((file) => failing.has(file)).map((file) => [file, 0]));
  for (const { suiteName, file, duration } of known.record.tests)
    if (suiteName === task.name && times.has(file)) times.set(file, times.get(file)! + duration);
  let spent = 0;
  const quickest = [...times].toSorted(([, a], [, b]) => a - b);
  return new Set(quickest.filter(([, time], index) => (spent += time) <= seconds || index === 0).map(([file]) => file));
}

/** Gives the suite's warnings. The failure stands, whatever is found. */
export async function settleOrder(task: Task, first: Attempt, context: Context, known: Known): Promise<string[]> {
  const { declared, record, selection } = known;
  const recorded = record.tests.filter(({ suiteName }) => suiteName === task.name);
  const hadPassed = new Set(recorded.filter(({ outcome }) => outcome === 'passed').map(({ id }) => id));
  const failed = idsWith('failed', first, declared);
  const suspects = declared.filter(({ id }) => failed.has(id) && hadPassed.has(id));
  if (suspects.length === 0 || first.timedOut || context.options.signal?.aborted) return [];
  const seconds = recorded.reduce((sum, { duration }) => sum + duration, 0);
  const isQuick = seconds <= QUICK_SUITE_SECONDS;
  const files = filesToRerun(task, suspects, known, seconds * RERUN_SHARE);
  const neighbours = declared.filter(({ file }) => files.has(file));
  const plain = { ...context, options: { ...context.options, record: false, coverage: false, repeat: 1 } };
  const passingAmong = async (tests: ListedTest[], launched: Task): Promise<ListedTest[]> => {
    const attempt = await launchOnce(launched, plain, 1);
    const [passes, failures] = [idsWith('passed', attempt, declared), idsWith('failed', attempt, declared)];
    return tests.filter(({ id }) => passes.has(id) && !failures.has(id));
  };
  const isWorthRunning = isQuick || files.size > 0;
  const wider = { ...task, parts: undefined, only: isQuick ? undefined : neighbours };
  const passing = isWorthRunning ? await passingAmong(suspects, wider) : [];
  // One that now passes in the same selection is flaky, and order is not to blame.
  const flaky = passing.length > 0 ? await passingAmong(passing, task) : [];
  const warnings = passing.map((test) => {
    const { name, file, line } = test;
    if (flaky.includes(test)) return `"${name}" (${file}:${line}) is flaky: it failed, and passed when it ran again.`;
    selection.orderDependent.push({ suiteName: task.name, name, file, line });
    const company = isQuick ? 'in the whole suite' : 'with the rest of its file';
    return `"${name}" (${file}:${line}) is order-dependent: it fails in this selection, and passes ${company}.`;
  });
  if (!isQuick && passing.length < suspects.length) {
    selection.notes.push(`${task.name} was not run whole, so a failure may be due to a test that was left out.`);
  }
  return warnings;
}
