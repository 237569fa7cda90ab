import type { Headline, QuickWin } from '../../../model/assessment.js';
import { placeOf, titleOf } from '../../audit-text.js';
import { digits, plural } from '../../terminal/text.js';
import { markup, prose, type Markup } from '../markup.js';
import type { Section } from '../page.js';
import { badge, findingsLink } from '../parts.js';

function headline(worst: Headline): Markup {
  const { rule, severity, count, files, message, loss, consequence } = worst;
  const label = count === 1 ? '1 finding' : `${digits(count)} in ${plural(files, 'file')}`;
  return markup`<li>
    ${badge(severity)}
    <div>
      <h3>${prose(titleOf(worst))}</h3>
      ${loss ? markup`<p>${prose(message)}</p>` : ''}
      <p>${prose(consequence)}</p>
      <p class="place">${rule} · ${placeOf(worst)}</p>
    </div>
    ${findingsLink(label, rule)}
  </li>`;
}

export function worstSection(headlines: Headline[]): Section | null {
  if (headlines.length === 0) return null;
  return { id: 'worst', title: 'Fix first', body: markup`<ol class="card rows">${headlines.map(headline)}</ol>` };
}

function quickWin(win: QuickWin): Markup {
  return markup`<li>
    ${badge(win.severity)}
    <div><p class="action">${prose(win.fix)}</p><p class="place">${win.rule} · ${placeOf(win)}</p></div>
    ${findingsLink(plural(win.count, 'finding'), win.rule, win.file)}
  </li>`;
}

export function quickWinsSection(wins: QuickWin[]): Section | null {
  if (wins.length === 0) return null;
  const body = markup`<ul class="card rows">${wins.map(quickWin)}</ul>`;
  return { id: 'wins', title: 'Quick wins', lead: 'Small effort, one file each.', body };
}
