/** What a test claims and does, with its helpers and hooks read in place. */
import { conditionOf, raised, statementsIn } from '../../languages/contract/matchers/index.js';
import type { Scope } from '../../languages/contract/names.js';
import { titleOf } from '../../languages/contract/terms.js';
import type { CheckMeaning } from '../../languages/contract/vocabulary.js';
import type { CheckClaim, Content, Statement } from '../../../model/claims.js';
import { type Block, type Code, type Span, spanOf } from '../../../model/code.js';
import { constant, type Expression, member } from '../../../model/expression.js';
import type { Mark } from '../../../model/tests.js';
import { entry, positional, unlabelled } from '../../../model/traverse.js';
import { markOf } from '../behaviour/body-marks.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import { type Event, traceOf } from '../behaviour/trace.js';
import type { Hook } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { isTestCode, routineOf, type Scoped } from '../names/scope.js';
import { codeAround, holds } from './around.js';
import { Expressions } from './expressions.js';
import { rowsOf } from './rows.js';

const DEEPEST_HELPER = 4;
const MOST_HELPERS = 150;

/** One routine as it is read for one caller. */
interface Reading {
  scope: Scope;
  values: Expressions;
  events: readonly Event[];
  checks: readonly Event[];
  /** The helpers that led here, and what holds at the test's call of the first. */
  callers: readonly Scope[];
  outer?: Pick<CheckClaim, 'at' | 'conditions' | 'subtest'>;
}

function isBranch(one: Scoped): one is Scoped<Block> {
  return one.code.kind === 'block' && one.code.role === 'branch';
}

function subtestOf({ place }: Event): string | undefined {
  for (let { frame } = place; frame; frame = frame.parent) {
    const call = frame.how === 'subtest' ? frame.enclosingCall?.call : undefined;
    const title = call?.chain.links.at(-1)?.args?.[0];
    if (call && title?.kind === 'literal') return titleOf(title, call);
  }
  return undefined;
}

class Reader {
  readonly content: Content = {
    claims: [],
    actions: [],
    setUp: [],
    rows: [],
    exits: [],
    skipConditions: [],
    helpers: [],
    isCut: false,
  };
  #followed = 0;

  constructor(
    private readonly linker: Linker,
    private readonly test: Scope,
  ) {}

  open(
    scope: Scope,
    given: ReadonlyMap<string, Expression>,
    callers: readonly Scope[],
    outer?: Reading['outer'],
  ): Reading {
    const { events, stores } = traceOf(this.linker, scope);
    const checks = events.filter(
      (event) => checkMeaningOf(this.linker, event) ?? event.meaning?.is === 'possible-check',
    );
    return { scope, values: new Expressions(stores, scope, given, this.test.file), events, checks, callers, outer };
  }

  read(reading: Reading, actions: Expression[]): void {
    const { events, checks, values, scope } = reading;
    for (const event of events) {
      const { code, call, meaning, use, place } = event;
      if (checks.includes(event)) this.#check(event, reading);
      else if (markOf(event))
        this.content.skipConditions.push(
          ...(markOf(event)!.kind === 'conditional-skip'
            ? [scope.file.text.slice(code.start, code.end).replaceAll(/["'`].*["'`]/gs, '')]
            : []),

          ...codeAround(code, scope)
            .filter(isBranch)
            .flatMap((branch) => branch.code.heads.map(({ start, end }) => scope.file.text.slice(start, end))),
        );
      if (meaning || !call || code.kind !== 'chain') continue;
      const isInCheck = checks.some((check) => check.code.kind === 'chain' && holds(check.code, code));
      if (use !== 'used' && !isInCheck && reading.callers.length <= 1) actions.push(values.of(code, place.scope));
      this.#follow(event, reading, actions);
    }
  }

  #follow(event: Event, reading: Reading, actions: Expression[]): void {
    const { call, place } = event;
    for (const hop of call!.hops) {
      const { link } = hop;
      const routines = link.args ? call!.routinesAt(hop) : [];
      const helper =
        routines.find((one) => routineOf(one)?.parameters.filter(({ self }) => !self).length === link.args!.length) ??
        routines[0];
      // A function that is written in this routine has been read with it.
      const isInner =
        helper?.file === reading.scope.file &&
        helper.owner &&
        reading.scope.owner &&
        holds(reading.scope.owner, helper.owner);
      if (
        !helper ||
        isInner ||
        reading.callers.includes(helper) ||
        !(isTestCode(helper) || this.linker.sources.mayHelp(helper.file.path))
      )
        continue;
      if (reading.callers.length > DEEPEST_HELPER || (this.#followed += 1) > MOST_HELPERS) {
        this.content.isCut = true;
        continue;
      }
      const given = (routineOf(helper)?.parameters ?? [])
        .filter(({ self }) => !self)
        .flatMap(({ name }, index) => {
          const passed = entry(link.args, name) ?? positional(link)[index] ?? link.args![index];
          return passed ? [[name, reading.values.of(unlabelled(passed), place.scope)] as const] : [];
        });
      this.content.helpers.push(`${helper.file.path}::${helper.owner?.name}`);
      this.read(
        this.open(helper, new Map(given), [...reading.callers, helper], this.#placeOf(event, reading)),
        actions,
      );
    }
  }

  /** `own` is the branch that makes a failure a check. */
  #placeOf(event: Event, { scope, values, checks, outer }: Reading, own?: Code): NonNullable<Reading['outer']> {
    const isAlone = ({ code }: Scoped<Block>): boolean =>
      code !== own &&
      code.arms.some((arm) => arm.some((step) => holds(step, event.code))) &&
      code.arms.filter((arm) => checks.some((check) => arm.some((step) => holds(step, check.code)))).length < 2;
    const branches = event.place.conditional ? codeAround(event.code, scope).filter(isBranch).filter(isAlone) : [];
    // A handler runs only if something is raised, which a failure before it would make sure of.
    const isInHandler = ({ code }: Scoped): boolean =>
      code.kind === 'attempt' &&
      code.handlers.some((handler) => holds(handler, event.code)) &&
      !checks.some((check) => code.steps.some((step) => holds(step, check.code)));
    const raising =
      event.place.conditional && !own && codeAround(event.code, scope).some(isInHandler)
        ? [member(undefined, '@raised')]
        : [];
    const conditions = branches.flatMap(({ code, scope: inner }) =>
      code.heads.slice(-1).map((head) => values.of(head.kind === 'binding' && head.value ? head.value : head, inner)),
    );
    return {
      at: outer?.at ?? spanOf(event.code),
      conditions: [...(outer?.conditions ?? []), ...conditions, ...raising],
      subtest: outer?.subtest ?? subtestOf(event),
    };
  }

  #check(event: Event, reading: Reading): void {
    const { scope, checks, outer } = reading;
    const meaning = checkMeaningOf(this.linker, event);
    const style = meaning?.style;
    const groupsOthers =
      style !== 'raises' &&
      checks.some(
        (inner) => inner.place.frame?.enclosingCall === event && checkMeaningOf(this.linker, inner)?.style !== 'query',
      );
    if (groupsOthers) return;
    const { statements, branch } =
      style === 'failure'
        ? this.#failure(event, reading)
        : { statements: this.#said(event, meaning, reading), branch: undefined };
    const place = this.#placeOf(event, reading, branch);
    const at = !outer && branch ? spanOf(branch) : place.at;
    const helper = outer && { name: scope.owner?.name ?? '', file: scope.file.path, at: spanOf(branch ?? event.code) };
    const step = this.content.actions.length;
    for (const statement of statements) this.content.claims.push({ ...statement, ...place, at, helper, step });
  }

  #said(event: Event, meaning: CheckMeaning | undefined, { values, events }: Reading): Statement[] {
    const { code, call, place } = event;
    const whole = values.of(code, place.scope);
    if (!meaning || !call) return [{ subject: whole, relation: 'other', matcher: whole.name }];
    if (meaning.style === 'query')
      return [
        {
          subject: whole.parts.length > 0 && /unwrap|require/i.test(whole.name) ? whole.parts[0]! : whole,
          relation: 'present',
          isIncidental: true,
        },
      ];
    const claim = meaning.claim?.(call);
    const of = (part: Code): Expression => values.of(part, place.scope);
    const frame = events.find((inner) => inner.place.frame?.enclosingCall === event && !inner.place.frame.routine)
      ?.place.frame;
    const statements = statementsIn({
      call: whole,
      style: meaning.style,
      operands: claim?.relation === '==' ? [of(claim.actual), of(claim.expected)] : undefined,
      body: frame && values.block(frame.steps, place.scope),
    });
    return statements.length > 0 ? statements : [{ subject: whole, relation: 'other', matcher: whole.name }];
  }

  /** A failure is a check of whatever keeps it from being reached. */
  #failure({ code }: Event, { scope, values }: Reading): { statements: Statement[]; branch?: Code } {
    const around = codeAround(code, scope).findLast(
      (one) => isBranch(one) || /^(?:attempt|routine)$/.test(one.code.kind),
    );
    if (around?.code.kind === 'attempt' && around.code.steps.some((step) => holds(step, code))) {
      const { steps, handlers } = around.code;
      // A handler that can raise again decides for itself which errors pass.
      const raisesAgain = /\b(?:throw|raise)\b/.test(
        scope.file.text.slice(handlers[0]?.start ?? 0, handlers[0]?.end ?? 0),
      );
      const types = (raisesAgain ? ['Some'] : (handlers[0]?.types ?? [])).map((type) => member(undefined, type));
      return {
        statements: raised(
          values.block(
            steps.filter((step) => !holds(step, code)),
            around.scope,
          ),
          types,
        ),
        branch: around.code,
      };
    }
    const head = around && isBranch(around) ? around.code.heads.at(-1) : undefined;
    if (!around || !isBranch(around) || !head)
      return {
        statements: [{ subject: constant(null), relation: 'other', matcher: 'is not reached', isIncidental: true }],
      };
    const { heads, arms } = around.code;
    const condition = values.of(head.kind === 'binding' && head.value ? head.value : head, around.scope);
    const isPlain =
      heads.slice(0, -1).every(({ kind }) => kind === 'binding' || kind === 'assignment') && arms.length <= 2;
    if (head.kind === 'binding')
      return { statements: [{ subject: condition, relation: 'present', isIncidental: true }], branch: around.code };
    const statements = isPlain
      ? conditionOf(condition, !arms[0]!.some((step) => holds(step, code)))
      : [{ subject: values.of(heads[0]!, around.scope), relation: 'other' as const, matcher: 'case' }];
    return { statements, branch: around.code };
  }
}

/** A return that passes over later checks, with no check or skip of its own. */
function exitsIn({ scope, events, checks, values }: Reading): Content['exits'] {
  const isExplained = (step: Span): boolean =>
    events.some((event) => holds(step, event.code) && (checks.includes(event) || markOf(event)));
  return scope.steps.slice(0, -1).flatMap((step): Content['exits'] => {
    const returns = (one: Code | undefined): boolean => one?.kind === 'exit' && one.how === 'return';
    if (returns(step)) return [{ at: spanOf(step), condition: undefined }];
    if (
      step.kind !== 'block' ||
      step.role !== 'branch' ||
      step.arms.length > 1 ||
      !returns(step.arms[0]?.at(-1)) ||
      isExplained(step)
    )
      return [];
    const head = step.heads.at(-1);
    return head
      ? [{ at: spanOf(step), condition: values.of(head.kind === 'binding' && head.value ? head.value : head, scope) }]
      : [];
  });
}

/** `should_panic`, `expected =` and an example's output, which the runner checks. */
function ofMark({ start, end }: Mark, { file }: Scope): CheckClaim[] {
  const text = file.text.slice(start, end);
  const given = (
    text.match(/"(?:[^"\\]|\\.)*"|\b[A-Z]\w*(?:Exception|Error)\b|\b(?:Exception|Throwable)\b(?!\()/g) ?? []
  ).filter((word) => !word.startsWith('Expected'));
  const statements = /panic|Exception|Throwable|Error/.test(text)
    ? raised(
        member(undefined, '@test'),
        given.map((word) => (word.startsWith('"') ? constant(word.slice(1, -1)) : member(undefined, word))),
      )
    : [{ subject: member(undefined, '@result'), relation: 'other' as const, matcher: 'result' }];
  return statements.map((statement) => ({ ...statement, at: { start, end }, conditions: [], step: 0 }));
}

export function contentOf(
  linker: Linker,
  test: { scope: Scope; hooks: readonly Hook[]; marks: readonly Mark[] },
): Content {
  const { scope, hooks, marks } = test;
  const reader = new Reader(linker, scope);
  const { content } = reader;
  const at = spanOf(scope.owner!);
  const readHooks = (role: string): void => {
    for (const hook of hooks.filter((one) => one.role.startsWith(role)))
      reader.read(reader.open(hook.scope, new Map(), [hook.scope], { at, conditions: [] }), content.setUp);
  };
  readHooks('before');
  const own = reader.open(scope, new Map(), [scope]);
  reader.read(own, content.actions);
  readHooks('after');
  content.claims.push(...marks.filter(({ kind }) => kind === 'expectation').flatMap((mark) => ofMark(mark, scope)));
  content.rows = rowsOf(
    scope,
    content.claims.map((claim) => claim.at),
    own.values,
  );
  content.exits = exitsIn(own);
  return content;
}
