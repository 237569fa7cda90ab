/** Checks by which a set-up helper makes sure of its surroundings. They say nothing of what a test is about. */
import type { Code } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Linker } from '../linker.js';
import { isSelf, routineOf } from '../names/scope.js';
import type { Event, Trace } from './trace.js';

const SETS_UP = /^(?:render|mount|set ?up|create|make|build|new|init\w*|prepare|given)\b/;
const RENDERS = /^(?:render|mount)\b(?!.*\b(?:and|assert|expect|verify|check|wait)\b)/;

/** What such a helper throws or waits for, at any depth, is about its harness. Its assertions still count. */
export function callsARenderHelper({ call }: Event): boolean {
  const last = call?.hops.at(-1);
  return last?.target.kind === 'routine' && RENDERS.test(wordsOf(last.link.name));
}

/** The helper has run none of the project's code and passed on none of its input, and its work is still to come. */
export function isSetUpGuard({ sources }: Linker, { code, meaning, place }: Event, { events }: Trace): boolean {
  const { scope } = place;
  const helper = routineOf(scope);
  if (place.frame || !helper?.name || !SETS_UP.test(wordsOf(helper.name))) return false;
  if (meaning?.is === 'check' && meaning.style !== 'failure' && meaning.style !== 'assertion') return false;
  const guard = scope.steps.find(({ start, end }) => start <= code.start && code.end <= end);
  if (!guard || (guard.kind === 'block' && guard.role !== 'branch') || guard.kind === 'attempt') return false;
  const { handles } = sources.frontEnd(scope.file).vocabulary;
  const inputs = helper.parameters.filter(({ type }) => !handles?.test(type ?? '')).map(({ name }) => name);
  const isInput = (part: Code): boolean => {
    const root = part.kind === 'chain' && !part.head ? part.links[0]?.name : undefined;
    return root !== undefined && (inputs.includes(root) || isSelf(root, scope));
  };
  const isOfALibrary = ({ call }: Event): boolean =>
    !call || (call.hops.every(({ target }) => target.kind === 'external') && !call.path.startsWith('this.'));
  const isWork = (event: Event): boolean => event.code.start >= guard.end && event.meaning?.is !== 'check';
  return (
    events.some(isWork) &&
    events.every((event) => event.code.start >= guard.end || isOfALibrary(event)) &&
    !scope.steps.some((step) => step.end <= guard.end && contains(step, isInput))
  );
}
