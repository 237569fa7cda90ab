/** Matches calls against a language's trait table. */
import type { Call, CodeFile } from '../../languages/contract/names.js';
import type { TraitTerm } from '../../languages/contract/traits.js';
import { type Chain, INDEX, type Span } from '../../../model/code.js';

export function textOf({ text }: CodeFile, { start, end }: Span): string {
  return text.slice(start, end);
}

/** Where the term's match ends in the call's path; 0 when it does not apply. */
export function endOfTerm({ match, text, when }: Pick<TraitTerm, 'match' | 'text' | 'when'>, call: Call): number {
  const found = match.exec(call.path);
  const applies = found && (!text || text.test(textOf(call.scope.file, call.chain))) && (!when || when(call));
  return applies ? found.index + found[0].length : 0;
}

export function spell({ links }: Chain, count?: number): string {
  const parts = links.slice(0, count).map(({ name, args }) => (name === INDEX ? name : `.${name}${args ? '()' : ''}`));
  return parts.join('').replace(/^\./, '');
}
