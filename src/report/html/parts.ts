import type { Severity } from '../../model/findings.js';
import { markup, type Content, type Markup } from './markup.js';

/** Each tone has a shape as well as a colour. */
export type Tone = Severity | 'good' | 'fair' | 'bad' | 'none';

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function badge(tone: Tone, label: string = capitalised(tone)): Markup {
  return markup`<span class="badge ${tone}">${label}</span>`;
}

/** A link that narrows the list of findings to a rule, and to a text where one is given. */
export function findingsLink(label: Content, rule: string, text = ''): Markup {
  return markup`<a href="#findings" data-rule="${rule}" data-text="${text}">${label}</a>`;
}

/** The first cell of a row is its heading; the others are figures. */
export function figureTable(caption: string, heads: string[], rows: Content[][]): Markup {
  const row = ([name = '', ...cells]: Content[]): Markup =>
    markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`;
  return markup`<table>
    <caption>${caption}</caption>
    <thead><tr>${heads.map((head) => markup`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}

/** A list of files that may be long, closed until it is asked for. */
export function foldedList(title: string, items: { file: string; detail: string }[]): Markup {
  const row = ({ file, detail }: (typeof items)[number]): Markup =>
    markup`<li><code>${file}</code><span>${detail}</span></li>`;
  return markup`<details class="fold"><summary>${title}</summary>
    <ul>${items.map(row)}</ul>
  </details>`;
}
