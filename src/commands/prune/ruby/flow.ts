/** Branches, loops and early exits. A condition that cannot be told runs every arm, each under its assumption. */
import type { Attempt, Block, Code } from '../../../model/code.js';
import type { Assumption } from './host.js';
import { type Frame, NIL, plain, term, truthOf, type Value } from './values.js';

/** Unwinds to the routine that `return`, `next` or `raise` leaves. */
export class Leaving {
  constructor(
    readonly value: Value,
    readonly raises = false,
  ) {}
}

export interface Runner {
  readonly assumptions: Assumption[];
  evaluate(code: Code, frame: Frame): Value;
  run(steps: readonly Code[], frame: Frame): Value;
  store(target: Code, value: Value, frame: Frame): void;
  /** Notes a result that the running routine gives on some paths only. */
  mayReturn(value: Value): void;
}

/** One of several values. */
export function either(values: readonly Value[]): Value {
  const [first = NIL] = values;
  const isSame = (value: Value): boolean =>
    value === first || (value.kind === 'plain' && first.kind === 'plain' && value.value === first.value);
  return values.every(isSame) ? first : term('@either', undefined, [...values]);
}

export function assuming<T>({ assumptions }: Pick<Runner, 'assumptions'>, assumption: Assumption, work: () => T): T {
  const depth = assumptions.length;
  assumptions.push(assumption);
  try {
    return work();
  } finally {
    assumptions.length = depth;
  }
}

const LOOP = '@loop';

export function loopingOver(subject: Value | undefined): Assumption {
  return { condition: term(LOOP, subject), holds: true };
}

export function isInLoop({ assumptions }: Pick<Runner, 'assumptions'>): boolean {
  return assumptions.some(({ condition }) => condition.kind === 'term' && condition.name === LOOP);
}

type Arm = [Assumption, readonly Code[]];

function runArms(runner: Runner, arms: readonly Arm[], frame: Frame): Value {
  const values: Value[] = [];
  const left: [Assumption, Leaving][] = [];
  for (const [assumption, steps] of arms) {
    try {
      values.push(assuming(runner, assumption, () => runner.run(steps, frame)));
    } catch (error) {
      if (!(error instanceof Leaving)) throw error;
      left.push([assumption, error]);
    }
  }
  if (values.length === 0) throw new Leaving(either(left.map(([, { value }]) => value)));
  // What follows in the routine runs only where no arm has left it.
  for (const [{ condition, holds }, { value, raises }] of left) {
    runner.mayReturn(value);
    runner.assumptions.push({ condition, holds: !holds, isGuarded: raises });
  }
  return either(values);
}

/** Runs steps that are reached only under the assumption, and gives their value. */
export function runWhere(runner: Runner, assumption: Assumption, steps: readonly Code[], frame: Frame): Value {
  const arms: Arm[] = [
    [assumption, steps],
    [{ ...assumption, holds: !assumption.holds }, []],
  ];
  const value = runArms(runner, arms, frame);
  return value.kind === 'term' && value.name === '@either' ? (value.args[0] ?? NIL) : value;
}

function runCase(runner: Runner, { heads, arms }: Block, frame: Frame): Value {
  const [subject = NIL, ...tests] = heads.map((head) => runner.evaluate(head, frame));
  if (subject.kind === 'plain' && tests.every(({ kind }) => kind === 'plain') && arms.every(([first]) => first)) {
    const matching = heads[1 + tests.findIndex((test) => test.kind === 'plain' && test.value === subject.value)];
    const hasElse = (arms.at(-2)?.[0]?.start ?? 0) > (heads.at(-1)?.start ?? 0);
    const otherwise = hasElse ? arms.at(-1) : [];
    const arm = matching && matching !== heads[0] ? arms.find(([first]) => first!.start > matching.start) : otherwise;
    return runner.run(arm ?? [], frame);
  }
  const when = (index: number): Assumption => ({ condition: term('@when', subject, [plain(index)]), holds: true });
  return runArms(
    runner,
    [...arms, []].map((steps, index) => [when(index), steps]),
    frame,
  );
}

function runBranch(runner: Runner, code: Block, frame: Frame): Value {
  const [head] = code.heads;
  const isCase = /^case\b/.test(frame.file.text.slice(code.start, code.start + 5));
  if (!head || isCase) return runCase(runner, code, frame);
  const [then = [], otherwise = []] = code.arms;
  let condition = runner.evaluate(head, frame);
  const truth = truthOf(condition);
  if (truth !== undefined) return runner.run(truth ? then : otherwise, frame);
  let holds = true;
  while (condition.kind === 'term' && condition.name === '!' && condition.receiver) {
    [condition, holds] = [condition.receiver, !holds];
  }
  const arms: Arm[] = [
    [{ condition, holds }, then],
    [{ condition, holds: !holds }, otherwise],
  ];
  return runArms(runner, arms, frame);
}

export function runBlock(runner: Runner, code: Block, frame: Frame): Value {
  if (code.role === 'branch') return runBranch(runner, code, frame);
  const [head] = code.heads.map((one) => runner.evaluate(one, frame));
  const steps = code.arms.flat();
  if (code.role !== 'plain') return runWhere(runner, loopingOver(head), steps, frame);
  if (!head) return runner.run(steps, frame);
  // `a, b = value`
  for (const [index, step] of steps.entries()) {
    runner.store(step, head.kind === 'list' ? (head.items[index] ?? NIL) : term('[]', head, [plain(index)]), frame);
  }
  return head;
}

export function runAttempt(runner: Runner, { steps, handlers, after }: Attempt, frame: Frame): Value {
  try {
    return runner.run(steps, frame);
  } finally {
    for (const handler of handlers) {
      const condition = term('@rescue', undefined, handler.types.map(plain));
      runWhere(runner, { condition, holds: true }, handler.steps, frame);
    }
    runner.run(after, frame);
  }
}
