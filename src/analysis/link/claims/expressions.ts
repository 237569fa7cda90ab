/** Turns lowered code into expressions, with each variable replaced by its value. */
import { IMPLICIT, MAKES_LIST } from '../../languages/contract/matchers/words.js';
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import {
  type Assignment,
  type Binding,
  type Chain,
  type Code,
  INDEX,
  type Operation,
  SELF,
  spanOf,
} from '../../../model/code.js';
import { constant, expression, type Expression, member } from '../../../model/expression.js';
import { bareName, forEachPart } from '../../../model/traverse.js';
import { operate } from '../names/constants.js';
import { assignedValues, isSelf, parameterOf, type Scoped } from '../names/scope.js';

const DEEPEST = 8;
/** What is left of code that a front end does not keep whole. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\b\d[\d.]*|\b[A-Z]\w*/g;
const TYPE_TEST = /\s(?:is|instanceof)\s+([A-Z][\w.]*)[^\s]*(?:\s+\w+)?$/;
/** Stands for an item of a loop, whatever its name. */
const ITEM = member(undefined, '@item');

type Store = Scoped<Binding | Assignment>;

function namesOf({ code }: Store): { name: string; path?: string[] }[] {
  if (code.kind === 'binding') return code.names;
  const { target } = code;
  const name = bareName(target);
  if (name !== undefined) return [{ name }];
  return target.kind === 'collection'
    ? target.items.map((item, index) => ({ name: bareName(item) ?? '', path: [String(index)] }))
    : [];
}

function isAround(outer: Scope, inner: Scope | undefined): boolean {
  return inner !== undefined && (inner === outer || isAround(outer, inner.parent));
}

export class Expressions {
  readonly #known = new Map<Code, Expression>();
  readonly #stores = new Map<string, Store[]>();
  #depth = 0;

  /** `given` holds the values of the routine's parameters, and `home` is the file whose places are kept. */
  constructor(
    stores: readonly Store[],
    private readonly routine: Scope,
    private readonly given: ReadonlyMap<string, Expression>,
    private readonly home: CodeFile,
  ) {
    for (const store of stores)
      for (const { name } of namesOf(store)) this.#stores.set(name, [...(this.#stores.get(name) ?? []), store]);
  }

  of(code: Code, scope: Scope): Expression {
    let found = this.#known.get(code);
    if (!found) {
      found = this.#made(code, scope);
      if (scope.file === this.home && !found.variable) found = { ...found, at: spanOf(code) };
      this.#known.set(code, found);
    }
    return found;
  }

  block(steps: readonly Code[], scope: Scope): Expression {
    const parts = steps.map((step) => this.of(step.kind === 'exit' && step.value ? step.value : step, scope));
    return expression({ kind: 'block', name: '', parts });
  }

  #made(code: Code, scope: Scope): Expression {
    const all = (parts: readonly Code[]): Expression[] => parts.map((part) => this.of(part, scope));
    switch (code.kind) {
      case 'literal':
        return constant(code.value);
      case 'chain':
        return this.#chain(code, scope);
      case 'labelled':
        return expression({ kind: 'entry', name: code.label, parts: all([code.value]) });
      case 'collection':
        return expression({
          kind: code.shape === 'record' ? 'record' : 'list',
          name: '',
          parts:
            code.items.every(({ kind }) => kind === 'labelled') || code.shape !== 'record'
              ? all(code.items)
              : all(code.items).map((part, index) =>
                  part.kind === 'entry' || part.name === 'spread'
                    ? part
                    : expression({ kind: 'entry', name: String(index), parts: [part], at: part.at }),
                ),
        });
      case 'operation':
        return this.#operation(code, scope);
      case 'routine':
        return this.block(code.steps ?? [], scope.enter(code));
      default: {
        const parts: Code[] = [];
        if (code.kind !== 'type') forEachPart(code, (part) => parts.push(part));
        return expression({ kind: 'operation', name: code.kind, parts: all(parts) });
      }
    }
  }

  #operation(code: Operation, scope: Scope): Expression {
    const { operator, operands } = code;
    const parts = operands.map((part) => this.of(part, scope));
    if (operator === 'await' && parts[0]) return parts[0];
    const value = operate(code, (operand) =>
      parts[operands.indexOf(operand)]!.variable ? undefined : parts[operands.indexOf(operand)]!.value,
    );
    if (value !== undefined) return constant(value);
    if (!/^(?:other|regex|is|instanceof)$/.test(operator))
      return expression({
        kind: 'operation',
        name: operator,
        parts: operator === 'template' ? parts.filter((part) => part.value !== '') : parts,
      });
    const text = scope.file.text.slice(code.start, code.end);
    if (operator === 'regex' || /^\/.*\/[a-z]*$/s.test(text))
      return expression({ kind: 'pattern', name: text.replaceAll(/^(?:\/|%r.)|.[a-z]*$/g, '') });
    const type = TYPE_TEST.exec(text)?.[1];
    if (type && parts[0])
      return expression({
        kind: 'operation',
        name: 'instanceof',
        parts: [parts[0], member(undefined, type.replace(/.*\./, ''))],
      });
    const outside = operands.reduce(
      (rest, { start, end }) => rest.replace(scope.file.text.slice(start, end), ''),
      text,
    );
    const tokens = (outside.match(TOKEN) ?? []).map((token) =>
      /^["']/.test(token)
        ? constant(token.slice(1, -1))
        : /^\d/.test(token)
          ? constant(Number(token))
          : member(undefined, token),
    );
    return parts.length === 0 && tokens.length === 1
      ? tokens[0]!
      : expression({ kind: 'operation', name: 'other', parts: [...parts, ...tokens] });
  }

  #chain({ head, links, start }: Chain, scope: Scope): Expression {
    let owner = head && this.of(head, scope);
    let isField = false;
    for (const [index, { name, args, typeArguments = [] }] of links.entries()) {
      if (!owner && index === 0 && links.length > 1 && isSelf(name, scope)) {
        isField = true;
        continue;
      }
      if (!owner && name === IMPLICIT.opener) {
        const subject =
          this.#valueOf(IMPLICIT.subject, false, false, start, scope) ?? member(undefined, IMPLICIT.subject);
        owner = expression({
          kind: 'member',
          name,
          parts: [{ ...subject, written: IMPLICIT.subject, variable: IMPLICIT.subject }],
          isCalled: true,
        });
        continue;
      }
      const value = owner || args?.length ? undefined : this.#valueOf(name, isField, args !== undefined, start, scope);
      const parts = [
        ...typeArguments.map((type) => member(undefined, type)),
        ...(args ?? []).map((given) => this.of(given, scope)),
      ];
      if (value) owner = { ...value, written: name, variable: name };
      else if (name === INDEX && typeof parts[0]?.value === 'string') owner = member(owner, parts[0].value);
      else if (MAKES_LIST.test(name) || (name === 'of' && owner?.name === 'List'))
        owner = expression({ kind: 'list', name: '', parts: parts.slice(typeArguments.length) });
      else owner = expression({ kind: 'member', name, owner, parts, isCalled: args !== undefined });
    }
    return owner ?? ITEM;
  }

  /** The last value that it was given before this place, or else the only one that its file gives it. */
  #valueOf(name: string, isField: boolean, isCalled: boolean, at: number, scope: Scope): Expression | undefined {
    if (isCalled || this.#depth === DEEPEST) return undefined;
    const store = isField
      ? undefined
      : this.#stores.get(name)?.findLast((one) => one.code.end <= at && isAround(one.scope, scope));
    if (store) return this.#stored(store, name);
    for (let outer: Scope | undefined = scope; outer; outer = outer.parent) {
      if (!isField && parameterOf(outer, name))
        return outer === this.routine ? this.given.get(name) : outer.owner?.name ? undefined : ITEM;
      const [declared, another] = outer.declarations(name);
      if (!declared && !(isField && outer.owner?.kind === 'type')) continue;
      if (another || (declared && declared.kind !== 'binding')) return undefined;
      const assigned = [...assignedValues(outer, name), ...assignedValues(outer, `${SELF}.${name}`)];
      if (declared?.value)
        return assigned.length === 0 && (outer !== scope || declared.end <= at)
          ? this.#stored({ code: declared, scope: outer }, name)
          : undefined;
      return assigned.length === 1 ? this.#deeper(assigned[0]!) : undefined;
    }
    return undefined;
  }

  #stored(store: Store, name: string): Expression {
    const { code, scope } = store;
    const { value } = code;
    const isItem =
      !value ||
      (value.kind === 'operation' &&
        (value.operator === 'item' ||
          /\brange\s/.test(scope.file.text.slice(code.start, value.end)) ||
          (value.operator === 'other' && value.operands.length === 0 && value.start <= code.start)));
    const path = namesOf(store).find((one) => one.name === name)?.path ?? [];
    return path.reduce(
      member,
      isItem
        ? code.kind === 'binding' && code.type
          ? member(undefined, name)
          : ITEM
        : this.#deeper({ code: value, scope }),
    );
  }

  #deeper({ code, scope }: Scoped): Expression {
    this.#depth += 1;
    try {
      return this.of(code, scope);
    } finally {
      this.#depth -= 1;
    }
  }
}
