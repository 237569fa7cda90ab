import type { Closure, Invocation, Value } from '../../ruby/values.js';
import type { Markup } from './markup.js';
import type { Part } from './project.js';

/** What Rails's helpers need of the page that is being rendered. */
export interface View {
  readonly markup: Markup;
  /** What could not be read of it. */
  readonly unread: Map<string, Part>;
  /** The action that renders the page. */
  readonly action: string;
  /** Handles the calls on the value that it returns. */
  object(answer: (call: Invocation) => Value | string | undefined): Value;
  /** What the block writes, or else its result. */
  capture(block: Closure, args?: Value[]): string;
  /** Runs a method that a form builder of the project's own adds. */
  custom(call: Invocation): Value | undefined;
  translate(key: string): string | undefined;
}

/** Gives HTML. */
export type Helper = (call: Invocation, view: View) => string;
