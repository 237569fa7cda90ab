/** What a language's mocking libraries do. The linker works out which doubles are live, and what reaches them. */
import type { Assignment, Binding, Code, Routine, Span } from '../../../model/code.js';
import type { Answer, IoFamily } from '../../../model/doubles.js';
import type { Call, Resolver, Scope } from './names.js';

/**
 * A thing that is replaced or verified: an object or a module, then members of it.
 *
 *     { on: quote, members: ['gross'] }               spyOn(quote, 'gross'), allow(quote).to receive(:gross)
 *     { on: fines.owed("ann") }                       when(fines.owed("ann")): arguments are ignored
 *     { module: 'payroll', members: ['wage'] }        patch('payroll.wage'); any split of the dotted name will do
 *     { module: './tax', members: ['rate'] }          one export of jest.mock('./tax', factory); none for all of it
 */
export interface Reference {
  on?: Code;
  module?: string;
  members?: string[];
}

export type DoubleUse =
  /** The value is a new double: `Mock()`, `vi.fn()`, `mock(Fines.class)`, `double('meter')`. */
  | { does: 'create'; type?: string; answer: Answer; family?: IoFamily }
  /**
   * It puts a double in something's place, or tells a double what to answer. Its value stands for that thing.
   * With an empty reference it replaces a whole family, as `nock()` and `stub_request` do; `address` is then the URL.
   */
  | {
      does: 'replace';
      what: Reference;
      answer: Answer;
      /** It answers only to particular arguments, which is a check of them. */
      constrained?: boolean;
      /** Names that were imported from the module are replaced too, as `jest.mock` has it and `patch` has not. */
      reachesImports?: boolean;
      family?: IoFamily;
      address?: string;
      /** The block that it lasts for, whose calls are the test's own. */
      during?: Span;
    }
  /** It checks calls, before or after they happen. One call may both replace and verify. */
  | {
      does: 'verify';
      what: Reference;
      /** `any`: matchers that accept everything. A method that takes no arguments is `unchecked`. */
      arguments: 'unchecked' | 'any' | 'checked';
      /** `once` is also "at least once"; `other` is any other count, or an order. */
      count: 'once' | 'never' | 'other';
    }
  /** With no reference, every replacement. */
  | { does: 'restore'; what?: Reference }
  /** It belongs to the mocking library and does none of the above, such as a matcher. It is no real call. */
  | {
      does: 'nothing';
      /** What its value is another name for, as with `vi.mocked(db.save)`. */
      standsFor?: Reference;
    };

export interface DoubleTable {
  /** Asked of every call in a test, its set-up and its decorators. Calls inside one that has a use are not actions. */
  ofCall(call: Call, resolver: Resolver): DoubleUse[] | undefined;
  /** Such as `m.total.return_value = 3`. The linker itself sees `a.b = <a created double>`. */
  ofAssignment?(assignment: Assignment, scope: Scope, resolver: Resolver): DoubleUse[] | undefined;
  /** A field that an annotation fills with a double: `@Mock`. */
  ofBinding?(binding: Binding, scope: Scope, resolver: Resolver): (DoubleUse & { does: 'create' }) | undefined;
  /** The decorator, if any, whose double the runner passes for this parameter of a test. */
  decoratorFor?(parameter: string, test: Routine, scope: Scope, resolver: Resolver): Code | undefined;
  /** Members that only lead to the same double: `return_value`, `Object`. */
  transparent?: readonly string[];
  /** A call of a capitalised name makes an object, with no `new`. */
  capitalsConstruct: boolean;
}
