/** What a call does to a course: it responds, picks a format, or runs more of the controller's code. */
import { type Chain, type Code, type Link, type Routine, SELF, SUPER } from '../../../../model/code.js';
import { callbackOf, contains } from '../../../../model/traverse.js';
import { type Invocation, optionsOf, plain, positionalOf, term, type Value } from '../../ruby/values.js';
import { wordsOf } from '../routes/words.js';
import type { Method } from './classes.js';
import { type Course, distinct, flashed, followedBy, keyOfVariables, landed } from './course.js';
import { stockCourses } from './devise.js';
import type { Evaluator, Subject, Variables } from './evaluator.js';
import { flashTypesOf } from './filters.js';
import { reachOf, responds } from './names.js';
import { responded, respondedWith, RESPONDS } from './responses.js';

const ITERATES = /^(?:each\w*|find_each|map|times)$/;

export interface Stepper {
  steps(steps: readonly Code[], from: readonly Course[], at: Method): Course[];
}

function fieldsOf(variables: Variables, areWanted: boolean): [string, Value][] {
  return [...variables].filter(([name]) => name.startsWith('@') === areWanted);
}

export class Calls {
  readonly #flashTypes: Set<string>;
  readonly #matters = new WeakMap<Code, boolean>();
  readonly #summaries = new Map<Routine, Map<string, Course[]>>();
  readonly #running: Routine[] = [];
  /** The block parameters of the `respond_to` calls that are open. */
  readonly #collectors: string[] = [];
  readonly #answers: { block?: Routine; at: Method }[] = [];

  constructor(
    private readonly subject: Subject,
    private readonly evaluator: Evaluator,
    private readonly stepper: Stepper,
  ) {
    this.#flashTypes = flashTypesOf(subject, evaluator);
  }

  /** Whether the code can respond, set a flash or leave. */
  matters(...codes: Code[]): boolean {
    return codes.some((code) => {
      const known =
        this.#matters.get(code) ??
        (responds(code, this.subject.lineage) || contains(code, (part) => this.#steers(part)));
      this.#matters.set(code, known);
      return known;
    });
  }

  #steers(code: Code): boolean {
    return code.kind === 'exit' || (code.kind === 'chain' && this.#collectors.includes(code.links[0]?.name ?? ''));
  }

  /** A method is followed once for each set of texts that it is given, however many ways lead to it. */
  enter(method: Method, course: Course, call?: { args: Value[] }): Course[] {
    const { routine } = method;
    if (this.#running.includes(routine)) return [{ ...course, result: term('@unread') }];
    const invocation = { name: '', args: call?.args ?? [] };
    const fields = new Map(fieldsOf(course.variables, true));
    const variables = new Map(fieldsOf(course.variables, true).filter(([name]) => this.#reads(routine, name)));
    for (const [index, { name, fallback }] of routine.parameters.entries()) {
      const given = optionsOf(invocation).get(name) ?? positionalOf(invocation)[index];
      const value = given ?? (fallback && this.evaluator.value(fallback, method.file));
      if (value) variables.set(name, value);
    }
    const summaries = this.#summaries.get(routine) ?? new Map<string, Course[]>();
    this.#summaries.set(routine, summaries);
    const key = JSON.stringify([course.formats, keyOfVariables(variables)]);
    let ends = summaries.get(key);
    if (!ends) {
      this.#running.push(routine);
      const start = { variables, flashes: [], formats: course.formats };
      ends = distinct(landed(this.stepper.steps(routine.steps ?? [], [start], method), 'return', 'jump'));
      this.#running.pop();
      summaries.set(key, ends);
    }
    const unseen = [...course.variables].filter(([name]) => !fields.has(name) || !this.#reads(routine, name));
    return ends.flatMap((end) => followedBy(course, end, new Map([...unseen, ...fieldsOf(end.variables, true)])));
  }

  #reads(routine: Routine, field: string): boolean {
    return reachOf(routine, this.subject.lineage).has(field);
  }

  /** The action that Devise defines, if it does. */
  stock(course: Course): Course[] | undefined {
    return stockCourses(course, this.subject, (name) => {
      const method = this.subject.lineage.method(name);
      const [only, second] = method ? this.enter(method, course) : [];
      return second ? undefined : only?.result;
    });
  }

  chain(code: Chain, course: Course, at: Method): Course[] {
    const [first, ...rest] = code.links[0]?.name === SELF ? code.links.slice(1) : code.links;
    const followed = first && !code.head ? this.#follow(first, rest, course, at) : undefined;
    if (followed) return followed;
    const link = code.links.findLast((one) => callbackOf(one));
    const block = callbackOf(link);
    if (!link || !block || !this.matters(block)) {
      return [{ ...course, result: this.evaluator.value(code, at.file, course.variables) }];
    }
    const ends = landed(this.stepper.steps(block.steps ?? [], [course], at), 'jump');
    const skipped = ITERATES.test(link.name) ? [course] : [];
    // A transaction swallows the `Rollback` that is raised in it.
    const rollsBack = at.file.text.slice(block.start, block.end).includes('Rollback');
    return [...skipped, ...(rollsBack ? landed(ends, 'throw') : ends)].map((end) =>
      end.leaving ? end : { ...end, result: term(link.name) },
    );
  }

  #follow(first: Link, [second, third]: Link[], course: Course, at: Method): Course[] | undefined {
    const { lineage, action } = this.subject;
    const invocation = (link: Link): Invocation => this.evaluator.invocation(link, at.file, course.variables);
    if (first.name === SUPER) {
      const method = lineage.inherited(at.routine);
      return method ? this.enter(method, course) : at.routine.name === action ? this.stock(course) : undefined;
    }
    if (second && this.#collectors.includes(first.name)) {
      const formats = /^(?:any|all)$/.test(second.name) ? invocation(second).args.flatMap(wordsOf) : [second.name];
      return this.#offer(formats, callbackOf(third ?? second), course, at);
    }
    if (first.name === 'flash' && second && /^(?:merge!|update)$/.test(second.name)) {
      return [[...optionsOf(invocation(second))].reduce((next, [key, text]) => flashed(next, key, text), course)];
    }
    if (second || !first.args) return undefined;
    if (first.name === 'respond_to') return this.#respondTo(callbackOf(first), course, at);
    if (RESPONDS.test(first.name)) {
      // Rails raises on a second response, so the conditions of such a course cannot all hold.
      if (course.response) return [];
      if (first.name === 'respond_with') return respondedWith(course, invocation(first), this.subject);
      return [
        {
          ...responded(course, invocation(first), { ...this.subject, flashTypes: this.#flashTypes }),
          result: plain(true),
        },
      ];
    }
    const method = lineage.method(first.name);
    const block = callbackOf(first);
    if (!method || (block && this.matters(block)) || !responds(method.routine, lineage)) return undefined;
    return this.enter(method, course, invocation(first));
  }

  /** A request has one format: this one, or one that is offered later. */
  #offer(formats: string[], block: Routine | undefined, course: Course, at: Method): Course[] {
    if (course.answer !== undefined) return [course];
    const answer = this.#answers.push({ block, at }) - 1;
    if (course.formats.length === 0) return [{ ...course, formats, answer }, course];
    const fits = formats.length === 0 || formats.some((format) => course.formats.includes(format));
    return [fits ? { ...course, answer } : course];
  }

  #respondTo(block: Routine | undefined, course: Course, at: Method): Course[] | undefined {
    if (!block) return undefined;
    this.#collectors.push(block.parameters[0]?.name ?? '_1');
    const offered = landed(this.stepper.steps(block.steps ?? [], [{ ...course, answer: undefined }], at), 'jump');
    this.#collectors.pop();
    return offered.flatMap((one) => {
      const answer = one.answer === undefined ? undefined : this.#answers[one.answer];
      const next = { ...one, answer: undefined };
      if (!answer) return one.response || one.leaving === 'throw' ? next : [];
      return landed(this.stepper.steps(answer.block?.steps ?? [], [next], answer.at), 'jump');
    });
  }
}
