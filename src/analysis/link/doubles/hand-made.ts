/** Values that a test writes out and gives to real code, with the real code that could have made them. */
import type { Binding, Code } from '../../../model/code.js';
import type { HandMade } from '../../../model/doubles.js';
import { contains, unlabelled, walk } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import { isTestCode } from '../names/scope.js';
import { mentions, resultNames, UNWRAPS } from './flow.js';
import { returnsAValue, shapesMade, sourcesOf } from './production.js';
import type { Timeline } from './timeline.js';
import type { Step } from './steps.js';

const DOUBLE_WORD = /^(mock|mocked|fake|stub|stubbed|dummy)$/;
/** What is expected, sent or set is input by nature. */
const ORDINARY_INPUT =
  /\b(expected|want|wanted|options?|opts|config|params|settings|headers|args|kwargs|changes|updates?|patch|filters?|query|request|req|input|body|payload)\b/;
const MAKER = '(?:create|make|build|place|register|issue|generate)';
const READS = /^(find|get|list|load|fetch|read|count|exists|query|select|search|all|is|has)\b/;
const WRITES =
  /^(save|insert|add|create|put|post|set|store|update|upsert|write|send|publish|register|persist|push|append)\b/;

interface Written {
  type?: string;
  labels: string[];
}

export function findHandMade(timeline: Timeline): HandMade[] {
  const found: HandMade[] = [];
  for (const statement of timeline.test.scope.steps) {
    walk(statement, (code) => {
      const made = code.kind === 'binding' ? handMade(timeline, code) : undefined;
      if (made) found.push(made);
      return code.kind !== 'type';
    });
  }
  return found;
}

function handMade(timeline: Timeline, binding: Binding): HandMade | undefined {
  const [bound, second] = binding.names;
  const written =
    bound && !second && !bound.path && binding.value
      ? (writtenOut(timeline, binding.value) ?? filledIn(timeline, binding.value, bound.name))
      : undefined;
  if (!bound || !written) return undefined;
  const { name } = bound;
  const words = wordsOf(name).split(' ');
  const isNamedLikeADouble = words.some((word) => DOUBLE_WORD.test(word));
  if (!isNamedLikeADouble && ORDINARY_INPUT.test(words.join(' '))) return undefined;
  const consumer = projectCallsOf(timeline).find((step) => step.code.start >= binding.end && takes(step, [name]));
  if (!consumer) return undefined;
  const noun = singular(words.findLast((word) => !DOUBLE_WORD.test(word) && word !== 'data') ?? '');
  // A value that calls itself a double says what it stands in for, so the real one may well have other uses.
  const skipped = skippedSteps(timeline, consumer, isNamedLikeADouble).flatMap(({ step, isIdle }) => {
    const fits = makes(timeline, step, written, noun) || (isNamedLikeADouble && isKeptAs(step, noun));
    return isIdle || (isNamedLikeADouble && fits) ? [{ ...timeline.actionOf(step), fits: fits && isIdle }] : [];
  });
  return {
    start: binding.start,
    end: binding.end,
    name,
    consumer: timeline.actionOf(consumer),
    isNamedLikeADouble,
    inventsState: written.labels.some((label) => /^(id|status)$/i.test(label)),
    skipped: skipped.findLast(({ fits }) => fits) ?? skipped.at(-1),
    producer: WRITES.test(wordsOf(timeline.actionOf(consumer).name)) ? undefined : producerInFile(timeline, noun),
  };
}

/** A record, a list of them, or an object made of constants. One that holds a function or a result is something else. */
function writtenOut(timeline: Timeline, value: Code): Written | undefined {
  if (value.kind === 'collection' && value.shape !== 'record')
    return value.items[0] && value.items.every(isConstant) ? writtenOut(timeline, value.items[0]) : undefined;
  const step = timeline.steps.find(({ code }) => code === value);
  const last = step?.event?.call?.hops.at(-1);
  // `double(id: 1)` is data too.
  const isDataDouble =
    step?.uses.some(({ does }) => does === 'create') &&
    last?.link.args?.some((given) => given.kind === 'labelled' && /^(id|status)$/.test(given.label));
  const isValueFactory =
    value.kind === 'chain' &&
    value.links.length === 2 &&
    /^[A-Z]/.test(value.links[0]?.name ?? '') &&
    /^(of|valueOf|from)$/.test(last?.link.name ?? '');
  const isMade =
    last &&
    (isDataDouble ||
      isValueFactory ||
      (step?.uses.length === 0 &&
        (last.target.kind !== 'routine' || last.link.name === 'new') &&
        timeline.isConstruction(last)));
  const items = value.kind === 'collection' ? value.items : isMade ? last.link.args : undefined;
  if (!items?.length || !items.every(isConstant)) return undefined;
  const maker = value.kind === 'chain' ? value.links.findLast(({ name }) => /^[A-Z]/.test(name))?.name : undefined;
  const type = value.kind === 'collection' ? value.type : isDataDouble ? undefined : maker;
  return {
    type: type?.split(/\.|::/).at(-1),
    labels: items.flatMap((item) => (item.kind === 'labelled' ? item.label : [])),
  };
}

/** An empty object whose setters are then given constants, an id among them. */
function filledIn(timeline: Timeline, value: Code, name: string): Written | undefined {
  const made = timeline.steps.find(({ code, uses }) => code === value && uses.length === 0)?.event?.call?.hops.at(-1);
  if (made?.link.args?.length !== 0 || !timeline.isConstruction(made)) return undefined;
  const setters = timeline.steps.flatMap(({ code }) =>
    code.kind === 'chain' && code.links[0]?.name === name
      ? code.links.filter((link) => /^set[A-Z]/.test(link.name))
      : [],
  );
  if (!setters.some((setter) => setter.name === 'setId') || !setters.every(({ args = [] }) => args.every(isConstant)))
    return undefined;
  return { type: made.link.name, labels: setters.map((setter) => setter.name.slice('set'.length)) };
}

function isConstant(code: Code): boolean {
  const isComputed = (part: Code): boolean =>
    part.kind === 'routine' ||
    (part.kind === 'chain' &&
      !part.head &&
      /^[a-z_](?!.*!$)/.test(part.links[0]?.name ?? '') &&
      !/^(vec|\w+Of)$/.test(part.links[0]?.name ?? ''));
  return !contains(unlabelled(code), isComputed);
}

function isProjectCall({ event }: Step): boolean {
  const last = event?.call?.hops.findLast(({ link }) => link.args && !UNWRAPS.test(link.name));
  // A bare name that nothing declares comes from a wildcard import of the code under test.
  if (!last || (last.target.kind === 'external' && (last.receiver || last.path !== `${last.link.name}()`)))
    return false;
  return last.target.kind !== 'routine' || !last.target.scopes.some(isTestCode);
}

function takes({ code }: Step, names: string[]): boolean {
  return code.kind === 'chain' && code.links.some(({ args }) => args?.some((given) => mentions(given, names)));
}

/** The calls of the project's code. A request to the application is one even where its chain ends in a check. */
function projectCallsOf(timeline: Timeline): Step[] {
  return timeline.steps.filter((step) =>
    timeline.isRequest(step)
      ? step.isCheck || timeline.realCalls.includes(step)
      : timeline.realCalls.includes(step) && isProjectCall(step),
  );
}

/** Earlier steps whose results are kept and do not reach the consumer. `isIdle`: they go nowhere but into checks. */
function skippedSteps(
  timeline: Timeline,
  consumer: Step,
  isNamedLikeADouble: boolean,
): { step: Step; isIdle: boolean }[] {
  const steps = projectCallsOf(timeline);
  const callee = (step: Step): string => timeline.keyAt(step).join('.');
  return steps.flatMap((step) => {
    const results = resultNames(step).slice(0, 1);
    const isEarlier = step.code.end <= consumer.code.start && callee(step) !== callee(consumer);
    if (!isEarlier || mentions(consumer.code, results)) return [];
    if (results.length === 0) return isDroppedProduct(timeline, step, consumer) ? [{ step, isIdle: true }] : [];
    const isOnlyChecked = (statement: Code): boolean =>
      statement.start < step.code.end ||
      statement.kind === 'block' ||
      !mentions(statement, results) ||
      timeline.checks.some(({ event }) => event?.place.step === statement);
    const isPassedOn = steps.some((later) => later.code.start >= step.code.end && takes(later, results));
    // Looking before writing is no chain.
    const onlyLooks =
      !isNamedLikeADouble &&
      READS.test(wordsOf(timeline.actionOf(step).name)) &&
      WRITES.test(wordsOf(timeline.actionOf(consumer).name));
    return [{ step, isIdle: !onlyLooks && !isPassedOn && (step.event?.place.steps.every(isOnlyChecked) ?? false) }];
  });
}

/** What a maker returns is thrown away. Before another write, the maker only fills the store. */
function isDroppedProduct(timeline: Timeline, producer: Step, consumer: Step): boolean {
  const words = (step: Step): string => wordsOf(timeline.actionOf(step).name);
  return (
    producer.event?.use === 'dropped' &&
    new RegExp(`^${MAKER}\\b`).test(words(producer)) &&
    !WRITES.test(words(consumer)) &&
    !READS.test(words(consumer)) &&
    sourcesOf(timeline, producer).some(returnsAValue)
  );
}

function isKeptAs(producer: Step, noun: string): boolean {
  return resultNames(producer).some((name) => singular(wordsOf(name).split(' ').at(-1) ?? '') === noun);
}

function makes(timeline: Timeline, producer: Step, { type, labels }: Written, noun: string): boolean {
  const statement = producer.event?.place.step;
  if (type && statement?.kind === 'binding' && statement.type?.split('.').at(-1) === type) return true;
  if (noun.length > 2 && wordsOf(timeline.actionOf(producer).name).split(' ').slice(1).map(singular).includes(noun))
    return true;
  return sourcesOf(timeline, producer).some((routine) => {
    const made = shapesMade(routine);
    return type ? made.types.has(type) : labels.length > 0 && labels.every((label) => made.labels.has(label));
  });
}

function producerInFile({ linker, test }: Timeline, noun: string): string | undefined {
  if (!/^[a-z]{3,}$/.test(noun)) return undefined;
  const { file } = test.scope;
  const name = new RegExp(`\\b${MAKER}_?${noun}\\b`, 'i').exec(file.text)?.[0];
  const target = name ? linker.names.lookup(name, test.scope, Infinity, true) : undefined;
  const isReal = target?.kind === 'production' || (target?.kind === 'routine' && !target.scopes.some(isTestCode));
  return isReal ? name : undefined;
}

function singular(word: string): string {
  return word.replace(/ies$/, 'y').replace(/(?<!s|u)s$/, '');
}
