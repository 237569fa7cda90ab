/** Opinions about a browser test. None of them changes its verdict. */
import { type Exchange, isSignIn, isWrite, type Story } from './story/story.js';

const REGRESSION = /\b(?:regression|bug ?fix|bug)\b|#\d{3,}|\b[A-Z]{2,}-\d{2,}\b/i;
const JOURNEY = 3;

/** What would be lost with it, for deciding whether to write the lower test at all. */
function triageOf({ exchanges, isClientSide, opaque }: Story, checked: readonly Exchange[]): string | undefined {
  const outcomes = checked.flatMap((exchange) => exchange.outcomes);
  if (outcomes.length === 0)
    return opaque.length > 0 ? undefined : 'checks only that nothing raises — recommend accept loss';
  if (checked.length >= JOURNEY)
    return `a journey over ${checked.length} requests: split it, or keep it as a smoke test`;
  if (checked.some(({ branch }) => branch === 'denied')) return 'guards access: worth rewriting';
  if (checked.some(({ label }) => isSignIn(label))) return 'guards signing in: worth rewriting';
  if (isClientSide) return 'a script draws what it checks, which a request test cannot see';
  if (checked.some(({ branch }) => branch === 'invalid'))
    return 'checks refused input: one request test of the error is enough';
  if (exchanges.some(isWrite)) return 'changes data: worth rewriting';
  if (checked.some(({ destination }) => !destination))
    return 'read it first: it may need a browser, or be covered already';
  if (outcomes.some(({ positive }) => !positive))
    return 'checks what a page leaves out: worth rewriting if that is a rule';
  const showsData = outcomes.some(({ kind, value }) => kind === 'order' || value?.symbolic.includes('‹'));
  if (showsData || checked.some(({ state, parameters }) => state.size + parameters.size > 0))
    return 'checks how a page shows its data: a request test of the body is enough';
  return 'trivial rendering pattern — recommend accept loss';
}

export function notesOn(story: Story, title: string, isUncovered: boolean, translates: boolean): string[] {
  const checked = story.exchanges.filter(({ outcomes }) => outcomes.length > 0);
  const state = checked.flatMap((exchange) => [...exchange.state]).join('\n');
  const needsWork = isUncovered && story.signals.length === 0;
  return [
    needsWork &&
      (REGRESSION.test(title) ? 'a regression test: worth rewriting, not dropping' : triageOf(story, checked)),
    /Flipper|_feature!|feature_(?:flag|enabled)/.test(state) && 'checks a feature flag; it can go with the flag',
    translates && 'checks i18n text',
  ].filter((note) => typeof note === 'string');
}
