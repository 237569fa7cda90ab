/** Reads a call as one of a runner's own: `it.each(rows)(…)`, `test.describe.serial(…)`, `beforeEach(…)`. */
import { withLinks } from '../../../model/chains.js';
import type { Code } from '../../../model/code.js';
import type { Role } from '../contract/conventions.js';
import type { Call, Resolver, Scope } from '../contract/names.js';
import { FRAMEWORKS } from './frameworks.js';

export interface RunnerCall {
  role: Role;
  /** Known where it is imported from a framework. */
  framework?: string;
  /** The names after the module, aliases' included: `test`, `only`, `each`. */
  words: string[];
  /** It is one of two functions, picked at run time: `(slow ? it.skip : it)(…)`. */
  picked?: boolean;
}

function roles(role: Role, names: string): [string, Role][] {
  return names.split(' ').map((name) => [name, role]);
}

const ROLES = new Map([
  ...roles('test', 'it test specify fit xit xtest xspecify bench'),
  ...roles('suite', 'describe context suite fdescribe xdescribe xcontext module'),
  ...roles('before-each', 'beforeEach setup'),
  ...roles('after-each', 'afterEach teardown'),
  ...roles('before-all', 'beforeAll before suiteSetup'),
  ...roles('after-all', 'afterAll after suiteTeardown'),
]);
/** These are called, and give the function that declares. */
const FACTORIES = /^(?:each|for|extend|skipIf|runIf|if|todoIf|failingIf|prop|mergeTests)$/;
const MODIFIERS =
  /^(?:|only|skip|todo|fixme|fail|fails|failing|ignore|concurrent|sequential|serial|parallel|shuffle|always|cb|effect|live|scoped)$/;
const GLOBAL_RUNNERS = new Map([
  ['Deno', 'deno'],
  ['QUnit', 'qunit'],
]);

function readWords(words: string[], framework: string | undefined): RunnerCall | undefined {
  let role: Role | undefined = framework ? 'test' : undefined;
  for (const word of words) {
    const named = ROLES.get(word);
    if (named) role = named;
    else if (!role || !(MODIFIERS.test(word) || FACTORIES.test(word))) return undefined;
  }
  if (!role || (words.includes('module') && framework !== 'qunit')) return undefined;
  return { role, framework, words };
}

/** Paths hold variable names, so a huge repository has no end of them. */
const KEPT_PATHS = 10_000;
const readPaths = new Map<string, RunnerCall | undefined>();

function readPath(path: string): RunnerCall | undefined {
  // What is the project's own is no runner by its path.
  if (path.startsWith('~')) return undefined;
  let read = readPaths.get(path);
  if (read || readPaths.has(path)) return read;
  if (readPaths.size === KEPT_PATHS) readPaths.clear();
  readPaths.set(path, (read = parsePath(path)));
  return read;
}

function parsePath(path: string): RunnerCall | undefined {
  const [root = '', ...rest] = path
    .replaceAll(/(?<=\(\))\.?\(\)/g, '.')
    .replaceAll('()', '')
    .split('.');
  const framework = GLOBAL_RUNNERS.get(root) ?? FRAMEWORKS.find(({ imports }) => imports?.test(root))?.id;
  if (framework) return readWords(rest, framework);
  return readWords(/^(?:globalThis|global|window)$/.test(root) ? rest : [root, ...rest], undefined);
}

/** The runner's functions among the arms of a choice. */
function readChoice(code: Code, scope: Scope, resolver: Resolver): RunnerCall[] {
  if (code.kind === 'block') return code.arms.flat().flatMap((arm) => readChoice(arm, scope, resolver));
  const read = code.kind === 'chain' ? readPath(resolver.call(code, scope).path) : undefined;
  return read ? [read] : [];
}

/** A function that the project picks, or one that it takes from a kit or a fixture file that could not be followed. */
function readIndirect(call: Call, resolver: Resolver): RunnerCall | undefined {
  const { head, links } = call.chain;
  const names = links.map((link) => link.name);
  const root = head ? resolver.target(head, call.scope) : resolver.lookup(names[0] ?? '', call.scope);
  const choice = head?.kind === 'block' ? { code: head, scope: call.scope } : root?.kind === 'value' ? root : undefined;
  if (choice?.code.kind === 'block') {
    const [first, ...others] = readChoice(choice.code, choice.scope, resolver);
    const words = [first, ...others].flatMap((arm) => arm?.words ?? []);
    const read = first && readWords([...words, ...names.slice(head ? 0 : 1)], first.framework);
    return read && { ...read, picked: true };
  }
  if (head || root?.kind === 'routine' || root?.kind === 'type' || root?.kind === 'value') return undefined;
  if (!/^(?:it|test|describe)$/.test(names[0] ?? '')) return undefined;
  return links.some((link) => link.args?.some((given) => given.kind === 'routine'))
    ? readWords(names, undefined)
    : undefined;
}

export function runnerCall(call: Call, resolver: Resolver): RunnerCall | undefined {
  const last = call.chain.links.at(-1);
  if (!last?.args || last.constructs || FACTORIES.test(last.name)) return undefined;
  return readPath(call.path) ?? readIndirect(call, resolver);
}

/** Mocha's `it(…).timeout(500)` and its like follow the call that declares. */
export function withoutSettings(call: Call, resolver: Resolver): Call {
  const { links } = call.chain;
  if (links.length < 2) return call;
  const end = links.findIndex((link, index) => links[index - 1]?.args && /^(?:timeout|slow|retries)$/.test(link.name));
  return end < 0 ? call : resolver.call(withLinks(call.chain, links.slice(0, end)), call.scope);
}
