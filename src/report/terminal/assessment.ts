import type { Headline, QuickWin, Rating } from '../../model/assessment.js';
import { othersLike, placeOf, ratingWord } from '../audit-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { groupBy } from '../../model/group.js';
import { digits, hang, longest } from './text.js';

const INDENT = '     ';

export function worstThings(headlines: Headline[], view: View): string[] {
  if (headlines.length === 0) return [];
  const paint = palette(view.color);
  const lines = headlines.flatMap((headline, index) => {
    const { severity, rule, message, consequence } = headline;
    const label = paint[severity](`${severity}[${rule}]`);
    return [
      `  ${index + 1}. ${label} ${escapeControls(placeOf(headline))}${othersLike(headline)}`,
      ...hang(INDENT, INDENT.length, escapeControls(message), view.width),
      ...hang(INDENT, INDENT.length, consequence, view.width).map(paint.dim),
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

export function ratingTable(ratings: Rating[], view: View): string[] {
  const paint = palette(view.color);
  const tones = { strong: paint.good, adequate: paint.medium, weak: paint.bad, 'not-measured': paint.dim };
  const areaWidth = longest(ratings.map(({ area }) => area));
  const wordWidth = longest(ratings.map(ratingWord));
  const rows = ratings.flatMap((one) => {
    const label = `  ${one.area.padEnd(areaWidth)}  ${tones[one.rating](ratingWord(one).padEnd(wordWidth))}  `;
    return hang(label, areaWidth + wordWidth + 6, one.reason, view.width);
  });
  return [paint.bold('Ratings'), ...rows];
}
