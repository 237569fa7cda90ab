/** How RSpec, Minitest and test-unit declare tests. */
import type { Code, Link, Routine, TypeDefinition } from '../../model/code.js';
import { callbackOf, positional } from '../../model/traverse.js';
import type { Conventions, Declaration, Role, Site } from '../contract/conventions.js';
import type { Call, CodeFile, Resolver, Scope } from '../contract/names.js';
import { mark, titleOf } from '../contract/terms.js';
import { groupsOver } from './groups.js';
import { marksOf } from './metadata.js';
import { DEFINES_METHOD, labelOf, macroOf, macrosIn, scopesAround, SHARED_GROUP } from './outline.js';

const GROUP = /^(?:[fx]?(?:describe|context|feature)|example_group|sub_test_case)$/;
const NESTED_SHARED = /^(?:it_behaves_like|it_should_behave_like|include_examples)$/;
const EXAMPLE = /^(?:[fx]?(?:it|specify|example|scenario|its)|focus|skip|pending)$/;
const API_GROUP = /^(?:path|response|get|post|put|patch|delete|head|options)$/;
const TEST_BASE = /Test|Spec|Case\b/;
const BEFORE = /^(?:(?:prepend_|append_)?before|background|setup|around|let!|subject!|given!)$/;
const AFTER = /^(?:(?:prepend_|append_)?after|teardown|cleanup)$/;
const HOOK_METHODS: Record<string, Role> = {
  setup: 'before-each',
  before_setup: 'before-each',
  after_setup: 'before-each',
  teardown: 'after-each',
  before_teardown: 'after-each',
  after_teardown: 'after-each',
  cleanup: 'after-each',
  startup: 'before-all',
  shutdown: 'after-all',
};

function frameworkOf({ path, text, frameworks }: CodeFile): string {
  if (/^\s*(?:::)?RSpec\./m.test(text)) return 'rspec';
  const known = frameworks.filter((id) => id === 'rspec' || id === 'minitest');
  if (known.length === 1 && known[0]) return known[0];
  return path.endsWith('_spec.rb') && !/\.(?:must|wont)_\w/.test(text) ? 'rspec' : 'minitest';
}

const frameworks = new WeakMap<CodeFile, string>();

function frameworkAt({ file }: Scope): string {
  if (!frameworks.has(file)) frameworks.set(file, frameworkOf(file));
  return frameworks.get(file) ?? 'rspec';
}

function isTestClass(type: Scope, resolver: Resolver): boolean {
  const { types, external } = resolver.ancestry(type);
  const bases = types.flatMap(({ owner }) => (owner?.kind === 'type' ? owner.bases : []));
  const names = [...external, ...bases.map(({ links }) => links[0]?.name ?? '')];
  const inherits = types.some(({ owner }) => owner?.modifiers.includes('subclass'));
  // A class with no base may reopen a test class of another file.
  return inherits
    ? names.some((name) => TEST_BASE.test(name))
    : /Test$|^Test[A-Z_]/.test(type.owner?.name ?? '') && declaresTests(type);
}

function declaresTests(type: Scope): boolean {
  return (
    type.steps.some((step) => step.kind === 'routine' && step.name?.startsWith('test_')) ||
    macrosIn(type).some(({ link }) => link.name === 'test')
  );
}

/** A module's tests run in each class that includes it, and are counted once. */
function holdsTests(scope: Scope, resolver: Resolver): boolean {
  if (!scope.owner?.modifiers.includes('module')) return isTestClass(scope, resolver);
  return frameworkAt(scope) === 'minitest' && declaresTests(scope);
}

function ofType(type: TypeDefinition, { scope, resolver }: Site): Declaration | undefined {
  if (!holdsTests(scope.enter(type), resolver)) return undefined;
  return { role: 'suite', name: type.name, nameStart: type.nameStart, marks: [] };
}

function ofRoutine(routine: Routine, { scope, suites, resolver }: Site): Declaration | undefined {
  const { name = '', nameStart, modifiers, parameters } = routine;
  if (suites.length === 0) return undefined;
  const hook = Object.hasOwn(HOOK_METHODS, name) ? HOOK_METHODS[name] : undefined;
  const isTest = name.startsWith('test_') && !modifiers.includes('private') && !modifiers.includes('static');
  if (!hook && !isTest) return undefined;
  const { owner } = scope;
  const inGroup = owner?.kind === 'routine' && frameworkAt(scope) === 'minitest' && GROUP.test(giverOf(scope) ?? '');
  const inClass = owner?.kind === 'type' && (holdsTests(scope, resolver) || (hook && !isWithin(scope, suites)));
  if (!inGroup && !inClass) return undefined;
  // Only test-unit's `data` passes an argument to a test.
  if (isTest && parameters.length > 0 && !macrosIn(scope).some(({ link }) => link.name === 'data')) return undefined;
  return { role: hook ?? 'test', name, nameStart, marks: [], framework: 'minitest' };
}

/** Whether the type is written inside the innermost suite, and so is not one of its ancestors. */
function isWithin(type: Scope, suites: Site['suites']): boolean {
  const { nameStart, name } = suites.at(-1) ?? {};
  return scopesAround(type).some(({ owner }) => owner && owner.name === name && owner.nameStart === nameStart);
}

/** The name of the bare call that this block is given to. */
function giverOf({ owner, parent }: Scope): string | undefined {
  return parent && macrosIn(parent).find(({ link }) => callbackOf(link) === owner)?.link.name;
}

function bodyOf(link: Link): Code | undefined {
  const last = link.args?.at(-1);
  if (last?.kind === 'operation' && last.operator === 'block') return last.operands[0] ?? last;
  return last?.kind === 'routine' ? last : undefined;
}

function codeOf(steps: readonly Code[], { scope }: Call): string {
  return scope.file.text.slice(steps[0]?.start ?? 0, steps.at(-1)?.end ?? 0).replaceAll(/\s+/g, ' ');
}

function nameOf(link: Link, call: Call, body: Code | undefined): string {
  const [first, second] = positional(link).filter((given) => given.kind !== 'routine' && given !== body);
  const code = body?.kind === 'routine' ? codeOf(body.steps ?? [], call) : '';
  if (!first) return code;
  const title = first.kind === 'chain' ? codeOf([first], call) : titleOf(first, call);
  if (link.name.endsWith('its')) return `${title} ${code}`;
  const isText = second && /["']/.test(call.scope.file.text.charAt(second.start));
  const detail = isText ? titleOf(second, call) : '';
  return detail ? `${title}${/^(?:#|\.|::)/.test(detail) ? '' : ' '}${detail}` : title;
}

function hookRole(link: Link): Role | undefined {
  const once = /^(?:all|context|suite)$/.test(labelOf(link) ?? '') && !link.name.endsWith('!');
  if (BEFORE.test(link.name)) return once ? 'before-all' : 'before-each';
  if (AFTER.test(link.name)) return once ? 'after-all' : 'after-each';
  return undefined;
}

function roleOf(link: Link, body: Code | undefined, { scope, suites }: Site): Role | undefined {
  const { name, args = [] } = link;
  if (GROUP.test(name) || SHARED_GROUP.test(name) || NESTED_SHARED.test(name)) return body && 'suite';
  const isApi = (): boolean => scope.file.text.includes('run_test!');
  if (API_GROUP.test(name)) return body && suites.length > 0 && isApi() ? 'suite' : undefined;
  const inMethod = scopesAround(scope).some(({ owner }) => owner?.kind === 'routine' && owner.name);
  const isListed = suites.length > 0 && !inMethod && (args.length > 0 || name === 'run_test!');
  if (!body && !isListed) return undefined;
  const isMinitest = frameworkAt(scope) === 'minitest';
  if (EXAMPLE.test(name) || name === 'run_test!') return 'test';
  if (name === 'test' && (isMinitest || scope.owner?.kind === 'type'))
    return body || labelOf(link) ? 'test' : undefined;
  if (/^should(?:_not|_eventually)?$/.test(name)) return isMinitest && suites.length > 0 ? 'test' : undefined;
  if (name === 'define_method') return isMinitest && body && isTestName(args[0]) ? 'test' : undefined;
  return hookRole(link);
}

function isTestName(name: Code | undefined): boolean {
  const start = name?.kind === 'operation' ? name.operands[0] : name;
  return start?.kind === 'literal' && String(start.value).startsWith('test_');
}

function ofCall(call: Call, site: Site): Declaration | undefined {
  const link = macroOf(call.chain);
  if (!link) return undefined;
  let body = bodyOf(link);
  const role = roleOf(link, body, site);
  // A `let` runs as part of an example, where these names are ordinary methods.
  if (!role || (!body && scopesAround(site.scope).some((scope) => DEFINES_METHOD.test(giverOf(scope) ?? '')))) {
    return undefined;
  }
  const [first] = link.args ?? [];
  const nameStart = first && first.kind !== 'routine' ? first.start : link.start;
  if (role !== 'test' && role !== 'suite') {
    // `setup :log_in` names a method.
    const method = body ? undefined : labelOf(link);
    if (method && first)
      body = { kind: 'chain', start: first.start, end: first.end, links: [{ ...link, name: method, args: undefined }] };
    return { role, name: link.name, nameStart, marks: [], body };
  }
  const marks = marksOf(link, call);
  const name = nameOf(link, call, body) || link.name;
  if (link.name === 'should_eventually') marks.push(mark(link, 'skip'));
  // rswag checks the response, and shoulda runs the matcher that it is given.
  if (link.name === 'run_test!' || (link.name.startsWith('should') && first?.kind === 'chain' && !body)) {
    marks.push(mark(link, 'expectation'));
    body ??= { kind: 'operation', start: link.start, end: link.end, operator: 'other', operands: [] };
  }
  const isUnwritten = link.name === 'pending' && !body;
  const framework = link.name === 'test' ? 'minitest' : frameworkAt(site.scope);
  return { role, name, nameStart, marks: isUnwritten ? [] : marks, body, framework };
}

/** `around` hooks, and the `after` hooks of included shared groups, which the walk of a file does not meet. */
function fixturesOf(test: Scope, resolver: Resolver): { scope: Scope; teardown: readonly Code[] }[] {
  const own = scopesAround(test);
  return groupsOver(test, resolver).flatMap((group) =>
    macrosIn(group).flatMap(({ link }) => {
      const body = callbackOf(link);
      const role = hookRole(link);
      if (!body || !role || (own.includes(group) && link.name !== 'around')) return [];
      const runsAfter = role === 'after-each' || link.name === 'around';
      return [{ scope: group.enter(body), teardown: runsAfter ? (body.steps ?? []) : [] }];
    }),
  );
}

export const conventions: Conventions = {
  ofType,
  ofRoutine,
  ofCall,
  fixturesOf,
  // A second `class` reopens the first, and examples of one description all run.
  replacedByName: (declared) => 'kind' in declared && declared.kind === 'routine',
};
