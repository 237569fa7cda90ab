/** One form for the assertions of Chai, Jest, Playwright, supertest and `assert`. */
import { wordsOf } from '../../../../model/words.js';
import { type Call, constant, spell, step, stepsOf, textOf, trailsIn, type Value } from '../run/values.js';
import { type Element, elementOf, wordingOf } from './elements.js';

export interface Assertion {
  subject: Value;
  /** Its words, without those that only make it read well: `visible`, `contain text`, `equal`. */
  matcher: string;
  args: Value[];
  positive: boolean;
}

export interface Outcome {
  /** `stored` is read past the page, as from a database or a mailbox. */
  aspect: 'status' | 'body' | 'sent' | 'url' | 'text' | 'visible' | 'present' | 'count' | 'state' | 'stored' | 'other';
  positive: boolean;
  element: Element;
  /** A text, a number or a state. For a body, the path and how it is compared. */
  expected: string;
  /** A text must be the whole of the element's. */
  exact?: boolean;
}

const FILLER = /\b(?:to|be|been|is|have|has|that|which|and|with|deep|strict|not|soft|resolves|the|a|an)\b/g;
const EQUAL = /^(?:eq|eql|equals?|)$/;

function assertion(subject: Value, words: string, args: Value[]): Assertion {
  const spaced = wordsOf(words);
  const matcher = spaced.replaceAll(FILLER, '').trim().replaceAll(/ +/g, ' ');
  return { subject, matcher: EQUAL.test(matcher) ? 'equal' : matcher, args, positive: !/\bnot\b/.test(spaced) };
}

export function assertionOf({ trail }: Call): Assertion | undefined {
  const { name, from, args = [] } = trail;
  const [first, ...rest] = args;
  const steps = stepsOf(trail);
  const root = steps[0]?.name ?? '';
  if (from && root === 'cy' && (name === 'should' || name === 'and')) {
    return first?.kind === 'function' ? undefined : assertion(from, textOf(first), rest);
  }
  if (root === 'expect') {
    const opening = steps.findIndex((one) => one.args);
    const subject = steps[opening]?.args?.[0];
    if (!subject || opening === steps.length - 1) return undefined;
    return assertion(
      subject,
      steps
        .slice(opening + 1)
        .map((one) => one.name)
        .join(' '),
      args,
    );
  }
  if (/^(?:node:)?assert\b/.test(root) && first) {
    return assertion(first, from ? name : (root.split('.')[1] ?? 'ok'), rest.slice(0, 1));
  }
  if (from && name === 'expect' && first && first.kind !== 'function') {
    const isStatus = first.kind === 'constant' && typeof first.value === 'number';
    return assertion(step(from, isStatus ? 'status' : rest.length > 0 ? 'headers' : 'body'), 'equal', [first]);
  }
  if (from && name === 'waitForURL') return assertion(from, 'url', args);
  return name === '@throw' ? assertion(constant('the condition of a thrown error'), 'holds', []) : undefined;
}

function wording({ matcher, args }: Assertion): string {
  return [matcher, ...args.map((given) => spell(given))].join(' ');
}

/** `path` leads from a response to what is checked. */
export function outcomeOfResponse(check: Assertion, path: string[]): Outcome {
  const { matcher, args, positive } = check;
  const base = { positive, element: [] };
  const names = matcher === 'property' && args.length === 2 ? [...path, textOf(args[0])] : path;
  const last = names.at(-1) ?? '';
  const isBody = names.some((name) => /^(?:body|json|data|text)$/.test(name));
  if (names[0] === 'request') return { ...base, aspect: 'sent', expected: `${path.join('.')} ${wording(check)}` };
  if (!isBody && (last === 'ok' || (matcher === 'ok' && names.length === 0))) {
    const denied = /fals/.test(wording(check));
    return { ...base, positive: positive !== denied, aspect: 'status', expected: '2xx' };
  }
  if (
    !isBody &&
    (/^status(?:Code)?$/.test(last) || matcher === 'status') &&
    /^(?:equal|property|status)$/.test(matcher)
  ) {
    return { ...base, aspect: 'status', expected: textOf(args.at(-1)) };
  }
  const inside = names.filter((name, at) => at > 1 || !/^(?:response|body|json|data)$/.test(name));
  return { ...base, aspect: 'body', expected: `${['body', ...inside].join('.')} ${wording(check)}` };
}

export function outcomeOfPage(check: Assertion, within: Element): Outcome {
  const { subject, matcher, args, positive } = check;
  const names =
    subject.kind === 'trail'
      ? stepsOf(subject).map(({ name, args: given }) => (name === 'invoke' ? textOf(given?.[0]) : name))
      : [];
  const found = subject.kind === 'trail' ? elementOf(subject) : undefined;
  const element = found ? [...within, ...found] : [];
  const outcome = (aspect: Outcome['aspect'], expected = '', flipped = false): Outcome => ({
    aspect,
    element,
    expected,
    positive: positive !== flipped,
  });
  if (matcher === 'url' || (found && names.some((name) => /^(?:location|url|hash)$/.test(name)))) {
    return outcome('url', args[0]?.kind === 'function' ? '…' : textOf(args.at(matcher === 'url' ? 0 : -1)));
  }
  const readsPage = element.length > 0 || /text|contain/.test(matcher);
  if (!found || !readsPage) {
    const parts = trailsIn([subject]).map(({ name }) => name);
    const isPage = parts.length === 0 || parts.some((name) => /^(?:cy|Cypress|context|@handled)$|page$/i.test(name));
    return outcome(isPage && !parts.includes('task') ? 'other' : 'stored');
  }
  const last = names.findLast((name) => name !== 'should' && name !== 'and') ?? '';
  const readsText =
    /^(?:text|textContent|innerText)$/.test(last) && /^(?:equal|contains?|includes?|match)$/.test(matcher);
  const isText = /^(?:(?:contain|include) )?text(?: content)?$|^(?:contains?|includes?)$/.test(matcher);
  const isPlain = !/^(?:attr\w*|val|value|prop\w*|html|classes|emitted|title|css|getAttribute|inputValue)$/.test(last);
  if (readsText || (isText && isPlain)) {
    const isList = args[0]?.kind === 'list';
    return {
      ...outcome('text', isList && args[0] ? spell(args[0]) : wordingOf(args[0])),
      exact: /^(?:text|equal)$/.test(matcher),
    };
  }
  if (/^(?:exists|isVisible)$/.test(last))
    return outcome(last === 'exists' ? 'present' : 'visible', '', /fals/.test(wording(check)));
  if (/^(?:length|count)$/.test(matcher) || (/^(?:length|count)$/.test(last) && matcher === 'equal')) {
    return textOf(args[0]) === '0' ? outcome('present', '', true) : outcome('count', textOf(args[0]));
  }
  if (!isPlain) return outcome('state', `${last} ${wording(check)}`);
  if (matcher === 'visible' || matcher === 'hidden') return outcome('visible', '', matcher === 'hidden');
  if (/^(?:exists?|in document|attached|truthy|null)$/.test(matcher)) return outcome('present', '', matcher === 'null');
  if (matcher === 'enabled' || matcher === 'disabled') return outcome('state', 'disabled', matcher === 'enabled');
  return outcome('state', wording(check).replace(/^attr\b/, 'attribute'));
}
