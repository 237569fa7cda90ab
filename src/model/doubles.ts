/** What a test's doubles do to it. The mock rules judge these facts. */
import type { Span } from './code.js';

export type IoFamily = 'process' | 'file system' | 'HTTP' | 'database';

/**
 * What a double does when it is called. `real`: it calls through. `fault`: it raises or rejects.
 * `computed`: a function works the answer out. `none`: nothing was said.
 */
export type Answer = 'none' | 'value' | 'computed' | 'fault' | 'real';

/** A double that is live in the test. Spies, faults, clocks, flags and silenced logs are left out. */
export interface Double extends Span {
  /** What it stands for, as the code spells it: `Quote.gross`, `./db`, `JdbcTemplate`. */
  name: string;
  answer: Answer;
  family?: IoFamily;
  /** Only a word in a name of the project's own tells the family. */
  isFamilyGuessed: boolean;
  /** Real code that the test runs is seen to use it. Looked for only in integration and e2e tests. */
  isOnPath?: boolean;
  /** The URL that it answers for. */
  address?: string;
  /** It replaces a member of a real object or module of the project. */
  inProject: boolean;
  /** The test also checks that it is called. */
  verified: boolean;
}

export interface Action extends Span {
  /** The called function's name. */
  name: string;
}

/** The test calls a double itself, and checks what comes back or that it was called. */
export interface Interception {
  double: Double;
  action: Action;
  check: Span;
  /** A hand-written double with logic of its own, which may be what is being tested. */
  mayBeSubject: boolean;
  /** A name in the call could not be resolved, so it may be real code that only takes the double. */
  isGuessed: boolean;
}

/** The test's checks, when every one of them is of calls to doubles. */
export interface CallChecks {
  first: Span;
  double: string;
  /** The last names of the doubles that are checked. */
  members: string[];
  /** Arguments, order, a count other than one, or that there was no call. */
  isSpecific: boolean;
  acceptsAnything: boolean;
  /** A bare function that the test hands over. */
  isCallback: boolean;
  /** What is checked is a logger or the console. */
  isOfALog: boolean;
  /** What is checked is set to fail, so the check marks that the fault was reached. */
  marksAFault: boolean;
  /** Another test of the file takes the same action, and checks what the double is given. */
  isCheckedBySibling?: boolean;
  /** Another takes the same action, and checks that the double is not called. */
  isDeniedBySibling?: boolean;
  /** The statements that run real code. */
  actions: Action[];
  actionGetsData: boolean;
  /** What the subject's source passes to the double, as it is written there. */
  dataPassed?: string;
  /** The double answers a query, and the test drops what the action makes of the answer. */
  dropsResult: boolean;
  /** The doubles take no arguments, or only callbacks, so there is nothing to check but the calls. */
  carriesNoData: boolean;
}

/** A value that the test writes out, and gives to real code. */
export interface HandMade extends Span {
  name: string;
  consumer: Action;
  isNamedLikeADouble: boolean;
  /** It has an `id` or a `status`. */
  inventsState: boolean;
  /** A real call before it, whose result goes to no later one. `fits` when it makes this kind of thing. */
  skipped?: Action & { fits: boolean };
  /** A production function that makes such things, and that the file uses or imports. */
  producer?: string;
}

export interface Mocking {
  /** In a unit test, listed only where a title speaks of an integration or of starting something. */
  doubles: Double[];
  /** The first real call after the doubles are there. */
  action?: Action;
  interception?: Interception;
  /** Doubles of members of the very object that the action is called on. */
  onSubject: Double[];
  callChecks?: CallChecks;
  /** The checks that are not of calls. This and `drivesApplication` are looked for only where `doubles` has any. */
  stateChecks: Span[];
  /** It sends real requests to the application, or drives a browser. */
  drivesApplication: boolean;
  /** Looked for only in integration and e2e tests. */
  handMade: HandMade[];
}
