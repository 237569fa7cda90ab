import type { Count } from '../../model/coverage.js';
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

/** Rounded down, so that a figure under a limit never reads as the limit, and only nothing reads as 0%. */
export function percent({ covered, total }: Count): string {
  if (total === 0) return 'no data';
  const tenths = Math.floor((covered * 1000) / total);
  return tenths === 0 && covered > 0 ? '<0.1%' : `${tenths / 10}%`;
}

/** A finding about the whole suite has no file. */
export function placeOf({ file, line }: { file: string; line: number }): string {
  return file === '.' ? 'the whole suite' : `${file}:${line}`;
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

/** A list that may be long, closed until it is asked for. */
export function foldedList(title: string, items: Content[]): Content {
  if (items.length === 0) return null;
  return markup`<details class="fold"><summary>${title}</summary>
    <ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>
  </details>`;
}
