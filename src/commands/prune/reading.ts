/** What a stack finds out about a browser test. `judge.ts` alone turns that into a verdict. */
import type { Unread } from '../../model/prune.js';
import type { TestCase } from '../../model/tests.js';
import type { ReadFile } from '../../analysis/workspace/index.js';

export interface BrowserTest extends ReadFile {
  test: TestCase;
}

/** A live lower test, by the line that `list` gives it. */
export interface Citation {
  file: string;
  line: number;
}

/** How far one lower test goes towards one outcome. */
export interface Support {
  test: Citation;
  /**
   * `strong`: the same action, role, branch, input and value. `equivalent`: the same effect, observed in another way.
   * `weak`: status only, another role, stubbed, or below the route.
   */
  strength: 'strong' | 'equivalent' | 'weak';
  /** For all but `strong`, how it falls short. It follows "the lower test": "checks only the status". */
  shortfall?: string;
  /** What keeps this test from being cited beyond doubt: it is conditional or stubbed. Each is a whole clause. */
  doubts: string[];
  /** What was not read of it. With any, it covers nothing. */
  unread?: Unread[];
  /** What it must be given before it can check the claim: `render_views`. */
  needs?: string;
  /** Its set-up or input is not the browser test's, so the gap needs a case of its own beside it. */
  isOtherCase?: boolean;
  /** It sends no request, so it cannot take the gap. It is named in the note, and never cited. */
  isBelowRoute?: boolean;
  /** Among supports of one strength, the lower comes first: 0 for a test of the same action, more for each layer further off. */
  distance: number;
}

/** One outcome that the browser test asserts. */
export interface Claim {
  /** A noun phrase that an engineer can write an assertion from: `the flash "added"`. */
  what: string;
  /** The case that it holds in, said once for the claims that share it: `after vendors#create as admin`. */
  when?: string;
  supports: Support[];
}

export interface BrowserSignal {
  /** It follows "it": "drags and drops". */
  what: string;
  /** A lower test could do it too, at a cost. */
  movable: boolean;
}

/** One expansion of a browser test: a test in a loop or a shared group has several. */
export interface Reading {
  browserOnly: BrowserSignal[];
  /** Set for a test that uses no browser. It follows "it": "only calls the API". */
  lowerAlready?: string;
  claims: Claim[];
  /** The decisive actions, such as `vendors#create` or `POST /login`. */
  actions: string[];
  /** What rules out a deletion beyond doubt, such as a second request. Each is a whole clause. */
  doubts: string[];
  /** What was not read on the way to its claims, which rules out any deletion. */
  unread: Unread[];
  /** Where a new lower test would go. */
  home: { layer: string; path: string };
  /** The actions of the forms that it submits. */
  forms: string[];
  /** Opinion, which never changes the verdict. */
  notes: string[];
}

export interface Stack {
  /** Never throws for odd code. No reading at all means that nothing runs the test, as in a shared group that none includes. */
  read(test: BrowserTest): Reading[];
  /** What it had to do without, as whole sentences. Read after the last test. */
  lacked(): string[];
}
