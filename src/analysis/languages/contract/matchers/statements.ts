/** What a matcher says of its subject, once the two are told apart. */
import type { Statement } from '../../../../model/claims.js';
import { allIn, constant, expression, type Expression, linksOf, listOf, member } from '../../../../model/expression.js';
import { IN_ANY_ORDER, LENGTH, SORTED, type Wording } from './words.js';

const TOLERANCE = /^(?:delta|accuracy|abs|rel|tolerance|epsilon|within|offset|atol|rtol|places|precision)$/;
const APPROXIMATES = /^(?:approx|plusOrMinus|closeTo)$/;
const DEFAULT_TOLERANCE = 1e-6;
const MESSAGE = /^(?:match|message|expected|exceptionMessage)$/;
const TYPE_OF = /^(?:GetType|getClass|javaClass|class|__class__|constructor|typeof|TypeOf)$/;
const EMPTY = listOf([]);

export function positionalOf(args: readonly Expression[]): Expression[] {
  return args.filter(({ kind }) => kind !== 'entry');
}

/** Ruby's and Python's named arguments may be the expected record. */
function valueOf(args: readonly Expression[]): Expression | undefined {
  return positionalOf(args)[0] ?? (args.length > 0 ? expression({ kind: 'record', name: '', parts: args }) : undefined);
}

function numberIn(given: Expression | undefined): number | undefined {
  const found = allIn(given).find(({ value }) => typeof value === 'number')?.value;
  return typeof found === 'number' ? found : undefined;
}

function namedTolerance(args: readonly Expression[]): number | undefined {
  const named = args.find(({ kind, name }) => kind === 'entry' && TOLERANCE.test(name));
  const amount = numberIn(named);
  return amount !== undefined && named!.name.startsWith('p') ? 10 ** -amount : amount;
}

/** What a call such as `len(x)` or `x.sort()` is applied to. */
export function operandOf({ kind, owner, parts }: Expression): Expression | undefined {
  if (kind !== 'member') return undefined;
  const isOfClass = !owner || (!owner.owner && !owner.variable && /^[A-Z_]/.test(owner.name));
  return isOfClass && parts.length > 0 ? parts[0] : owner;
}

function unsorted(given: Expression): Expression {
  const inner = SORTED.test(given.name) && !given.variable ? operandOf(given) : undefined;
  return inner
    ? unsorted(inner.kind === 'list' && inner.parts[0]?.name === 'spread' ? inner.parts[0].parts[0]! : inner)
    : given;
}

export function lengthOf(subject: Expression): Expression {
  return member(subject, 'length');
}

/** One spelling for each way of saying the same. */
export function plain(statement: Statement): Statement {
  const { subject, relation, expected, isNegated } = statement;
  const counted = LENGTH.test(subject.name) && subject.parts.length < 2 ? operandOf(subject) : undefined;
  if (counted && (subject.parts.length === 0 || subject.parts[0] === counted)) {
    const isZero = expected?.value === 0;
    if (isZero && relation === 'equals') return plain({ ...statement, subject: counted, expected: EMPTY });
    if (isZero && relation === 'above' && !isNegated) return { subject: counted, relation: 'present' };
    if (subject.name !== 'length' || subject.parts.length > 0)
      return plain({ ...statement, subject: lengthOf(counted) });
  }
  if (subject.name === 'typeof' && subject.parts[0] && /^(?:present|truthy)$/.test(relation) && !isNegated)
    return { subject: subject.parts[0], relation };
  if (relation === 'present' && isNegated) return plain({ subject, relation: 'equals', expected: constant(null) });
  // `[200, 404]` contains the status.
  if (
    relation === 'contains' &&
    !isNegated &&
    subject.kind === 'list' &&
    subject.parts.length > 1 &&
    expected?.kind === 'member'
  )
    return { subject: expected, relation: 'either', expected: subject };
  if (relation !== 'equals' || !expected) return statement;
  const typed = TYPE_OF.test(subject.name) ? (operandOf(subject) ?? subject.parts[0]) : undefined;
  if (typed) return { subject: typed, relation: 'type', expected: typeIn(expected) ?? expected, isNegated };
  const isEmpty = expected.value === '' || (/^(?:list|record)$/.test(expected.kind) && expected.parts.length === 0);
  const isNull = expected.value === null || /^(?:None|undefined)$/.test(expected.key);
  if (isNegated && (isEmpty || isNull)) return { subject, relation: 'present' };
  if (isNull)
    return {
      ...statement,
      expected: constant(null),
      isIncidental: /(?:^|\.)\w*[eE]rr(?:or)?\d*$/.test(subject.written),
    };
  if (isEmpty) return { ...statement, expected: EMPTY };
  if (isNegated && typeof expected.value === 'boolean')
    return { subject, relation, expected: constant(!expected.value) };
  if (APPROXIMATES.test(expected.name)) {
    const [value, amount] = expected.name === 'plusOrMinus' ? [expected.owner, ...expected.parts] : expected.parts;
    const tolerance = namedTolerance(expected.parts) ?? numberIn(amount) ?? DEFAULT_TOLERANCE;
    return { ...statement, expected: value, tolerance };
  }
  if (IN_ANY_ORDER.test(expected.name)) return { ...statement, expected: itemsOf(expected.parts), isUnordered: true };
  return unsorted(subject) === subject
    ? statement
    : { ...statement, subject: unsorted(subject), expected: unsorted(expected), isUnordered: true };
}

function itemsOf(args: readonly Expression[]): Expression {
  return args.length === 1 && args[0]!.kind !== 'literal' ? args[0]! : listOf(args);
}

function typeIn(given: Expression): Expression | undefined {
  const name = linksOf(given).findLast((link) => /^(?:\w+::)*[A-Z]/.test(link.name))?.name;
  if (given.kind === 'list') return listOf(given.parts.flatMap((part) => typeIn(part) ?? []));
  return name && !/^[A-Z_\d]{4,}$/.test(name) ? member(undefined, name.replace(/.*::/, '')) : undefined;
}

function withParts(given: Expression): Expression[] {
  return given.kind === 'record' || given.isCalled ? [given, ...given.parts.flatMap(withParts)] : [given];
}

export function raised(subject: Expression, args: readonly Expression[]): Statement[] {
  const all = args.flatMap(withParts);
  const named = all.find(({ kind, name }) => kind === 'entry' && /^(?:name|throws|instanceOf|expected)$/.test(name))
    ?.parts[0];
  const isText = ({ kind, name, value }: Expression): boolean =>
    kind === 'pattern' || typeof value === 'string' || name === 'template';
  const namedType =
    named &&
    (/(?:Error|Exception)$/.test(String(named.value)) ? member(undefined, String(named.value)) : typeIn(named));
  // A value that is given by name may be either.
  const byName = positionalOf(args).filter((given) => given.kind === 'member' && !typeIn(given));
  const type = namedType ?? all.map(typeIn).find(Boolean) ?? byName[0];
  const labelled = all.find(({ kind, name, parts }) => kind === 'entry' && MESSAGE.test(name) && !typeIn(parts[0]!));
  const message = labelled?.parts[0] ?? all.find(isText) ?? byName.find((given) => given !== type);
  const error = expression({ kind: 'member', name: '@error', parts: [subject] });
  return [
    { subject: error, relation: 'raises', expected: type },
    ...(message ? [{ subject: member(error, 'message'), relation: 'contains' as const, expected: message }] : []),
  ];
}

const TIMES: Record<string, number> = { once: 1, twice: 2, thrice: 3 };

/** `times` is how often exactly, where that is said. */
export function called(
  subject: Expression,
  args: readonly Expression[] | undefined,
  times: Expression | undefined,
): Statement[] {
  const expected = args && listOf(args);
  if (times?.value === 0) return [{ subject, relation: 'called', expected, isNegated: true }];
  const count = times ? [{ subject: member(subject, '@times'), relation: 'equals' as const, expected: times }] : [];
  return [{ subject, relation: 'called', expected }, ...count];
}

function calls(subject: Expression, { words, isNegated }: Wording, args: readonly Expression[]): Statement[] {
  const said = Object.entries(TIMES).find(([word]) => words.includes(word))?.[1];
  const isCount = /\b(?:times|count)\b/.test(words) && !words.includes('with');
  const times = isNegated ? constant(0) : isCount ? args[0] : said === undefined ? undefined : constant(said);
  return called(subject, !isCount && (args.length > 0 || words.includes('with')) ? args : undefined, times);
}

function bounded(subject: Expression, low: Expression | undefined, high: Expression | undefined): Statement[] {
  return [
    { subject, relation: 'above', expected: low },
    { subject, relation: 'below', expected: high },
  ];
}

function closeTo(subject: Expression, { words, isNegated }: Wording, args: readonly Expression[]): Statement {
  const given = positionalOf(args);
  const [expected, amount] = words.endsWith('of') ? given.toReversed() : given;
  const number = numberIn(amount);
  // Jest and unittest count decimal places.
  const isPlaces = /^(?:close|almost)/.test(words) && amount?.kind === 'literal' && Number.isInteger(number);
  const tolerance =
    namedTolerance(args) ?? (isPlaces ? 10 ** -number! : number) ?? (words === 'close' ? 0.01 : DEFAULT_TOLERANCE);
  return { subject, relation: 'equals', expected, tolerance, isNegated };
}

function meant(subject: Expression, wording: Wording, args: readonly Expression[]): Statement[] {
  const { words, sense, isNegated } = wording;
  const expected = valueOf(args);
  const [, second] = positionalOf(args);
  const one = (relation: Statement['relation'], value?: Expression, of = subject): Statement[] => [
    { subject: of, relation, expected: value, isNegated },
  ];
  switch (sense) {
    case 'equal': {
      if (!expected) return words === '' ? one('truthy') : [{ subject, relation: 'other', matcher: 'snapshot' }];
      if (words.includes('exactly') && words !== 'exactly') return one('equals', itemsOf(args));
      const isSnapshot = words.includes('snapshot') && typeof expected.value === 'string';
      const value = isSnapshot ? constant(String(expected.value).replaceAll(/\s+/g, ' ').trim()) : expected;
      const tolerance = namedTolerance(args.slice(1)) ?? (typeof second?.value === 'number' ? second.value : undefined);
      return [{ subject, relation: 'equals', expected: value, isNegated, tolerance }];
    }
    case 'unordered':
      return [{ subject, relation: 'equals', expected: itemsOf(args), isNegated, isUnordered: true }];
    case 'close':
      return [closeTo(subject, wording, args)];
    case 'between':
      return bounded(subject, expected, second);
    case 'contain':
      if (
        /^(?:in|one of|any of)$/.test(words) &&
        (expected?.kind === 'list' || second) &&
        subject.kind !== 'list' &&
        !isNegated
      )
        return one('either', itemsOf(positionalOf(args)));
      // RSpec's `match` takes a whole value too.
      if (words === 'match' && /^(?:list|record)$/.test(expected?.kind ?? '')) return one('equals', expected);
      return second && words === 'include'
        ? positionalOf(args).flatMap((each) => one('contains', each))
        : one('contains', expected);
    case 'above':
    case 'below':
      return [{ subject, relation: (sense === 'above') === !isNegated ? 'above' : 'below', expected }];
    case 'type':
      return one('type', expected && (typeIn(expected) ?? expected));
    case 'null':
    case 'empty':
      return one('equals', sense === 'null' ? constant(null) : words === 'zero' ? constant(0) : EMPTY);
    case 'present':
      return /^(?:err|occurred)/.test(words) && isNegated
        ? [{ subject, relation: 'equals', expected: constant(null), isIncidental: true }]
        : /^(?:visible|displayed)/.test(words) && isNegated
          ? one('equals', constant(null)).map((each) => ({ ...each, isNegated: false }))
          : one('present');
    case 'true':
    case 'false':
      return one('equals', constant(sense === 'true'));
    case 'truthy':
    case 'falsy':
      return [{ subject, relation: 'truthy', isNegated: isNegated !== (sense === 'falsy') }];
    case 'length':
      return one('equals', expected, lengthOf(subject));
    case 'property':
      return one(second ? 'equals' : 'present', second, member(subject, String(expected?.value ?? expected?.key)));
    case 'text':
    case 'part of text':
      return one(
        sense === 'text' && expected?.kind !== 'pattern' ? 'equals' : 'contains',
        expected,
        member(subject, words.includes('value') ? 'value' : 'textContent'),
      );
    case 'error text':
      return one('equals', expected);
    case 'raise':
      return isNegated
        ? [{ subject, relation: 'other', matcher: 'does not raise', isIncidental: true }]
        : raised(subject, args);
    case 'call':
      return calls(subject, wording, args);
    default:
      return [
        {
          subject,
          relation: 'other',
          matcher: sense ?? words,
          isNegated,
          expected: args.length > 0 ? listOf(args) : undefined,
        },
      ];
  }
}

export function statementsOf(subject: Expression, wording: Wording, args: readonly Expression[]): Statement[] {
  return meant(subject, wording, args).map(plain);
}
