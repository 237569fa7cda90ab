/** Follows every way through a controller's statements. The interpreter runs all arms on one state, which would mix their flashes. */
import type { Assignment, Attempt, Block, Code } from '../../../../model/code.js';
import { NIL, textOf, truthOf } from '../../ruby/values.js';
import { Calls, type Stepper } from './calls.js';
import type { Method } from './classes.js';
import { assigned, type Course, distinct, flashed, landed, TooLong } from './course.js';
import type { Evaluator, Subject } from './evaluator.js';
import { branchOfRescue, sidesOf } from './signs.js';

const MOST_STEPS = 50_000;

type Sides = [holds: Course[], fails: Course[]];

export class Walker implements Stepper {
  readonly calls: Calls;
  #taken = 0;

  constructor(
    subject: Subject,
    private readonly evaluator: Evaluator,
  ) {
    this.calls = new Calls(subject, evaluator, this);
  }

  steps(steps: readonly Code[], from: readonly Course[], at: Method): Course[] {
    let courses = from.map((course): Course => (course.leaving ? course : { ...course, result: NIL }));
    for (const step of steps) {
      courses = distinct(courses.flatMap((course) => (course.leaving ? course : this.#step(step, course, at))));
    }
    return courses;
  }

  #step(code: Code, course: Course, at: Method): Course[] {
    if ((this.#taken += 1) > MOST_STEPS) throw new TooLong();
    switch (code.kind) {
      case 'chain':
        return this.calls.chain(code, course, at);
      case 'binding':
        return this.#then(code.value, course, at, (next) => assigned(next, code.names[0]?.name ?? ''));
      case 'assignment':
        return this.#then(code.value, course, at, (next) => this.#store(code, next, at));
      case 'exit': {
        const leaving = at.file.text.startsWith('next', code.start) ? 'jump' : code.how;
        return this.#then(code.value, course, at, (next) => ({ ...next, leaving }));
      }
      case 'block':
        return this.#block(code, course, at);
      case 'attempt':
        return this.#attempt(code, course, at);
      default:
        if (code.kind === 'operation' && /^(?:&&|\|\|)$/.test(code.operator) && this.calls.matters(code)) {
          return this.#test(code, course, at).flat();
        }
        return [{ ...course, result: this.evaluator.value(code, at.file, course.variables) }];
    }
  }

  #then(code: Code | undefined, course: Course, at: Method, next: (course: Course) => Course): Course[] {
    return this.steps(code ? [code] : [], [course], at).map((one) => (one.leaving ? one : next(one)));
  }

  #store({ target }: Assignment, course: Course, at: Method): Course {
    const links = target.kind === 'chain' ? target.links : [];
    const last = links.at(-1);
    if (!last) return course;
    if (links.length === 1 || last.name.startsWith('@')) return assigned(course, last.name);
    if (links[0]?.name !== 'flash') return course;
    const key = last.args?.[0] ? textOf(this.evaluator.value(last.args[0], at.file, course.variables)) : last.name;
    return flashed(course, key ?? 'unknown', course.result ?? NIL);
  }

  #test(code: Code, course: Course, at: Method): Sides {
    const [left, right] = code.kind === 'operation' ? code.operands : [];
    const operator = code.kind === 'operation' ? code.operator : '';
    if (left && operator === '!') return this.#test(left, course, at).toReversed() as Sides;
    if (left && right && (operator === '&&' || operator === '||')) {
      const [holds, fails] = this.#test(left, course, at);
      const rest = (operator === '&&' ? holds : fails).map((one): Sides =>
        one.leaving ? [[one], []] : this.#test(right, one, at),
      );
      const [restHolds, restFails] = [rest.flatMap(([side]) => side), rest.flatMap(([, side]) => side)];
      return operator === '&&' ? [restHolds, [...fails, ...restFails]] : [[...holds, ...restHolds], restFails];
    }
    const isFollowed = this.calls.matters(code);
    const sides: Sides = [[], []];
    const signs = sidesOf(code.kind === 'binding' && code.value ? code.value : code);
    for (const next of this.#step(code, course, at)) {
      const truth = next.leaving
        ? true
        : isFollowed
          ? next.result && truthOf(next.result)
          : this.evaluator.truth(code, at.file);
      for (const [index, side] of sides.entries()) {
        if (truth !== undefined && truth !== (index === 0)) continue;
        // A later save that works does not undo a failure.
        const branch = next.branch && next.branch !== 'success' ? next.branch : (signs[index] ?? next.branch);
        side.push(next.leaving ? next : { ...next, branch, chose: next.chose || truth === undefined });
      }
    }
    return sides;
  }

  #block(code: Block, course: Course, at: Method): Course[] {
    const { role, heads, arms } = code;
    const [first = [], second = []] = arms;
    const written = at.file.text.slice(code.start, code.end);
    if (role !== 'branch') {
      const entered = this.steps(heads, [course], at);
      const done = this.steps(first, entered, at);
      return role === 'plain' ? done : [...(heads.length > 0 ? entered : []), ...landed(done, 'jump')];
    }
    if (!heads[0] || /^case\b/.test(written)) {
      const indent = /\n([ \t]*)(?:when|in)\b/.exec(written)?.[1] ?? '';
      const all = written.includes(`\n${indent}else`) ? arms : [...arms, []];
      return all.flatMap((arm) => this.steps(arm, [{ ...course, chose: true }], at));
    }
    const [holds, fails] = this.#test(heads[0], course, at);
    const ends = [...this.steps(first, holds, at), ...this.steps(second, fails, at)];
    // A condition that decides nothing about the response says nothing about it either.
    return this.calls.matters(code)
      ? ends
      : ends.map((end) => ({ ...end, branch: course.branch, chose: course.chose }));
  }

  #attempt(code: Attempt, course: Course, at: Method): Course[] {
    const { steps, handlers, after } = code;
    const tried = this.steps(steps, [course], at);
    const rescued = handlers.flatMap((handler) => {
      const branch = this.calls.matters(...handler.steps) ? branchOfRescue(handler.types) : course.branch;
      return this.steps(handler.steps, [{ ...course, branch, chose: true }], at);
    });
    const passed = handlers.length > 0 ? tried.filter(({ leaving }) => leaving !== 'throw') : tried;
    if (!after[0]) return [...passed, ...rescued];
    const ensures = /\bensure\s*$/.test(at.file.text.slice(code.start, after[0].start));
    return ensures ? this.steps(after, [...passed, ...rescued], at) : [...this.steps(after, passed, at), ...rescued];
  }
}
