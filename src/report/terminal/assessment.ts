import type { Headline, QuickWin, Rating } from '../../model/assessment.js';
import { othersLike, placeOf, ratingWord, titleOf } from '../audit-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { groupBy } from '../../model/group.js';
import { digits, hang, longest } from './text.js';

const INDENT = '     ';

/** `isBrief` leaves out the example and the consequence, which then stand elsewhere on the page. */
export function worstThings(headlines: Headline[], view: View, isBrief: boolean): string[] {
  if (headlines.length === 0) return [];
  const paint = palette(view.color);
  const indented = (text: string): string[] => hang(INDENT, INDENT.length, escapeControls(text), view.width);
  const lines = headlines.flatMap((headline, index) => {
    const { severity, rule, message, loss, consequence } = headline;
    const label = paint[severity](`${severity}[${rule}]`);
    return [
      ...hang(`  ${index + 1}. `, INDENT.length, escapeControls(titleOf(headline)), view.width),
      `${INDENT}${label} ${escapeControls(placeOf(headline))}${othersLike(headline)}`,
      ...(isBrief ? [] : [...(loss ? indented(message) : []), ...indented(consequence).map(paint.dim)]),
    ];
  });
  return [paint.bold('Worst things'), ...lines];
}

/** Each fix once, above the files that need it. */
export function quickWinList(wins: QuickWin[], view: View): string[] {
  if (wins.length === 0) return [];
  const paint = palette(view.color);
  const lines = [...groupBy(wins, ({ rule, fix }) => `${rule}: ${fix}`)].flatMap(([advice, own]) => [
    ...hang('  ', 2, escapeControls(advice), view.width),
    ...own.map((win) => {
      const others = win.count > 1 ? paint.dim(` and ${digits(win.count - 1)} more there`) : '';
      return `    ${escapeControls(placeOf(win))}${others}`;
    }),
  ]);
  return [`${paint.bold('Quick wins')} (small effort, one file each)`, ...lines];
}

/** A strong area needs no figures, so they share a line unless the view is verbose. */
export function ratingTable(all: Rating[], view: View): string[] {
  const paint = palette(view.color);
  const strong = view.verbose ? [] : all.filter(({ rating }) => rating === 'strong');
  const ratings = all.filter((one) => !strong.includes(one));
  const tones = { strong: paint.good, adequate: paint.medium, weak: paint.bad, 'not-measured': paint.dim };
  const areaWidth = longest(ratings.map(({ area }) => area));
  const wordWidth = longest(ratings.map(ratingWord));
  const rows = ratings.flatMap((one) => {
    const label = `  ${one.area.padEnd(areaWidth)}  ${tones[one.rating](ratingWord(one).padEnd(wordWidth))}  `;
    return hang(label, areaWidth + wordWidth + 6, one.reason, view.width);
  });
  const rest = strong.length > 0 ? [`  ${strong.map(({ area }) => area).join(', ')}: ${paint.good('strong')}`] : [];
  return [paint.bold('Ratings'), ...rows, ...rest];
}
