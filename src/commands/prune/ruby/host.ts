import type { Frame, Invocation, Value } from './values.js';

/** Gives meaning to the calls that the code does not define: a routing DSL, view helpers, Capybara. */
export interface Host {
  /** Has the first say on every call, and so can take over a method that the project defines. */
  override?(call: Invocation, frame: Frame): Value | undefined;
  /** A call that neither the project's code nor Ruby's strings, lists and hashes answer. Undefined leaves it as a term, and runs its block once. */
  call(call: Invocation, frame: Frame): Value | undefined;
  /** Whether the classes and modules of this file are run. Those of other files stay terms. */
  opens(path: string): boolean;
}

/** A condition that could not be told, and the side of it that is being run. */
export interface Assumption {
  condition: Value;
  holds: boolean;
}
