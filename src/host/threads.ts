import { readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { InputError } from '../model/errors.js';

/** Each thread has parsers and helpers of its own, so more would cost more memory than they save time. */
const MOST_THREADS = 4;

/** V8 ends the whole process when it cannot reserve a thread's address space. */
function isAddressSpaceLimited(): boolean {
  try {
    return /^Max address space\s+\d/m.test(readFileSync('/proc/self/limits', 'latin1'));
  } catch {
    return false;
  }
}

/** How many threads to use, where the work would keep `worthwhile` of them busy. */
export function threadCount(worthwhile: (most: number) => number): number {
  const asked = process.env.TESTWORTH_THREADS;
  if (asked && !/^[1-9]\d?$/.test(asked)) {
    throw new InputError(`TESTWORTH_THREADS is "${asked}". Set it to a whole number from 1 to 99, or unset it.`);
  }
  const count = asked ? Number(asked) : worthwhile(Math.min(availableParallelism(), MOST_THREADS));
  return count > 1 && !isAddressSpaceLimited() ? count : 1;
}

export function sizeOf(absolutePath: string): number {
  try {
    return statSync(absolutePath).size;
  } catch {
    return 0;
  }
}

/** Native syntax trees are freed only when the event loop turns. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
