import { leftOutFilesText } from '../../audit-text.js';
import type { GapList } from '../../proof-text.js';
import type { Gaps } from '../../selection.js';
import { plural } from '../../terminal/text.js';
import { markup, prose } from '../markup.js';
import type { Section } from '../page.js';
import { badge, foldedList } from '../parts.js';

export function gapsSection(
  { unanalysed, leftOut = [], warnings, notes = [] }: Gaps,
  lists: GapList[] = [],
): Section | null {
  const files = foldedList(
    `${plural(unanalysed.length, 'file')} could not be analysed`,
    unanalysed.map(({ file, reason }) => ({ file, detail: reason })),
  );
  const skipped = foldedList(
    leftOutFilesText(leftOut),
    leftOut.map((file) => ({ file, detail: '' })),
  );
  const rows = [
    ...lists.map(({ label, title, items }) => markup`<li>${badge('fair', label)}${foldedList(title, items)}</li>`),
    ...(unanalysed.length === 0 ? [] : [markup`<li>${badge('fair', 'Not read')}${files}</li>`]),
    ...(leftOut.length === 0 ? [] : [markup`<li>${badge('info', 'Left out')}${skipped}</li>`]),
    ...warnings.map((text) => markup`<li>${badge('fair', 'Warning')}<p>${prose(text)}</p></li>`),
    ...notes.map((text) => markup`<li>${badge('info', 'Note')}<p>${prose(text)}</p></li>`),
  ];
  if (rows.length === 0) return null;
  return { id: 'gaps', title: 'Gaps and notes', label: 'Gaps', body: markup`<ul class="card rows">${rows}</ul>` };
}
