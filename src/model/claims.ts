/** What a test says of the code, in a form that two revisions can be compared by. */
import type { Span } from './code.js';
import type { Expression } from './expression.js';

export type Relation =
  | 'equals'
  /** It holds the expected value, matches it in part, or matches a pattern. */
  | 'contains'
  | 'above'
  | 'below'
  | 'type'
  /** It is not null or not empty. */
  | 'present'
  | 'truthy'
  /** One of the expected conditions holds. */
  | 'either'
  /** `expected` is the type of the error. Its message is a claim of its own. */
  | 'raises'
  /** `expected` lists the arguments. The number of calls is a claim of its own. */
  | 'called'
  /** A matcher that is not known. */
  | 'other';

/** One thing that a check says. A check may say several. */
export interface Statement {
  subject: Expression;
  relation: Relation;
  isNegated?: boolean;
  expected?: Expression;
  tolerance?: number;
  isUnordered?: boolean;
  /** The words of a matcher that is not known. */
  matcher?: string;
  /** It only sees that a step went through, as the step's own failure would show. */
  isIncidental?: boolean;
}

export interface CheckClaim extends Statement {
  /** The check, or the call in the test that leads to it. */
  at: Span;
  /** The helper or hook that holds the check, and the check's place there. */
  helper?: { name: string; file: string; at: Span };
  /** The conditions without which nothing is checked in its place. */
  conditions: Expression[];
  subtest?: string;
  /** How many actions come before it. */
  step: number;
}

export interface Content {
  claims: CheckClaim[];
  /** The calls that stand as statements and are no checks. */
  actions: Expression[];
  /** Those of its hooks. */
  setUp: Expression[];
  /** The rows of the tables that it runs on. */
  rows: Expression[];
  /** The returns that pass over later checks. */
  exits: { at: Span; condition: Expression | undefined }[];
  /** The code that decides whether a skip in it, or in a helper, is reached. */
  skipConditions: string[];
  /** The helpers that it calls, each as `file::name`. */
  helpers: string[];
  /** It leads to more helpers than were followed. */
  isCut: boolean;
}
