/** What helps to decide whether a browser test is worth rewriting. None of it changes a verdict. */
import { wordsOf } from '../../../model/words.js';
import { wordsAt } from './actions.js';
import { type Homes, isOnServer } from './home.js';
import type { Surroundings } from './lower/component-support.js';
import { quote } from './run/values.js';
import { changesState } from './story/requests.js';

const REGRESSION = /\b(?:regression|bug ?fix|bug)\b|#\d{3,}|\b[A-Z]{2,}-\d{2,}\b/;
const ACCESS =
  /\b(?:(?:no|without|lacks?) permissions?|(?:admins?|owners?) can|unauthori[sz]ed|unauthenticated|forbidden|anonymous|(?:logged|signed) out|non (?:admin|owner)s?|(?:cannot|can t) (?:see|access|edit|view|delete))\b/;

export function notesOn({ story, title, actions, submits, tests }: Surroundings, { server }: Homes): string[] {
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const gestures = story.gestures.filter(({ setUp }) => !setUp);
  const words = wordsOf(title);
  const urls = checks.filter(({ aspect }) => aspect === 'url').length;
  const writes = submits.length > 0 || actions.some(({ request }) => changesState(request));
  const isFixed = ({ positive, aspect, written }: (typeof checks)[number]): boolean =>
    positive && (/^(?:visible|present|text)$/.test(aspect) || /toHaveTitle|cy\.title/.test(quote(written)));
  const worth = [
    checks.length === 0 && 'asserts nothing: accept the loss, unless it is your smoke test',
    REGRESSION.test(title) && 'a regression test: worth rewriting, not dropping',
    /\b(?:feature (?:is )?(?:en|dis)abled|flag (?:is )?(?:on|off|enabled|disabled))\b/.test(words) &&
      'checks a feature flag; it can go with the flag',
    ACCESS.test(words) && 'an access rule: worth rewriting, on the server too if that enforces it',
    urls + story.visits.filter(({ setUp }) => !setUp).length > 2 &&
      gestures.length > 2 &&
      'a journey over several pages: worth keeping as a smoke test',
    writes && 'a write: worth rewriting',
    story.stubs.some(({ setUp }) => !setUp) && 'stubs the server, so a component test can do the same',
    story.signsIn &&
      gestures.length === 0 &&
      checks.some(({ element }) => wordsAt(element).some((word) => /^(?:edit|delete)$/.test(word))) &&
      'what a role may do: worth rewriting',
    gestures.length === 0 && checks.every(isFixed) && 'trivial rendering pattern — recommend accept loss',
    gestures.some(({ kind }) => kind === 'fill') && 'how the page answers input: cheap to rewrite',
    urls > 0 && 'navigation: rewrite it with the router, or keep one such test as a smoke test',
    gestures.length > 0 && 'how the page answers a click: cheap to rewrite',
  ].find(Boolean);
  const isFirst = tests.componentFiles.length === 0 && !checks.every(isOnServer);
  return [
    worth,
    server?.layer === 'API' &&
      tests.serverFiles.length === 0 &&
      "it would be the project's first API test, which the browser tests' runner can run",
    isFirst && 'the project has no component tests yet, so the first needs a runner set up',
  ].filter((note) => typeof note === 'string');
}
