/** Opinions about a browser test. None of them changes its verdict. */
import type { Story } from './story/story.js';

const REGRESSION = /\b(?:regression|bug ?fix|bug)\b|#\d{3,}|\b[A-Z]{2,}-\d{2,}\b/i;

export function notesOn(
  { exchanges, signals }: Story,
  title: string,
  isUncovered: boolean,
  translates: boolean,
): string[] {
  const checked = exchanges.filter(({ outcomes }) => outcomes.length > 0);
  const outcomes = checked.flatMap((exchange) => exchange.outcomes);
  const state = checked.flatMap((exchange) => [...exchange.state]).join('\n');
  const isFixedText = outcomes.every(
    ({ kind, positive, value }) => positive && kind === 'text' && !value?.symbolic.includes('‹'),
  );
  const isTrivial = outcomes.length > 0 && isFixedText && state === '' && checked.every(({ how }) => how === 'visit');
  return [
    isTrivial && isUncovered && signals.length === 0 && 'trivial rendering pattern — recommend accept loss',
    /Flipper|_feature!|feature_(?:flag|enabled)/.test(state) && 'checks a feature flag; it can go with the flag',
    REGRESSION.test(title) && isUncovered && 'a regression test: worth rewriting, not dropping',
    translates && 'checks i18n text',
  ].filter((note) => typeof note === 'string');
}
