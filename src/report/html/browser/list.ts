import { digits, plural } from '../../terminal/text.js';
import type { FindingData, Row } from './data.js';
import { findingElement } from './finding.js';

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no #${id}.`);
}

export function matchingRows(rows: Row[], form: HTMLFormElement): Row[] {
  const chosen = new FormData(form);
  const words = byId('text', HTMLInputElement).value.toLowerCase().match(/\S+/g) ?? [];
  const severities = chosen.getAll('severity');
  const [rule, unsure, baselined] = [chosen.get('rule'), chosen.has('unsure'), chosen.has('baselined')];
  return rows.filter((row) => {
    if (!severities.includes(row.severity) || (rule && row.rule !== rule)) return false;
    if ((row.unsure && !unsure) || (row.baselined && !baselined)) return false;
    if (words.length === 0) return true;
    const text = (row.searchText ??= [
      row.place,
      row.test,
      row.rule,
      row.message,
      ...row.code.map((line) => line.join('')),
    ]
      .join(' ')
      .toLowerCase());
    return words.every((word) => text.includes(word));
  });
}

/** Only a page of findings is in the document at a time, however many there are. */
export function startList(): void {
  if (!document.getElementById('finding-data')) return;
  const [pageSize, openAtFirst] = [50, 3];
  const { rows, texts } = JSON.parse(byId('finding-data', HTMLScriptElement).text) as FindingData;
  const [form, list] = [byId('filters', HTMLFormElement), byId('list', HTMLElement)];
  const [more, search] = [byId('more', HTMLButtonElement), byId('text', HTMLInputElement)];
  let matching: Row[] = [];

  const extend = (): void => {
    const from = list.childElementCount;
    const next = matching.slice(from, from + pageSize);
    list.append(...next.map((row, index) => findingElement(row, texts, from + index < openAtFirst)));
    const left = matching.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show ${Math.min(left, pageSize)} more of ${digits(left)}`;
    byId('empty', HTMLElement).hidden = matching.length > 0;
    const listed = left > 0 ? `; the first ${digits(list.childElementCount)} are listed` : '';
    byId('status', HTMLElement).textContent =
      `${digits(matching.length)} of ${plural(rows.length, 'finding')}${listed}`;
  };
  const refresh = (): void => {
    matching = matchingRows(rows, form);
    list.replaceChildren();
    extend();
  };

  form.addEventListener('input', refresh);
  form.addEventListener('submit', (event) => event.preventDefault());
  byId('clear', HTMLButtonElement).addEventListener('click', () => {
    form.reset();
    refresh();
  });
  more.addEventListener('click', () => {
    const firstNew = list.childElementCount;
    extend();
    list.children[firstNew]?.querySelector('summary')?.focus();
  });
  for (const link of document.querySelectorAll<HTMLElement>('a[data-rule]')) {
    link.addEventListener('click', () => {
      form.reset();
      byId('rule', HTMLSelectElement).value = link.dataset.rule ?? '';
      search.value = link.dataset.text ?? '';
      refresh();
    });
  }
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });
  form.hidden = false;
  refresh();
}
