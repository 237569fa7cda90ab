import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import type { Code } from '../../../model/code.js';
import type { Closure, Frame, Invocation, Term, Value } from './values.js';

/** Gives meaning to the calls that the code does not define: a routing DSL, view helpers, Capybara. */
export interface Host {
  /** Has the first say on every call, and so can take over a method that the project defines. */
  override?(call: Invocation, frame: Frame): Value | undefined;
  /** A call that neither the project's code nor Ruby's strings, lists and hashes answer. Undefined leaves it as a term, and runs its block once. */
  call(call: Invocation, frame: Frame): Value | undefined;
  /** Whether the classes and modules of this file are run. Those of other files stay terms. */
  opens(path: string): boolean;
  /** A call that was not followed and whose result nothing uses, so that it is made for its effect. */
  discards?(call: Term, isSure: boolean): void;
  /** Whether a run has done nothing so far. If it recurs, only its result is lost by not following it. */
  isIdle?(run: Run): boolean;
}

/** One run of a method or a block. */
export interface Run {
  calledAt: [Code, CodeFile] | undefined;
  closure: Closure;
}

/** A condition that could not be told, and the side of it that is being run. */
export interface Assumption {
  condition: Value;
  holds: boolean;
  /** The other side raises. */
  isGuarded?: boolean;
}
