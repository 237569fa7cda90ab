/** What library calls mean. Each front end lists its frameworks' calls as terms. */
import type { Code } from '../../../model/code.js';
import type { CheckStyle, Flaw } from '../../../model/tests.js';
import type { Call } from './names.js';

/** What an assertion says of its operands. */
export type Claim =
  | { relation: 'true' | 'false' | 'not-null'; actual: Code }
  | { relation: '==' | '!=' | '<' | '<=' | '>' | '>='; actual: Code; expected: Code };

export interface CheckMeaning {
  is: 'check';
  style: CheckStyle;
  /** The language's own, such as `assert` or `unwrap`: it counts in test code only. */
  native?: boolean;
  /** It must be awaited or returned. */
  async?: boolean;
  /** It looks again until it passes or gives up, so it waits for no later line. */
  polls?: boolean;
  /** Replaces `Vocabulary.caughtBy`; null when the failure is recorded whatever is caught. */
  caughtBy?: RegExp | null;
  claim?(call: Call): Claim | undefined;
}

export interface WaitMeaning {
  is: 'wait';
  /** In milliseconds; missing when it cannot be worked out. */
  duration(call: Call): number | undefined;
  /** It waits only where it is awaited or returned. */
  async?: boolean;
  /** A virtual clock does not shorten it. */
  alwaysReal?: boolean;
}

export type Meaning =
  | CheckMeaning
  /** It starts a check and does not finish it. Where its value is dropped, that is a fault. */
  | { is: 'unfinished-check'; form: (Flaw & { kind: 'incomplete' })['form'] }
  /** It may check, and there is no telling. `why` finishes the sentence "… may check: ". */
  | {
      is: 'possible-check';
      why: string;
      /** It checks nothing unless test code that holds one of the words has the pattern. `lacking` says so to the user. */
      needs?: { words: readonly string[]; pattern: RegExp; lacking: string };
    }
  | WaitMeaning
  /** A length of time, such as `time.Second` or `Duration.ofMillis(5)`. */
  | { is: 'duration'; milliseconds(call: Call): number | undefined }
  /** `needed`: the test may depend on this call even if its arguments do nothing. */
  | { is: 'print' | 'breakpoint'; needed?(call: Call): boolean }
  /** Its first string argument is the reason. A `skip` under a branch is conditional. */
  | { is: 'skip' | 'conditional-skip' | 'expected-failure' | 'todo' }
  /** These hold for the whole test, also from a hook before it. */
  | { is: 'virtual-clock' | 'captures-output' }
  /**
   * How it runs the functions that it is given.
   * `inline`: now, as part of the test. `subtest`: the same, and a skip there ends only that part.
   * `polled`: until they pass. `aside`: as a stub's body or on another thread, so their waits are not the test's.
   * `later`: after the test, unless the result is awaited. `unawaited`: now, and it does not wait for async ones.
   * `named`: it takes a title and a body, and the runner reports the subtest as a test of its own.
   */
  | { is: 'runs'; how: 'inline' | 'subtest' | 'polled' | 'aside' | 'later' | 'unawaited'; named?: boolean }
  /** It checks nothing, whatever its name or arguments suggest. */
  | { is: 'inert' };

export type Term = Meaning & {
  /** Tried on `Call.path`. The match must end in the chain's own links, not in those of an alias. */
  match: RegExp;
  /** The term applies only where the file or its project has one of these. */
  frameworks?: readonly string[];
  when?(call: Call): boolean;
};

export interface Vocabulary {
  /** The first that applies wins. A thrown value is looked up too, so `throw XCTSkip()` can be a skip. */
  terms: readonly Term[];
  /** The handler types that catch a failed assertion; it is tried on `''` for a handler that names none. */
  caughtBy: RegExp | null;
  /** Paths of the runner's handle, such as `testing.T`. Code that is given one and cannot be read may check. */
  handles?: RegExp;
  /** Paths of test libraries whose calls the terms may not all cover. Such a call may check. */
  unknownKits?: RegExp;
  /** A call of a function value that returns nothing, as its type and any method: `Consumer.accept`. */
  callbacks?: RegExp;
  /** A comment that is a check, such as `@ts-expect-error`. */
  checkingComment?: RegExp;
  /** Where any object is true: whether a library's call gives one that stands for an answer still to come. */
  truthy?(call: Call): 'promise' | 'locator' | undefined;
  /** Paths of the failures that end a test though no handler can hide them. Those that a handler can catch end it too. */
  fatal?: RegExp;
  /** An async routine that is called and not awaited fails no test. */
  mustAwait: boolean;
  /** An unused variable or import does not compile. */
  rejectsUnused?: boolean;
  /** `a[i]` is a property read: it neither throws for a missing entry nor makes one. */
  plainSubscripts?: boolean;
  /** Where the language writes `await`; `before` by default. */
  awaits?: 'before' | 'after';
}
