/** Whether two requests to one action are the same case: role, branch, input, format and starting state. */
import { HOLE } from '../../ruby/values.js';
import { ALL_ATTRIBUTES } from '../story/input.js';
import { type Exchange, isOfPage, UNKNOWN } from '../story/story.js';

export interface Comparison {
  /** Why it is another case, which makes any evidence weak. It follows "the lower test". */
  differs?: string;
  /** It gets another page or format, so it cannot be extended to check this one. */
  isOtherPage?: boolean;
  /** Smaller differences, which only rule out HIGH. */
  doubts: string[];
}

const ODD_TEXT = /[<>&"\\]|[^ -~‹›]|.{120}|^-\d/;

function quoted(keys: readonly string[]): string {
  return keys.filter((key) => /^\w+$/.test(key)).join(', ') || 'input';
}

function keysWhere({ parameters }: Exchange, holds: (value: string) => boolean): string[] {
  return [...parameters].flatMap(([key, { value }]) => (holds(value) ? [key] : []));
}

function sameValue(key: string, browser: Exchange, lower: Exchange): boolean {
  const value = browser.parameters.get(key)?.value;
  return value !== undefined && !value.includes(UNKNOWN) && value === lower.parameters.get(key)?.value;
}

/** What is wrong with refused input is the whole case. `required` are the attributes that the model insists on. */
function refusedInput(browser: Exchange, lower: Exchange, required: readonly string[]): Comparison {
  const blanksOf = (exchange: Exchange): string[] => {
    const isWhole = exchange.parameters.has(ALL_ATTRIBUTES) || !exchange.label.endsWith('#create');
    const omitted = isWhole ? [] : required.filter((key) => !exchange.parameters.has(key));
    return [...keysWhere(exchange, (value) => value === ''), ...omitted];
  };
  const [own, other] = [blanksOf(browser), blanksOf(lower)];
  const [ownKind, otherKind] = [own.length > 0 ? 'blank' : browser.input, other.length > 0 ? 'blank' : lower.input];
  if (ownKind !== otherKind) return { differs: `sends ${otherKind} input, not ${ownKind}`, doubts: [] };
  if (ownKind === 'blank') {
    if (own.length > 0 && !own.some((key) => other.includes(key)))
      return { differs: `leaves ${quoted(other)} blank, not ${quoted(own)}`, doubts: [] };
    return {
      doubts: own.every((key) => other.includes(key))
        ? []
        : [`the lower test does not leave all of ${quoted(own)} blank`],
    };
  }
  const isSame =
    ownKind !== 'ordinary' || [...browser.parameters.keys()].every((key) => sameValue(key, browser, lower));
  return isSame ? { doubts: [] } : { differs: 'is refused for other input', doubts: [] };
}

function acceptedInput(browser: Exchange, lower: Exchange): Comparison {
  const keys = [...browser.parameters.keys()];
  const isQuery = browser.destination?.verb === 'GET';
  const missing = keys.filter((key) => !lower.parameters.has(key) && !lower.parameters.has(`${key}_id`));
  const extra = [...lower.parameters.keys()].filter((key) => !browser.parameters.has(key));
  if (isQuery && missing.length > 0) return { differs: `does not send ${quoted(missing)}`, doubts: [] };
  if (isQuery && extra.length > 0) return { differs: `also sends ${quoted(extra)}`, doubts: [] };
  const selects = (key: string): boolean => {
    const { value = '', isChoice = false } = browser.parameters.get(key) ?? {};
    return isQuery || isChoice || value === '' || ODD_TEXT.test(value) || lower.parameters.get(key)?.value === '';
  };
  const other = keys.filter((key) => !missing.includes(key) && selects(key) && !sameValue(key, browser, lower));
  const isOpposite = (key: string): boolean => /^(?:true|false|)$/.test(browser.parameters.get(key)?.value ?? '');
  if (other.some(isOpposite) || (isQuery && other.length > 0))
    return { differs: `sends another ${quoted(other)}`, doubts: [] };
  const unsent = missing.filter((key) => !lower.parameters.has(ALL_ATTRIBUTES) || selects(key));
  const isMostly = 2 * unsent.length <= keys.length && !unsent.some(selects);
  if (!isMostly) return { differs: `does not send ${quoted(unsent)}`, doubts: [] };
  const switches = extra.filter((key) => key === UNKNOWN || lower.parameters.get(key)?.isChoice);
  return {
    doubts: [
      ...(unsent.length > 0 ? [`the lower test does not send ${quoted(unsent)}`] : []),
      ...(other.length > 0 ? [`the lower test sends another ${quoted(other)}`] : []),
      ...(switches.length > 0 ? [`the lower test also sends ${quoted(switches)}`] : []),
      ...(browser.input === lower.input || browser.input === 'none'
        ? []
        : [`the lower test's input is ${lower.input}, not ${browser.input}`]),
    ],
  };
}

function isRecord(part: string): boolean {
  return /^\w+(?:\[.*\])?$/.test(part);
}

/** A record that is like any other of its factory. */
function isPlain(part: string): boolean {
  return /^\w+$/.test(part);
}

/** Anything but plain records may pick the branch. Where a request is refused, so may they. */
function stateComparison(browser: Exchange, lower: Exchange): Comparison {
  const lacking = [...browser.state].filter((part) => part.includes(UNKNOWN) || !lower.state.has(part));
  const extra = [...lower.state].filter((part) => !browser.state.has(part));
  const isRefused = browser.branch === 'denied';
  const decides = (part: string): boolean =>
    !isRecord(part) || (isRefused && (!isPlain(part) || browser.subjects?.length !== 0));
  const isAbsent = browser.outcomes.some((outcome) => !outcome.positive && isOfPage(outcome));
  if (lacking.some((part) => isAbsent || decides(part)) || extra.some(decides))
    return { differs: 'starts from another set-up', doubts: [] };
  // One more ordinary record changes nothing, unless the test is about there being none.
  const more = extra.filter((part) => !isPlain(part) || browser.state.size === 0);
  const kinds = (parts: string[]): string => quoted([...new Set(parts.map((part) => part.replace(/\[.*/, '')))]);
  return {
    doubts: [
      ...(lacking.length > 0 ? [`the lower test does not set up the same ${kinds(lacking)}`] : []),
      ...(more.length > 0 ? [`the lower test also sets up its own ${kinds(more)}`] : []),
    ],
  };
}

/** A written-out part of a path, such as a page's name, picks what is shown. */
function isOtherAddress({ address: own }: Exchange, { address: other }: Exchange): boolean {
  const [left, right] = [own, other].map((address) => /^\/[^?#]*/.exec(address ?? '')?.[0].split('/'));
  if (!left || !right) return false;
  return left.some((part, index) => part !== right[index] && !`${part}${right[index]}`.includes(HOLE));
}

function subjectComparison(browser: Exchange, lower: Exchange): Comparison {
  const [own, other = []] = [browser.subjects, lower.subjects];
  if (isOtherAddress(browser, lower)) return { differs: 'asks for another path', isOtherPage: true, doubts: [] };
  if (!own) {
    const kind = other.at(-1)?.replace(/\[.*/, '');
    const kinds = [...browser.state].filter((part) => part.replace(/\[.*/, '') === kind);
    const isClear = other.length === 0 || (kinds.length === 1 && kinds[0] === other.at(-1));
    return { doubts: isClear ? [] : ['which record the click is about could not be told'] };
  }
  const isSame = own.join() === other.join() && !own.join().includes(UNKNOWN);
  if (isSame) return { doubts: [] };
  const clause = 'is about another record';
  const isOtherCase = browser.branch === 'denied' || own.at(-1) !== other.at(-1);
  return isOtherCase ? { differs: clause, doubts: [] } : { doubts: [`the lower test ${clause}`] };
}

function roleDifference(browser: Exchange, lower: Exchange): string | undefined {
  if (`${browser.actor}${lower.actor}`.includes(UNKNOWN)) return 'is not known to sign in with the same role';
  return browser.actor === lower.actor ? undefined : 'signs in with another role';
}

/** From 0 to 1: how much of the input differs, and how much of the set-up only one of the two has. */
export function remoteness(browser: Exchange, lower: Exchange): number {
  const keys = [...browser.parameters.keys()];
  const input = keys.filter((key) => !sameValue(key, browser, lower)).length / (keys.length || 1);
  const settings = [...lower.state].filter((part) => !browser.state.has(part) && !isRecord(part)).length;
  const kindOf = (part: string): string => /^[\w:]*/.exec(part)![0];
  const kinds = new Set([...lower.state].map(kindOf));
  const lacking = new Set([...browser.state].map(kindOf).filter((kind) => !kinds.has(kind))).size;
  return (input + (settings + lacking) / (settings + lacking + 1)) / 2;
}

/** Undefined where the two take opposite branches, so that one says nothing of the other. */
export function compare(browser: Exchange, lower: Exchange, required: readonly string[]): Comparison | undefined {
  if (browser.branch !== lower.branch) return undefined;
  const input = browser.branch === 'invalid' ? refusedInput(browser, lower, required) : acceptedInput(browser, lower);
  const subject = subjectComparison(browser, lower);
  const format = browser.format === lower.format ? undefined : `asks for ${lower.format}, not ${browser.format}`;
  const state = stateComparison(browser, lower);
  const differs = roleDifference(browser, lower) ?? format ?? subject.differs ?? input.differs ?? state.differs;
  const route =
    browser.destination?.path === lower.destination?.path
      ? []
      : [`the lower test takes the route ${lower.destination?.path}`];
  return {
    differs,
    isOtherPage: subject.isOtherPage || format !== undefined,
    doubts: [...subject.doubts, ...input.doubts, ...state.doubts, ...route, ...lower.doubts],
  };
}
