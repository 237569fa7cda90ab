/// <reference lib="dom" />
import type { ShownBreak } from '../../proof-evidence.js';
import { splitCode } from '../code-spans.js';
import type { Code, Row } from './data.js';

/** Strings become text nodes: the page never parses markup. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function proseNodes(text: string): (Node | string)[] {
  return splitCode(text).map((part, index) => (index % 2 ? element('code', '', part) : part));
}

export function codeElement({ code, firstLine }: Code): HTMLElement {
  const lines = code.map(([before, marked, after], index) => {
    const text = marked ? [before, element('mark', '', marked), after ?? ''] : [before];
    const line = element('span', marked ? 'line marked' : 'line', element('span', '', ...text));
    line.dataset.line = String(firstLine + index);
    return line;
  });
  return element('pre', '', ...lines);
}

export function breakElements({ elsewhere, rows }: ShownBreak): HTMLElement[] {
  const kinds = { ' ': 'line', '-': 'line removed', '+': 'line added', '…': 'line cut' };
  const lines = rows.map(({ sign, line, text }) => {
    const made = element('span', kinds[sign], element('span', 'sign', sign), element('span', '', text));
    made.dataset.line = String(line ?? '');
    return made;
  });
  return [
    element('p', '', elsewhere === null ? 'The break' : `The break, at ${elsewhere}`),
    element('pre', '', ...lines),
  ];
}

export function findingElement(row: Row, texts: string[], open: boolean): HTMLElement {
  const tags = [...(row.unsure ? ['Less certain'] : []), ...(row.baselined ? ['In the baseline'] : [])];
  if (row.accept === true) tags.push('Accepted');
  if (row.isProved) tags.push('Proved');
  const summary = element(
    'summary',
    '',
    element('span', `badge ${row.severity}`, row.severity),
    element('span', 'message', ...proseNodes(row.message), ...tags.map((tag) => element('span', 'tag', tag))),
    element('span', 'place', `${row.rule} · ${row.place}`),
  );
  const term = (name: string, ...value: (Node | string)[]): HTMLElement[] => [
    element('dt', '', name),
    element('dd', '', ...value),
  ];
  const advice = element(
    'dl',
    '',
    ...(row.test && !row.chain ? term('Test', row.test) : []),
    ...term('Why it matters', ...proseNodes(texts[row.why] ?? '')),
    ...[...(row.chain ?? []), ...(row.proof ?? [])].flatMap(([name, text]) => term(name, ...proseNodes(text))),
    ...term('Fix', ...proseNodes(texts[row.fix] ?? '')),
    ...term('Effort', row.effort),
    ...(typeof row.accept === 'string' ? term('To accept it', element('code', '', row.accept)) : []),
  );
  const before = row.before ? [element('p', '', 'Before'), codeElement(row.before), element('p', '', 'After')] : [];
  const code = row.code.length > 0 && row.broken?.elsewhere !== null ? [codeElement(row)] : [];
  const body = element('div', 'body', ...before, ...code, ...(row.broken ? breakElements(row.broken) : []), advice);
  const details = element('details', 'finding', summary, body);
  details.toggleAttribute('open', open);
  return details;
}
