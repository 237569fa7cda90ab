/** Ginkgo's containers, specs, tables, hooks and decorators, in versions 1 and 2. */
import type { Chain, Code, Link } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import type { Declaration, Role, Site } from '../contract/conventions.js';
import type { Call } from '../contract/names.js';
import { mark, titleOf, withoutLast, withoutPrefix } from '../contract/terms.js';

const OWN_NAME = /^(?:github\.com\/onsi\/ginkgo[\w/]*\.)?(\w+)(?:\(\))?$/;
const NODE = /^([FPX]?)(?:(Describe|Context|When|DescribeTableSubtree)|It|Specify|Measure|DescribeTable)$/;
const DECORATOR =
  /^(?:[FPX]?Entry|EntryDescription|Focus|Pending|Label|Serial|Ordered|ContinueOnFailure|OncePerOrdered|FlakeAttempts|MustPassRepeatedly|Offset|(?:Node|Spec)Timeout|GracePeriod|PollProgress\w+|SuppressProgressReporting|SemVerConstraint|SpecPriority|AroundNode)$/;
const HOOKS = new Map<string, Role>([
  ['BeforeEach', 'before-each'],
  ['JustBeforeEach', 'before-each'],
  ['AfterEach', 'after-each'],
  ['JustAfterEach', 'after-each'],
  ['BeforeAll', 'before-all'],
  ['BeforeSuite', 'before-all'],
  ['SynchronizedBeforeSuite', 'before-all'],
  ['AfterAll', 'after-all'],
  ['AfterSuite', 'after-all'],
  ['SynchronizedAfterSuite', 'after-all'],
]);

/** The name in Ginkgo of what the chain refers to; empty when it is something else. */
function ginkgoName({ path, scope }: Call): string {
  if (!path.startsWith('github.com/') && !scope.file.frameworks.includes('ginkgo')) return '';
  return OWN_NAME.exec(path)?.[1] ?? '';
}

function nameOf(code: Code, { scope, resolver }: Site): string {
  return code.kind === 'chain' ? ginkgoName(resolver.call(code, scope)) : '';
}

/** The mark that an `F`, `P` or `X` before the name gives. */
function prefixMarks(prefix: string, chain: Chain, last: Link, { scope }: Site): Mark[] {
  if (!prefix) return [];
  const at = { start: chain.start, end: last.start + last.name.length };
  if (prefix !== 'F') return [mark(at, 'skip')];
  const undo = last.name === 'FEntry' || NODE.exec(last.name)?.[1] === 'F' ? withoutPrefix(last, scope) : undefined;
  return [{ ...mark(at, 'focus'), undo }];
}

function decoratorMarks(args: readonly Code[], call: Call, site: Site): Mark[] {
  return args.flatMap((given, index): Mark[] => {
    const last = given.kind === 'chain' ? given.links.at(-1) : undefined;
    if (given.kind !== 'chain' || !last) return [];
    const name = nameOf(given, site);
    if (name === 'Pending') return [mark(given, 'skip')];
    if (name === 'Label') return (last.args ?? []).map((label) => mark(label, 'tag', titleOf(label, call)));
    if (name === 'Focus') {
      const undo = last.name === name ? withoutLast(args[index - 1], given, site.scope) : undefined;
      return [{ ...mark(given, 'focus'), undo }];
    }
    const prefix = /^([FPX]?)Entry$/.exec(name)?.[1];
    if (prefix === undefined) return [];
    // A table is one test, and it still runs when some of its entries do not.
    return [...prefixMarks(prefix, given, last, site), ...decoratorMarks(last.args ?? [], call, site)]
      .filter(({ kind }) => kind !== 'tag')
      .map((found) => (found.kind === 'skip' ? mark(found, 'conditional-skip', 'a pending table entry') : found));
  });
}

function bodyOf(args: readonly Code[], site: Site): Code | undefined {
  // A table may also be given a function that returns each entry's title.
  const written = args.find((given) => given.kind === 'routine' && given.returnType !== 'string');
  return (
    written ??
    args.findLast(
      (given) => given.kind !== 'literal' && given.kind !== 'routine' && !DECORATOR.test(nameOf(given, site)),
    )
  );
}

export function ginkgoDeclaration(call: Call, site: Site): Declaration | undefined {
  const last = call.chain.links.at(-1);
  if (!last?.args) return undefined;
  const name = ginkgoName(call);
  const hook = HOOKS.get(name);
  if (hook) return { role: hook, name, nameStart: last.start, marks: [], body: bodyOf(last.args, site) };
  const node = NODE.exec(name);
  const [title, ...rest] = last.args;
  if (!node || !title) return undefined;
  const body = bodyOf(rest, site);
  const marks = [...prefixMarks(node[1] ?? '', call.chain, last, site), ...decoratorMarks(last.args, call, site)];
  if (name.endsWith('Measure')) marks.push(mark(last, 'may-not-check', 'it is a benchmark'));
  return {
    role: node[2] ? 'suite' : 'test',
    name: titleOf(title, call),
    nameStart: title.start,
    marks: body ? marks : marks.filter(({ kind }) => kind !== 'skip'),
    body,
    framework: 'ginkgo',
  };
}
