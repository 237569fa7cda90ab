/** Answers that are worked out once, and that do not depend on where a ring of questions was first entered. */
import { markReads, noteRead, type Read, readsSince } from '../../languages/contract/memo.js';

/** Questions may lead to questions this deep, which is well within the stack. */
const DEEPEST = 200;

export class Question<Answer> {
  /** `provisional`: it rests on a question that is still open, and holds only until that one is closed. */
  state: 'new' | 'open' | 'provisional' | 'settled' = 'new';
  answer: Answer | undefined = undefined;
  reads: Read | undefined = undefined;
  /** The number of the earliest open question that it rests on; its own while it is open. */
  restsOn = 0;
  /** The questions that led back to this one. Its answer does not hold while one of them is open. */
  ring: Question<unknown>[] | undefined = undefined;
}

const provisional: Question<unknown>[] = [];
let depth = 0;
/** Questions are numbered from the outermost one. */
let opened = 0;
let earliest = Infinity;

/** Whether no question is open, so that whatever is worked out now is final. */
export function isNoneOpen(): boolean {
  return depth === 0;
}

/** Whether the question's `answer` is the one to use. An open question has none, which ends every cycle. */
export function isAnswered(question: Question<unknown>): boolean {
  const { state, ring } = question;
  if (state === 'new') return false;
  if (state !== 'settled') earliest = Math.min(earliest, question.restsOn);
  else if (ring && depth > 0 && ring.some((other) => other.state === 'open')) return false;
  noteRead(question.reads);
  return true;
}

/** `meanwhile` stands for the answer until the work is done. */
export function workOut<Answer>(
  question: Question<Answer>,
  work: () => Answer | undefined,
  meanwhile?: Answer,
): Answer | undefined {
  if (depth === DEEPEST) {
    earliest = 0;
    return meanwhile;
  }
  if (depth === 0) opened = 0;
  const number = opened++;
  const outer = earliest;
  const firstInner = provisional.length;
  const mark = markReads();
  question.state = 'open';
  question.restsOn = number;
  question.answer = meanwhile;
  question.reads = question.ring = undefined;
  earliest = Infinity;
  depth += 1;
  let isDone = false;
  try {
    question.answer = work();
    question.reads = readsSince(mark);
    isDone = true;
  } finally {
    depth -= 1;
    if (isDone && earliest < number) {
      question.state = 'provisional';
      question.restsOn = earliest;
      provisional.push(question);
      earliest = Math.min(earliest, outer);
    } else {
      question.state = isDone ? 'settled' : 'new';
      if (provisional.length > firstInner) question.ring = provisional.splice(firstInner);
      if (question.ring) for (const inner of question.ring) inner.state = 'new';
      earliest = outer;
    }
  }
  return question.answer;
}
