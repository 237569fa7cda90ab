/** What it says that a condition holds, or does not. */
import type { Statement } from '../../../../model/claims.js';
import { constant, type Expression, linksOf, listOf } from '../../../../model/expression.js';
import { plain, positionalOf, statementsOf } from './statements.js';
import { type Wording, wordingOf } from './words.js';

const SYNONYMS = new Map([
  ['Is', 'equal'],
  ['is_ok', 'present'],
]);
const OF_PREDICATES = /^(?:equal|contain|type|null|present|empty)$/;

/** The higher, the likelier that it is what is expected, and not what is checked. */
function fixedness(given: Expression): number {
  if (given.variable !== undefined) return /^(?:want|expect|exp$)/i.test(given.variable) ? 3 : 0;
  if (given.kind === 'literal' || given.kind === 'pattern') return 4;
  if (/^(?:list|record)$/.test(given.kind) || given.name === 'template' || given.name === 'approx') return 2;
  const links = linksOf(given);
  if (links.some(({ name }) => /^(?:want|expect)/i.test(name))) return 3;
  const isOfType = /^[A-Z]/.test(links[0]?.name ?? '') && !links[0]!.variable;
  return Number(isOfType && links.every(({ isCalled }) => !isCalled));
}

/** Libraries disagree on which comes first, and so do people. */
export function between(
  first: Expression,
  second: Expression,
  wording: Wording,
  more: readonly Expression[] = [],
): Statement[] {
  if (fixedness(first) <= fixedness(second)) return statementsOf(first, wording, [second, ...more]);
  const { sense } = wording;
  const turned = sense === 'above' ? 'below' : sense === 'below' ? 'above' : sense;
  return statementsOf(second, { ...wording, sense: turned }, [first, ...more]);
}

function ofOperation({ name, parts }: Expression, holds: boolean): Statement[] | undefined {
  const [first, second] = parts;
  const said = (sense: Wording['sense'], isNegated = !holds): Wording => ({ words: name, sense, isNegated });
  if (!first) return undefined;
  if (name === '!') return conditionOf(first, !holds);
  if (name === (holds ? '&&' : '||')) return parts.flatMap((part) => conditionOf(part, holds));
  if (name === '&&' || name === '||') {
    const [subject = first] = conditionOf(first, holds).map((statement) => statement.subject);
    return [{ subject, relation: 'either', expected: listOf(parts) }];
  }
  if (!second) return undefined;
  if (name === 'instanceof') return statementsOf(first, said('type'), [second]);
  if (name === 'in') return statementsOf(second, said('contain'), [first]);
  if (/^[<>]=?$/.test(name)) return between(first, second, said(name.startsWith('>') ? 'above' : 'below'));
  if (name !== '==' && name !== '!=') return undefined;
  const equal = said('equal', (name === '==') !== holds);
  if (first.name === 'typeof') return statementsOf(first.parts[0]!, { ...equal, sense: 'type' }, [second]);
  const isDiff = first.name === 'Diff' && second.value === '' && first.parts.length > 1;
  return isDiff ? between(first.parts[1]!, first.parts[0]!, equal) : between(first, second, equal);
}

/** `text.contains(part)`, `list.isEmpty()`, `reflect.DeepEqual(got, want)`. */
function ofPredicate({ name, owner, parts }: Expression, holds: boolean): Statement[] | undefined {
  const given = wordingOf([SYNONYMS.get(name) ?? name]);
  if (given.words === '' || !OF_PREDICATES.test(given.sense ?? '') || parts.some(({ kind }) => kind === 'block'))
    return undefined;
  const wording = { ...given, isNegated: given.isNegated === holds };
  const [first, second] = positionalOf(parts);
  if (first && second)
    return given.sense === 'equal' ? between(first, second, wording) : statementsOf(first, wording, [second]);
  const takesValue = /^(?:equal|contain|type)$/.test(given.sense!);
  if (!owner || takesValue !== (first !== undefined)) return undefined;
  return first && given.sense === 'equal' ? between(owner, first, wording) : statementsOf(owner, wording, parts);
}

/** `isStrict`: it has to be a boolean, and not only count as one. */
export function conditionOf(condition: Expression, holds: boolean, isStrict = false): Statement[] {
  const found =
    condition.kind === 'operation'
      ? ofOperation(condition, holds)
      : condition.kind === 'member'
        ? ofPredicate(condition, holds)
        : undefined;
  if (found) return found;
  const isAsked = /^(?:is|has|can|was|should)[A-Z_]|\?$/.test(condition.name);
  return [
    plain(
      isStrict || isAsked
        ? { subject: condition, relation: 'equals', expected: constant(holds) }
        : { subject: condition, relation: 'truthy', isNegated: !holds },
    ),
  ];
}
