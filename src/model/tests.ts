import type { Content } from './claims.js';
import type { Edit, Span } from './code.js';
import type { Mocking } from './doubles.js';
import type { LanguageId, Layer } from './project.js';

export type TestStatus = 'active' | 'skipped' | 'conditional' | 'todo';

/** Something that a test, a group or a file is marked with, by annotation, option, name or statement. */
export interface Mark extends Span {
  kind:
    | 'focus'
    | 'skip'
    | 'conditional-skip'
    /** It runs, and is expected to fail. */
    | 'expected-failure'
    | 'todo'
    /** `text` is the tag. */
    | 'tag'
    /** The runner checks an outcome: an expected exception, a compared result, an example's output. */
    | 'expectation'
    /** It may be right to check nothing: a benchmark, a fuzz target, a compile-only test. `text` says why. It excuses an empty body too. */
    | 'may-not-check'
    | 'virtual-clock'
    | 'captures-output';
  /** The reason that the author gave. */
  text?: string;
  /** It holds for a subtest, and not for the whole test. */
  partial?: boolean;
  /** The edit that takes the mark away. */
  undo?: Edit;
}

export type CheckStyle =
  | 'assertion'
  /** Fails whenever it is reached: `fail()`, a `throw`. */
  | 'failure'
  /** Expects its callback or block to raise. */
  | 'raises'
  /** A look-up, wait or unwrapping that throws. */
  | 'query'
  /** Verifies calls that a double has received. */
  | 'verification'
  /** Sets up what a strict double must receive; it is verified when the test ends. */
  | 'expectation'
  /** Checked by the compiler. */
  | 'type';

/** Why a check cannot fail. */
export type Flaw =
  | { kind: 'incomplete'; form: 'no-matcher' | 'not-called' | 'bare-comparison' | 'invented' }
  | { kind: 'unawaited'; form: 'assertion' | 'callback' | 'helper' | 'promise'; cause: Span; undo?: Edit }
  | { kind: 'swallowed'; handler: Span }
  | { kind: 'constant'; form: 'constants' | 'itself' | 'tuple' | 'length' | 'locator' | 'method' }
  | { kind: 'unreachable'; form: 'exit' | 'raise'; cause: Span };

/** A check in the test's own text. */
export interface Check extends Span {
  style: CheckStyle;
  flaw?: Flaw;
}

export interface Wait extends Span {
  /** Missing when the duration could not be worked out. */
  milliseconds?: number;
  /** The project function that waits, when the test calls one. */
  helper?: string;
  /** Why the time itself may be the point. */
  purpose?: string;
}

export interface DebugOutput extends Span {
  kind: 'print' | 'breakpoint';
  /** In a function that the test hands to other code, where printing may be the point. */
  handedOver: boolean;
  undo?: Edit;
}

/** Whether something outside the test's own text checks for it. `unknown` is never read as `no`. */
export type Evidence =
  /** `why` explains a call that only looks like a check. */
  | { answer: 'no'; why?: string }
  /** `through` is the call in the test that leads to the check; a hook or the runner needs none. */
  | { answer: 'yes'; through?: Span }
  /** `isDeliberate`: nothing checks, and `why` says why that may be the point. */
  | { answer: 'unknown'; why: string; isDeliberate?: boolean };

export type TraitKind =
  | 'sleep'
  /** A sleep in a loop that goes on until something holds. */
  | 'poll'
  /** A wait for something, with a short time limit. */
  | 'timed-wait'
  | 'clock'
  | 'random'
  | 'shared-state'
  | 'ordering'
  | 'network'
  /** Files, databases and processes. */
  | 'io'
  /** A browser, a device or a UI driver. */
  | 'ui'
  /** Views that are laid out in the test's own process. */
  | 'rendering'
  /** A stand-in for the device's system, such as Robolectric. */
  | 'simulated'
  | 'screenshot'
  | 'performance';

/**
 * Something that makes a test slow, unsteady or dependent on others. Its place is always in the test's file:
 * the call that leads to it, or the test's start where that call is in another file.
 */
export interface Trait extends Span {
  kind: TraitKind;
  what: string;
  /** How long a sleep lasts, where that is known. */
  milliseconds?: number;
  /** A clock or random value that no check is seen to depend on. */
  incidental?: boolean;
}

/** What a test does when it runs. */
export interface Behaviour {
  checks: Check[];
  /** Helpers, hooks, fixtures and the runner. Looked into only when no sound check of its own settles it. */
  checkedElsewhere: Evidence;
  waits: Wait[];
  output: DebugOutput[];
  mocking?: Mocking;
  /** Set where it surely runs nothing of the project: it checks `logic` that its own file holds, or only plain `values`. */
  selfContained?: 'logic' | 'values';
  /** Its subtests in which nothing checks an outcome. */
  uncheckedSubtests?: { name: string; nameStart: number }[];
  /** Of the test, its set-up and the helpers close below them. Worked out only at the depth `traits`. */
  traits?: Trait[];
}

export interface Suite extends Span {
  name: string;
  nameStart: number;
  /** The index of the suite around it. */
  parent?: number;
  marks: Mark[];
}

export interface TestCase extends Span {
  /** The path, the suites and the name, joined by `::`, and `#n` for the nth test that shares them. */
  id: string;
  name: string;
  nameStart: number;
  /** The index of its innermost suite, and the names of all, from the outside in. */
  suite?: number;
  suiteNames: string[];
  framework: string;
  layer: Layer;
  /** The layer that it claims. Using a real server or database raises `layer`, and promises nothing about its doubles. */
  declaredLayer: Layer;
  /** Its path, marks, imports or the config put it above the unit layer, and it is in no folder of unit tests. A title or a comment is not enough. */
  isSurelyAboveUnit?: boolean;
  isAmongUnitTests?: boolean;
  /** It is above the unit layer only because it runs on a device, as any test must that uses the system's classes. */
  isOnlyOnDevice?: boolean;
  /** Of a skipped test: it has no code but the skip, or it would use the real network. */
  whenSkipped?: 'placeholder' | 'opt-in' | 'network';
  status: TestStatus;
  /** Its own, without those of its suites. */
  marks: Mark[];
  /** `elsewhere`: a function that is given by name. `unparsed`: it holds a syntax error. */
  body: 'code' | 'empty' | 'missing' | 'elsewhere' | 'unparsed';
  /** Missing for a test that does not run, or whose body could not be read. */
  behaviour?: Behaviour;
  /** Worked out only at the depth `claims`. */
  content?: Content;
  /** Set when the results of a full run show that it did not run. `doubt` says why that may mean nothing. */
  missed?: { how: 'absent' | 'skipped'; doubt?: string };
}

/** A test or a test class that a later one of the same name replaces. */
export interface ShadowedTest {
  name: string;
  nameStart: number;
  what: 'test' | 'class';
  replacementStart: number;
}

/** Why a runner leaves a test out. */
export interface Omission {
  /** Finishes the sentence "It never runs: ". */
  why: string;
  fix: string;
  /** It may not have been meant as a test, or something that cannot be read may run it. */
  unsure?: boolean;
  /** Its whole file is left out. */
  withItsFile?: boolean;
}

export interface UncollectedTest extends Span, Omission {
  name: string;
  nameStart: number;
}

/** What a framework can do, as far as rules depend on it. */
export interface Abilities {
  /** What a focus marker keeps from running; missing when there are no such markers. */
  focus?: 'file' | 'run';
  /** The runner's flag without which they do nothing. */
  focusNeeds?: string;
  /** A later test of the same name replaces an earlier one. */
  shadows: boolean;
  /** A handler can catch a failed assertion. */
  catches: boolean;
  /** A check can be left to run after the test. */
  floats: boolean;
}

export interface TestFile {
  path: string;
  /** `other` has no front end: its file was only searched as text, so nothing about it is sure. */
  language: LanguageId | 'other';
  framework: string;
  layer: Layer;
  abilities: Abilities;
  /** Marks on the whole file. */
  marks: Mark[];
  suites: Suite[];
  tests: TestCase[];
  shadowed: ShadowedTest[];
  uncollected: UncollectedTest[];
  hooks: Span[];
  imports: Span[];
  comments: Span[];
}
