/** Values that a test writes out and gives to real code, with the real code that could have made them. */
import type { Binding, Code } from '../../../model/code.js';
import type { HandMade } from '../../../model/doubles.js';
import { contains, unlabelled, walk } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import { isTestCode } from '../names/scope.js';
import { DRIVER } from './families.js';
import { mentions, resultNames, UNWRAPS } from './flow.js';
import { returnsAValue, shapesMade, sourcesOf } from './production.js';
import type { Scene } from './scene.js';
import type { Beat } from './beats.js';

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

export function findHandMade(scene: Scene): HandMade[] {
  const found: HandMade[] = [];
  for (const step of scene.test.scope.steps) {
    walk(step, (code) => {
      const made = code.kind === 'binding' ? handMade(scene, code) : undefined;
      if (made) found.push(made);
      return code.kind !== 'type';
    });
  }
  return found;
}

function handMade(scene: Scene, binding: Binding): HandMade | undefined {
  const [bound, second] = binding.names;
  const written =
    bound && !second && !bound.path && binding.value
      ? (writtenOut(scene, binding.value) ?? filledIn(scene, binding.value, bound.name))
      : undefined;
  if (!bound || !written) return undefined;
  const { name } = bound;
  const words = wordsOf(name).split(' ');
  const isNamedLikeADouble = words.some((word) => DOUBLE_WORD.test(word));
  if (!isNamedLikeADouble && ORDINARY_INPUT.test(words.join(' '))) return undefined;
  const consumer = stepsOf(scene).find((beat) => beat.code.start >= binding.end && takes(beat, [name]));
  if (!consumer) return undefined;
  const noun = singular(words.findLast((word) => !DOUBLE_WORD.test(word) && word !== 'data') ?? '');
  // A value that calls itself a double says what it stands in for, so the real one may well have other uses.
  const skipped = skippedSteps(scene, consumer, isNamedLikeADouble).flatMap(({ beat, isIdle }) => {
    const fits = makes(scene, beat, written, noun) || (isNamedLikeADouble && isKeptAs(beat, noun));
    return isIdle || (isNamedLikeADouble && fits) ? [{ ...scene.actionOf(beat), fits: fits && isIdle }] : [];
  });
  return {
    start: binding.start,
    end: binding.end,
    name,
    consumer: scene.actionOf(consumer),
    isNamedLikeADouble,
    inventsState: written.labels.some((label) => /^(id|status)$/i.test(label)),
    skipped: skipped.findLast(({ fits }) => fits) ?? skipped.at(-1),
    producer: WRITES.test(wordsOf(scene.actionOf(consumer).name)) ? undefined : producerInFile(scene, noun),
  };
}

/** A record, a list of them, or an object made of constants. One that holds a function or a result is something else. */
function writtenOut(scene: Scene, value: Code): Written | undefined {
  if (value.kind === 'collection' && value.shape !== 'record')
    return value.items[0] && value.items.every(isConstant) ? writtenOut(scene, value.items[0]) : undefined;
  const beat = scene.beats.find(({ code }) => code === value);
  const last = beat?.event?.call?.hops.at(-1);
  // `double(id: 1)` is data too.
  const isDataDouble =
    beat?.uses.some(({ does }) => does === 'create') &&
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
      (beat?.uses.length === 0 &&
        (last.target.kind !== 'routine' || last.link.name === 'new') &&
        scene.isConstruction(last)));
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
function filledIn(scene: Scene, value: Code, name: string): Written | undefined {
  const made = scene.beats.find(({ code, uses }) => code === value && uses.length === 0)?.event?.call?.hops.at(-1);
  if (made?.link.args?.length !== 0 || !scene.isConstruction(made)) return undefined;
  const setters = scene.beats.flatMap(({ code }) =>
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

function isProjectCall({ event }: Beat): boolean {
  if (DRIVER.test(event?.call?.path ?? '')) return true;
  const last = event?.call?.hops.findLast(({ link }) => link.args && !UNWRAPS.test(link.name));
  // A bare name that nothing declares comes from a wildcard import of the code under test.
  if (!last || (last.target.kind === 'external' && (last.receiver || last.path !== `${last.link.name}()`)))
    return false;
  return last.target.kind !== 'routine' || !last.target.scopes.some(isTestCode);
}

function takes({ code }: Beat, names: string[]): boolean {
  return code.kind === 'chain' && code.links.some(({ args }) => args?.some((given) => mentions(given, names)));
}

/** The calls of the project's code. A request to the application is one even where its chain ends in a check. */
function stepsOf(scene: Scene): Beat[] {
  const isRequest = (beat: Beat): boolean => beat.isCheck && DRIVER.test(beat.event?.call?.path ?? '');
  return scene.beats.filter((beat) => isRequest(beat) || (scene.realCalls.includes(beat) && isProjectCall(beat)));
}

/** Earlier steps whose results are kept and do not reach the consumer. `isIdle`: they go nowhere but into checks. */
function skippedSteps(scene: Scene, consumer: Beat, isStandIn: boolean): { beat: Beat; isIdle: boolean }[] {
  const steps = stepsOf(scene);
  const callee = (beat: Beat): string => scene.keyAt(beat).join('.');
  return steps.flatMap((beat) => {
    const results = resultNames(beat).slice(0, 1);
    const isEarlier = beat.code.end <= consumer.code.start && callee(beat) !== callee(consumer);
    if (!isEarlier || mentions(consumer.code, results)) return [];
    if (results.length === 0) return isDroppedProduct(scene, beat, consumer) ? [{ beat, isIdle: true }] : [];
    const isOnlyChecked = (step: Code): boolean =>
      step.start < beat.code.end ||
      step.kind === 'block' ||
      !mentions(step, results) ||
      scene.checks.some(({ event }) => event?.place.step === step);
    const isPassedOn = steps.some((later) => later.code.start >= beat.code.end && takes(later, results));
    // Looking before writing is no chain.
    const onlyLooks =
      !isStandIn &&
      READS.test(wordsOf(scene.actionOf(beat).name)) &&
      WRITES.test(wordsOf(scene.actionOf(consumer).name));
    return [{ beat, isIdle: !onlyLooks && !isPassedOn && (beat.event?.place.steps.every(isOnlyChecked) ?? false) }];
  });
}

/** What a maker returns is thrown away. Before another write, the maker only fills the store. */
function isDroppedProduct(scene: Scene, producer: Beat, consumer: Beat): boolean {
  const words = (beat: Beat): string => wordsOf(scene.actionOf(beat).name);
  return (
    producer.event?.use === 'dropped' &&
    new RegExp(`^${MAKER}\\b`).test(words(producer)) &&
    !WRITES.test(words(consumer)) &&
    !READS.test(words(consumer)) &&
    sourcesOf(scene, producer).some(returnsAValue)
  );
}

function isKeptAs(producer: Beat, noun: string): boolean {
  return resultNames(producer).some((name) => singular(wordsOf(name).split(' ').at(-1) ?? '') === noun);
}

function makes(scene: Scene, producer: Beat, { type, labels }: Written, noun: string): boolean {
  const step = producer.event?.place.step;
  if (type && step?.kind === 'binding' && step.type?.split('.').at(-1) === type) return true;
  if (noun.length > 2 && wordsOf(scene.actionOf(producer).name).split(' ').slice(1).map(singular).includes(noun))
    return true;
  return sourcesOf(scene, producer).some((routine) => {
    const made = shapesMade(routine);
    return type ? made.types.has(type) : labels.length > 0 && labels.every((label) => made.labels.has(label));
  });
}

function producerInFile({ linker, test }: Scene, noun: string): string | undefined {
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
