/** Skips that are statements: the first of a test, or any that a before hook is sure to reach. */
import type { CodeFile, Scope } from '../../../analysis/languages/contract/names.js';
import { traceOf } from '../../../analysis/link/behaviour/trace.js';
import type { Group } from '../../../analysis/link/declarations/found.js';
import type { Linker } from '../../../analysis/link/linker.js';
import type { Code, Link, Span } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import { hasNoCondition, messageOf, type Skip } from './declared.js';

const BEFORE = /^(?:(?:prepend_|append_)?before|background|setup|before(?:Each|All))$/;
const HOOK_SCOPE = /^(?:each|all|example|context)$/;
const IN_A_HOOK = 'a skip in a before hook';

function unwrapped(step: Code): Code {
  if (step.kind === 'exit' && step.how === 'return' && step.value) return unwrapped(step.value);
  return step.kind === 'operation' && step.operator === 'await' ? (step.operands[0] ?? step) : step;
}

/** The message of the first skip among these statements of the routine that always runs. */
function skipAmong(linker: Linker, routine: Scope, steps: readonly Code[]): string | undefined {
  const { file, owner } = routine;
  const statements = new Set(steps.map(unwrapped));
  for (const { code, call, meaning, place } of traceOf(linker, routine).events) {
    if (meaning?.is !== 'skip' || code.kind !== 'chain' || !statements.has(code)) continue;
    if (place.conditional || (place.deadAfter && place.deadAfter !== place.step)) continue;
    const last = code.links.at(-1);
    if (!/^(?:skip|fixme)$/.test(last?.name ?? '')) continue;
    if (file.language !== 'ruby') {
      // An arrow function has no `this` of the runner's.
      const hasThis = /^(?:async\s+)?function\b/.test(file.text.slice(owner?.start, owner?.end));
      if (!hasNoCondition(code) || (code.links[0]?.name === 'this' && !hasThis)) continue;
    }
    const messages = (last?.args ?? []).map((given) => {
      const value = call?.evaluate(given);
      return typeof value === 'string' ? value : messageOf(given);
    });
    return messages.find(Boolean) ?? '';
  }
  return undefined;
}

export function openingSkip(linker: Linker, test: Scope): Skip | undefined {
  const message = skipAmong(linker, test, test.steps.slice(0, 1));
  return message === undefined ? undefined : { how: 'a skip as its first statement', message };
}

/** The calls that a scope always makes: those under no condition, and before any early exit. */
function plainCalls({ steps }: Scope): Link[] {
  const exit = steps.findIndex(leaves);
  return steps
    .slice(0, exit < 0 ? undefined : exit)
    .flatMap((step) => (step.kind === 'chain' ? step.links.slice(-1) : []));
}

function leaves(step: Code): boolean {
  return step.kind === 'exit' || (step.kind === 'block' && step.arms.flat().some(leaves));
}

function giverOf({ parent, owner }: Scope): Link | undefined {
  return parent && plainCalls(parent).find(({ args }) => args?.some((given) => given === owner));
}

/** `before(:each, :js)` runs only for tests with that metadata. */
function runsBeforeEveryTest(hook: Scope): boolean {
  const link = giverOf(hook);
  if (!link || !BEFORE.test(link.name)) return false;
  const isScope = (given: Code): boolean => given.kind === 'literal' && HOOK_SCOPE.test(String(given.value));
  return hook.file.language !== 'ruby' || (link.args ?? []).every((given) => given === hook.owner || isScope(given));
}

/** Minitest's `def setup`, unless a subclass may replace it and run the same tests. */
function isFinalSetUp({ sources }: Linker, { owner, parent, file }: Scope): boolean {
  const type = parent?.owner;
  if (owner?.name !== 'setup' || type?.kind !== 'type' || type.modifiers.includes('module')) return false;
  if (contains(type, (part) => part.kind === 'routine' && part.name === 'setup' && part !== owner)) return false;
  const subclass = new RegExp(String.raw`<\s*(?:\w*::)*${type.name.replace(/^.*::/, '')}\b`);
  return !sources.testSideFiles(file).some((path) => subclass.test(sources.text(path) ?? ''));
}

function firstSkip(linker: Linker, hooks: readonly Scope[], applies: (hook: Scope) => boolean): Skip | undefined {
  for (const hook of hooks) {
    const message = skipAmong(linker, hook, hook.steps);
    if (message !== undefined && applies(hook)) return { how: IN_A_HOOK, message };
  }
  return undefined;
}

export function hookSkip(linker: Linker, file: CodeFile, { hooks, declaration, type }: Group): Skip | undefined {
  const owner = type?.owner ?? declaration?.body;
  const own = hooks.map(({ scope }) => scope).filter((hook) => hook.file === file && hook.parent?.owner === owner);
  return firstSkip(linker, own, (hook) => runsBeforeEveryTest(hook) || isFinalSetUp(linker, hook));
}

function labelOf(link: Link | undefined): unknown {
  const [first] = link?.args ?? [];
  return first?.kind === 'literal' ? first.value : undefined;
}

/** A before hook of a shared context that a group around the test always includes. */
export function includedHookSkip(linker: Linker, test: Scope, outermost: Span): Skip | undefined {
  if (test.file.language !== 'ruby') return undefined;
  const included = new Set<unknown>();
  for (let scope = test.parent; scope?.owner && scope.owner.start >= outermost.start; scope = scope.parent) {
    for (const link of plainCalls(scope)) if (link.name === 'include_context') included.add(labelOf(link) ?? null);
  }
  if (included.size === 0) return undefined;
  const hooks = linker.sources.frontEnd(test.file).conventions.fixturesOf?.(test, linker.names) ?? [];
  return firstSkip(
    linker,
    hooks.map(({ scope }) => scope),
    (hook) => runsBeforeEveryTest(hook) && included.has(labelOf(hook.parent && giverOf(hook.parent))),
  );
}
