/** What Ruby code declares through calls, and what a file declares at any depth. */
import type { Chain, Code, Link, Routine } from '../../../model/code.js';
import { append } from '../../../model/group.js';
import { callbackOf, forEachPart } from '../../../model/traverse.js';
import type { CodeFile, Scope } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';

export interface Placed<T extends Code> {
  name: string;
  code: T;
  /** The scope that it is written in. */
  scope: Scope;
}

interface Index {
  /** By the last part of the name. */
  constants: Map<string, Placed<Code>[]>;
  /** From `def`, `let` and their like. */
  methods: Map<string, Placed<Routine>[]>;
  sharedGroups: Map<string, Placed<Routine>[]>;
}

export const DEFINES_METHOD = /^(?:let|let_it_be(?:_with_\w+)?|let_once|given|subject|define_method|fab)!?$/;
export const GROUP = /^(?:[fx]?(?:describe|context|feature)|example_group|sub_test_case)$/;
export const SHARED_GROUP = /^shared_(?:examples(?:_for)?|context)$/;

/** The one link of a call such as `it 'x'` or `RSpec.describe X`. */
export function macroOf(code: Code): Link | undefined {
  if (code.kind !== 'chain' || code.head) return undefined;
  const { links } = code;
  const isPrefixed = links.length === 2 && (links[0]?.name === 'RSpec' || links[0]?.name === 'this');
  const link = links.length === 1 || isPrefixed ? links.at(-1) : undefined;
  return link?.args ? link : undefined;
}

/** The first argument, where it is a string or a symbol. */
export function labelOf(link: Link): string | undefined {
  const first = link.args?.[0];
  return first?.kind === 'literal' && typeof first.value === 'string' ? first.value : undefined;
}

/** The names under which a call such as `subject(:cart) { … }` makes its block a method. */
function methodNamesOf(link: Link): string[] {
  if (!DEFINES_METHOD.test(link.name)) return [];
  const label = labelOf(link);
  return [...(label ? [label] : []), ...(link.name.startsWith('subject') ? ['subject'] : [])];
}

const macros = new PerScope<{ chain: Chain; link: Link }[]>();

/** The bare calls among a scope's own statements, under conditions too. */
export function macrosIn(scope: Scope): readonly { chain: Chain; link: Link }[] {
  const known = macros.get(scope);
  if (known) return known;
  const found: { chain: Chain; link: Link }[] = [];
  const visit = (code: Code): void => {
    const link = macroOf(code);
    if (link && code.kind === 'chain') found.push({ chain: code, link });
    else if (code.kind === 'block') forEachPart(code, visit);
  };
  scope.steps.forEach(visit);
  macros.set(scope, found);
  return found;
}

/** The bare call that this block is given to. */
export function enclosingCallOf({ owner, parent }: Scope): Link | undefined {
  return parent && macrosIn(parent).find(({ link }) => callbackOf(link) === owner)?.link;
}

export function enclosingCallName(scope: Scope): string | undefined {
  return enclosingCallOf(scope)?.name;
}

function add<T extends Code>(map: Map<string, Placed<T>[]>, placed: Placed<T>, key = placed.name): void {
  append(map, key, placed);
}

function note(code: Code, scope: Scope, index: Index): void {
  if (code.kind === 'literal') return;
  if (code.kind === 'type') add(index.constants, { name: code.name, code, scope }, code.name.replace(/^.*::/, ''));
  if (code.kind === 'routine' && code.name) add(index.methods, { name: code.name, code, scope });
  const bound = code.kind === 'binding' ? code.names[0]?.name : undefined;
  if (code.kind === 'binding' && code.value && bound && /^[A-Z]/.test(bound)) {
    add(index.constants, { name: bound, code: code.value, scope });
  }
  const link = macroOf(code);
  const body = link && callbackOf(link);
  if (link && body) {
    for (const name of methodNamesOf(link)) add(index.methods, { name, code: body, scope });
    if (SHARED_GROUP.test(link.name)) add(index.sharedGroups, { name: labelOf(link) ?? '', code: body, scope });
  }
  const inner = code.kind === 'type' || code.kind === 'routine' ? scope.enter(code) : scope;
  forEachPart(code, (part) => note(part, inner, index));
}

const indexes = new PerScope<Index>();

export function indexOf(file: CodeFile): Index {
  let index = indexes.get(file.scope);
  if (!index) {
    indexes.set(file.scope, (index = { constants: new Map(), methods: new Map(), sharedGroups: new Map() }));
    for (const step of file.scope.steps) note(step, file.scope, index);
  }
  return index;
}

export function scopesAround(from: Scope): Scope[] {
  const scopes: Scope[] = [];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) scopes.push(scope);
  return scopes;
}
