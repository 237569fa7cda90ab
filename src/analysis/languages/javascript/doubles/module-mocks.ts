/** Replaced modules. A factory is read export by export. */
import type { Code } from '../../../../model/code.js';
import type { Answer } from '../../../../model/doubles.js';
import { bareName, entry } from '../../../../model/traverse.js';
import type { DoubleUse, Reference } from '../../contract/doubles.js';
import type { Call, CodeFile, Resolver, Scope } from '../../contract/names.js';
import { moduleFiles } from '../modules.js';
import { answerOfFunction } from './answers.js';
import { hasLink, NOTHING, resultOf } from './chains.js';
import { JEST } from './functions.js';

export interface Replaced {
  members: string[];
  answer: Answer;
}

const MODULE_CALL = new RegExp(
  String.raw`${JEST}(?:mock|doMock|setMock|unstable_mockModule|unmock|doUnmock|dontMock)\(\)$|(?:^node:test\b.*|^bun:test|^~t)\.mock\.module\(\)$`,
);
const LOADS_THE_REAL_ONE = /^(?:requireActual|importActual|importOriginal)$/;
const DEEPEST_MEMBER = 3;

/** What a name in a factory was declared as. */
function valueOf(code: Code, scope: Scope): Code {
  const name = bareName(code);
  for (let around: Scope | undefined = scope; name && around; around = around.parent) {
    const declared = around.declarations(name).at(-1);
    if (declared?.kind === 'binding') return (!declared.names[0]?.path && declared.value) || code;
    if (declared) return declared.kind === 'import' ? code : declared;
  }
  return code;
}

function isSpread(code: Code): boolean {
  return code.kind === 'operation' && code.operator === 'spread';
}

/** The functions among the entries of a record, however deep. Constants are settings, and no doubles. */
export function replacedIn(given: Code, scope: Scope, members: string[] = []): Replaced[] {
  const code = valueOf(given, scope);
  if (code.kind === 'type') return [{ members, answer: code.bases.length > 0 ? 'real' : 'value' }];
  if (code.kind === 'chain' || code.kind === 'routine') return [{ members, answer: answerOfFunction(code) }];
  if (code.kind !== 'collection' || members.length >= DEEPEST_MEMBER) return [];
  return code.items.flatMap((item) => {
    if (item.kind !== 'labelled') return [];
    if (item.label !== 'default' || members.length > 0) return replacedIn(item.value, scope, [...members, item.label]);
    // The default export is spelled like its module, and would hide the exports that stay real.
    return replacedIn(item.value, scope).filter((one) => one.members.length > 0 || !code.items.some(isSpread));
  });
}

/** With no factory a file in `__mocks__` stands in, and it may pass on the real module. */
function automaticAnswer(module: string, { file }: Scope, { repository }: Resolver): Answer {
  const [path] = moduleFiles(module, undefined, file, repository);
  const standIn = path?.replace(/[^/]+$/, '__mocks__/$&');
  const text = standIn && repository.layout.has(standIn) ? repository.text(standIn) : undefined;
  return text === undefined ? 'none' : /(?:require|import)Actual|from ['"]\.\.\//.test(text) ? 'real' : 'value';
}

function replacedBy(factory: Code | undefined, module: string, { scope }: Call, resolver: Resolver): Replaced[] {
  if (!factory) return [{ members: [], answer: automaticAnswer(module, scope, resolver) }];
  if (factory.kind === 'collection') {
    if (entry(factory.items, 'spy')) return [{ members: [], answer: 'real' }];
    const parts = ['namedExports', 'exports', 'defaultExport'].flatMap((key) => entry(factory.items, key)?.value ?? []);
    return (parts.length > 0 ? parts : [factory]).flatMap((part) => replacedIn(part, scope));
  }
  const result = factory.kind === 'routine' ? resultOf(factory) : undefined;
  if (factory.kind !== 'routine' || !result) return [];
  const found = replacedIn(result, scope.enter(factory));
  const keepsSome = factory.parameters.length > 0 || hasLink(factory, LOADS_THE_REAL_ONE);
  // What stays real comes first, as the latest to be installed has the say.
  return found
    .filter(({ members, answer }) => answer !== 'real' || members.length > 0)
    .filter(({ members }) => members.length > 0 || !keepsSome)
    .toSorted((a, b) => a.members.length - b.members.length);
}

const heldExports = new WeakMap<CodeFile, Map<string, Reference>>();

/** The export that one of the file's factories fills with this variable. */
export function exportHolding(variable: string, file: CodeFile): Reference | undefined {
  let held = heldExports.get(file);
  if (!held) heldExports.set(file, (held = exportsByVariable(file.facts.steps)));
  return held.get(variable);
}

function exportsByVariable(steps: readonly Code[]): Map<string, Reference> {
  const held = new Map<string, Reference>();
  for (const step of steps) {
    const link = step.kind === 'chain' ? step.links.at(-1) : undefined;
    const [module, factory] = link && /^(?:mock|unstable_mockModule)$/.test(link.name) ? (link.args ?? []) : [];
    const result = factory?.kind === 'routine' ? resultOf(factory) : undefined;
    if (module?.kind !== 'literal' || result?.kind !== 'collection') continue;
    const seen = new Set<string>();
    for (const item of result.items.filter((one) => one.kind === 'labelled')) {
      const variable = bareName(item.value);
      if (!variable || seen.has(variable) || held.has(variable)) continue;
      seen.add(variable);
      if (item.label !== 'default') held.set(variable, { module: String(module.value), members: [item.label] });
    }
  }
  return held;
}

export function ofModuleMock(call: Call, resolver: Resolver): DoubleUse[] | undefined {
  const last = call.chain.links.at(-1);
  if (!last || !/mock|^module$/i.test(last.name) || !MODULE_CALL.test(call.path)) return undefined;
  const { name, args: [first, factory] = [] } = last;
  const module = call.evaluate(
    first?.kind === 'chain' && first.links[0]?.name === '@import' ? first.links[0].args?.[0] : first,
  );
  if (typeof module !== 'string') return NOTHING;
  // Only `mock` is hoisted above the file's imports; the other forms leave those names real.
  const isLoaded = call.scope.file.scope.steps.some(
    (step) =>
      step.kind === 'import' &&
      step.module === module &&
      (name !== 'doMock' || step.start < call.chain.start || call.scope.parent),
  );
  const undoes = /unmock|dontMock/i.test(name);
  if (name !== 'mock' && !undoes && isLoaded && !call.path.startsWith('bun:')) return NOTHING;
  const replaced: Replaced[] = undoes ? [{ members: [], answer: 'real' }] : replacedBy(factory, module, call, resolver);
  if (replaced.length === 0) return NOTHING;
  return replaced.map(({ members, answer }) => ({
    does: 'replace',
    what: { module, members },
    answer,
    reachesImports: true,
  }));
}
