import type { Code } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { entry } from '../../../model/traverse.js';
import type { Conventions, Declaration, Site } from '../contract/conventions.js';
import type { Call, CodeFile, Resolver, Scope } from '../contract/names.js';
import { mark, reasonOf, titleOf } from '../contract/terms.js';
import { uncollectedFile, uncollectedRoutine } from './collection/index.js';
import { fixturesOf } from './fixtures.js';
import { marksOf } from './marks.js';
import { type RunnerCall, runnerCall, withoutSettings } from './runner-calls.js';
import { runnerOf } from './runner-of.js';
import { declaredByHelper } from './wrappers.js';

const TYPE_TEST_FILE =
  /(?:[.-](?:test|spec)-d|\.tst|[./-]types?\.(?:test|spec))\.[cm]?tsx?$|(?:^|\/)(?:test-d|dts-tests?|type-?tests?)\//;
const TESTS_TYPES = 'it is a test of types';
const STATEMENT_MARKER = /^(?:skip|fixme|fail)$/;

function isText(code: Code | undefined, call: Call): boolean {
  return (code?.kind === 'operation' && code.operator === 'template') || typeof call.evaluate(code) === 'string';
}

/** Playwright's `test.skip(condition, reason)` declares nothing: it marks the group around it. */
function marksItsGroup(call: Call): boolean {
  const last = call.chain.links.at(-1);
  const [first, second] = last?.args ?? [];
  return STATEMENT_MARKER.test(last?.name ?? '') && !isText(first, call) && (!second || isText(second, call));
}

function groupMarks(scope: Scope, resolver: Resolver): Mark[] {
  const marks: Mark[] = [];
  for (const step of scope.steps) {
    const last = step.kind === 'chain' ? step.links.at(-1) : undefined;
    if (step.kind !== 'chain' || !last || !STATEMENT_MARKER.test(last.name)) continue;
    const call = resolver.call(step, scope);
    if (!/(?:^|[.~])(?:test|mergeTests)\b/.test(call.path) || !marksItsGroup(call)) continue;
    const condition = last.args?.[0] ? call.evaluate(last.args[0]) : true;
    if (condition === false) continue;
    const kind = last.name === 'fail' ? 'expected-failure' : condition === true ? 'skip' : 'conditional-skip';
    marks.push(mark(step, kind, reasonOf(call)));
  }
  return marks;
}

/** The function literal, or else whatever may give a function: a name, or a wrapper such as `fakeAsync(…)`. */
function bodyAmong(args: readonly Code[], call: Call): Code | undefined {
  const given =
    args.find((code) => code.kind === 'routine') ??
    args.findLast((code) => code.kind !== 'collection' && call.evaluate(code) === undefined);
  if (given?.kind !== 'chain' || !/^(?:fakeAsync|waitForAsync|async|inject)$/.test(given.links[0]?.name ?? ''))
    return given;
  return bodyAmong(given.links[0]?.args ?? [], call) ?? given;
}

/** What wraps the body, or the runner itself, may check or stop the clock. */
function wrapperMarks(args: readonly Code[], { words }: RunnerCall): Mark[] {
  const marks: Mark[] = [];
  for (const code of args) {
    if (code.kind === 'chain' && code.links[0]?.name === 'fakeAsync') marks.push(mark(code, 'virtual-clock'));
    const judged = code.kind === 'routine' && words.includes('prop');
    if (judged && (code.returnsLast || code.steps?.at(-1)?.kind === 'exit')) marks.push(mark(code, 'expectation'));
  }
  return marks;
}

function declaresTypesOnly(title: string, body: Code | undefined): boolean {
  const isDeclaration = (step: Code): boolean =>
    step.kind === 'binding' || (step.kind === 'chain' && step.links[0]?.name === '@type');
  return (
    body?.kind === 'routine' &&
    (body.steps ?? []).every(isDeclaration) &&
    /\b(?:typ(?:e|es|ed|ings?)|infer\w*)\b/i.test(title)
  );
}

function ofRunnerCall(whole: Call, { resolver }: Site): Declaration | undefined {
  const call = withoutSettings(whole, resolver);
  const runner = runnerCall(call, resolver);
  const args = call.chain.links.at(-1)?.args ?? [];
  const [first] = args;
  if (!runner || !first) return undefined;
  const { role, framework = runnerOf(call.scope.file) } = runner;
  if (role !== 'test' && role !== 'suite') {
    const body = bodyAmong(args, call);
    return body && { role, name: runner.words.at(-1) ?? '', nameStart: call.chain.start, marks: [], body, framework };
  }
  if (role === 'test' && marksItsGroup(call)) return undefined;
  // `test as setup` declares a step of a set-up project.
  if (framework === 'playwright' && /^(?:setup|teardown)$/.test(call.chain.links[0]?.name ?? '')) return undefined;
  let options: Code[] = [];
  for (const code of args)
    if (code.kind === 'collection' && code.shape === 'record') options = options.concat(code.items);
  const title =
    first.kind === 'collection' ? entry(options, 'name')?.value : first.kind === 'routine' ? undefined : first;
  const body = bodyAmong(title === first ? args.slice(1) : args, call) ?? entry(options, 'fn')?.value;
  if (!body && !(title && isText(title, call)) && !runner.words.includes('todo')) return undefined;
  const marks = marksOf(call, runner, options).concat(wrapperMarks(args, runner));
  const name = title ? titleOf(title, call) : '<anonymous>';
  if (title && declaresTypesOnly(name, body)) marks.push(mark(title, 'may-not-check', TESTS_TYPES));
  if (role === 'suite' && body?.kind === 'routine') marks.push(...groupMarks(call.scope.enter(body), resolver));
  return {
    role,
    name,
    nameStart: (title ?? first).start,
    marks,
    body,
    framework,
  };
}

function ofCall(call: Call, site: Site): Declaration | undefined {
  return ofRunnerCall(call, site) ?? declaredByHelper(call, site, ofRunnerCall);
}

function fileMarks(file: CodeFile, resolver: Resolver): Mark[] {
  const marks = groupMarks(file.scope, resolver);
  if (TYPE_TEST_FILE.test(file.path)) marks.push(mark({ start: 0, end: 0 }, 'may-not-check', TESTS_TYPES));
  return marks;
}

export const conventions: Conventions = { fileMarks, ofCall, fixturesOf, uncollectedFile, uncollectedRoutine };
