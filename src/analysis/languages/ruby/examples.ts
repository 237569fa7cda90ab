/** Groups and examples that are declared by a call: RSpec, Minitest's spec style, Rails, shoulda and rswag. */
import type { Code, Link } from '../../../model/code.js';
import { bareName, contains, positional } from '../../../model/traverse.js';
import { named, other } from '../../syntax/build.js';
import type { Declaration, Role, Site } from '../contract/conventions.js';
import { textHas } from '../contract/file-text.js';
import type { Call, Scope } from '../contract/names.js';
import { mark, titleOf } from '../contract/terms.js';
import { hookRole } from './hooks.js';
import { focusOn, marksOf } from './metadata.js';
import {
  DEFINES_METHOD,
  enclosingCallName,
  GROUP,
  labelOf,
  macroOf,
  macrosIn,
  scopesAround,
  SHARED_GROUP,
} from './outline.js';
import { runnerAt } from './runner.js';

const NESTED_SHARED = /^(?:it_behaves_like|it_should_behave_like|include_examples)$/;
const EXAMPLE = /^(?:[fx]?(?:it|specify|example|scenario|its)|run_test!)$/;
const RSPEC_EXAMPLE = /^(?:focus|skip|pending)$/;
const SHOULDA = /^should(?:_not|_eventually)?$/;
const API_GROUP = /^(?:path|response|get|post|put|patch|delete|head|options)$/;

const usesRswag = textHas(/run_test!/);

function bodyOf(link: Link): Code | undefined {
  const last = link.args?.at(-1);
  if (last?.kind === 'operation' && last.operator === 'block') return last.operands[0] ?? last;
  return last?.kind === 'routine' ? last : undefined;
}

function codeOf(steps: readonly Code[], { scope }: Call): string {
  return scope.file.text.slice(steps[0]?.start ?? 0, steps.at(-1)?.end ?? 0).replaceAll(/\s+/g, ' ');
}

/** A one-liner is named by its code. */
function nameOf(link: Link, call: Call, body: Code | undefined): string {
  const [first, second] = positional(link).filter((given) => !body || given !== link.args?.at(-1));
  const code = (): string => (body?.kind === 'routine' ? codeOf(body.steps ?? [], call) : '');
  if (!first) return code() || link.name;
  const title = first.kind === 'chain' ? codeOf([first], call) : titleOf(first, call);
  if (/^[fx]?its$/.test(link.name)) return `${title} ${code()}`;
  const isText = second && /["']/.test(call.scope.file.text.charAt(second.start));
  const detail = isText ? titleOf(second, call) : '';
  return detail ? `${title}${/^(?:#|\.|::)/.test(detail) ? '' : ' '}${detail}` : title;
}

function isTestName(name: Code | undefined): boolean {
  const start = name?.kind === 'operation' ? name.operands[0] : name;
  return start?.kind === 'literal' && String(start.value).startsWith('test_');
}

function methodAround(from: Scope): Scope | undefined {
  const { owner, parent } = from;
  return owner?.kind === 'routine' && owner.name ? from : parent && methodAround(parent);
}

/** Whether the example only runs the block that the method around it was given. */
function passesOnBlock(link: Link, method: Scope | undefined): boolean {
  const last = method?.owner?.kind === 'routine' ? method.owner.parameters.at(-1) : undefined;
  const isTheBlock = (part: Code): boolean =>
    part.kind === 'operation' && part.operator === 'block' && bareName(part.operands[0]) === last?.name;
  const given = link.args?.at(-1);
  return last?.fallback !== undefined && given !== undefined && contains(given, isTheBlock);
}

/** A project's own way to declare an example: `def self.slow(title, &block) = it(title, :slow, &block)`. */
function wrapsAnExample(link: Link, { scope, resolver }: Site): boolean {
  const target = resolver.lookup(link.name, scope);
  const method = target?.kind === 'routine' ? target.scopes[0] : undefined;
  const inner = method ? macrosIn(method) : [];
  return inner.some(
    (one) => (EXAMPLE.test(one.link.name) || one.link.name === 'test') && passesOnBlock(one.link, method),
  );
}

/** With no block, these names declare something only among a group's own statements. */
function mayLackBody({ name, args = [] }: Link, { scope, suites }: Site): boolean {
  if (suites.length === 0 || (args.length === 0 && name !== 'run_test!')) return false;
  if (methodAround(scope)?.owner?.modifiers.includes('static') === false) return false;
  return !scopesAround(scope).some((around) => DEFINES_METHOD.test(enclosingCallName(around) ?? ''));
}

function isExample(link: Link, body: Code | undefined, site: Site): boolean {
  const { name, args = [] } = link;
  if (EXAMPLE.test(name)) return true;
  const isMinitest = runnerAt(site.scope) === 'minitest';
  if (RSPEC_EXAMPLE.test(name)) return !isMinitest;
  if (name === 'test') return (isMinitest || site.scope.owner?.kind === 'type') && Boolean(body ?? labelOf(link));
  if (SHOULDA.test(name)) return isMinitest && site.suites.length > 0;
  if (name === 'define_method') return isMinitest && body !== undefined && isTestName(args[0]);
  return body !== undefined && args.length > 1 && !DEFINES_METHOD.test(name) && wrapsAnExample(link, site);
}

function roleOf(link: Link, body: Code | undefined, site: Site): Role | undefined {
  const { name } = link;
  const { scope, suites } = site;
  if (GROUP.test(name) || SHARED_GROUP.test(name) || NESTED_SHARED.test(name)) return body && 'suite';
  if (API_GROUP.test(name)) {
    return body && suites.length > 0 && usesRswag(scope.file) ? 'suite' : undefined;
  }
  const role = hookRole(link) ?? (isExample(link, body, site) ? 'test' : undefined);
  if (role === 'test' && passesOnBlock(link, methodAround(scope))) return undefined;
  return role && (body || mayLackBody(link, site)) ? role : undefined;
}

export function callDeclaration(call: Call, site: Site): Declaration | undefined {
  const link = macroOf(call.chain);
  const body = link && bodyOf(link);
  const role = link && roleOf(link, body, site);
  if (!link || !role) return undefined;
  const [first] = link.args ?? [];
  const nameStart = first && first.kind !== 'routine' ? first.start : link.start;
  if (role !== 'test' && role !== 'suite') {
    // `setup :log_in` names a method.
    const method = labelOf(link);
    return { role, name: link.name, nameStart, marks: [], body: body ?? (method ? named(link, method) : undefined) };
  }
  const framework = link.name === 'test' ? 'minitest' : runnerAt(site.scope);
  const name = nameOf(link, call, body);
  const found = { role, name, nameStart, framework };
  // The placeholder that generators write.
  if (link.name === 'pending' && !body) return { ...found, marks: [] };
  const marks = [...marksOf(link, call), ...(framework === 'minitest' ? focusOn(call.chain, site.scope) : [])];
  // rswag checks the response, and shoulda runs the matcher that it is given.
  if (link.name === 'run_test!' || (SHOULDA.test(link.name) && first?.kind === 'chain' && !body)) {
    return { ...found, marks: [...marks, mark(link, 'expectation')], body: body ?? other(link) };
  }
  return { role, name, nameStart, framework, marks, body };
}
