/** Binds arguments to a routine's parameters. Lowered code has only their names, so their kinds are read from the text. */
import type { Code, Parameter, Routine } from '../../../model/code.js';
import { type Closure, type Frame, NIL, term, type Value } from './values.js';

type Kind = 'positional' | 'keyword' | '*' | '**' | '&';

const KEYWORD = /(?<=[(,|\s])\w*(?=:(?!:))/g;
const known = new WeakMap<Routine, Kind[]>();

function kindOf({ name, fallback }: Parameter, keywords: readonly string[], text: string): Kind {
  const sigil = fallback?.kind === 'operation' ? /^(\*\*?|&)\w*$/.exec(text.slice(fallback.start, fallback.end)) : null;
  if (sigil) return sigil[1] as Kind;
  return keywords.includes(name.replaceAll(/\W/g, '')) ? 'keyword' : 'positional';
}

function kindsOf(routine: Routine, text: string): Kind[] {
  let kinds = known.get(routine);
  if (!kinds) {
    const header = text.slice(routine.start, routine.steps?.[0]?.start ?? routine.end).replaceAll(/=\s*\{[^}]*\}/g, '');
    const keywords = header.match(KEYWORD) ?? [];
    known.set(routine, (kinds = routine.parameters.map((parameter) => kindOf(parameter, keywords, text))));
  }
  return kinds;
}

export function bind(
  { routine }: Closure,
  given: readonly Value[],
  frame: Frame,
  block: Closure | undefined,
  evaluate: (code: Code) => Value,
): void {
  const kinds = kindsOf(routine, frame.file.text);
  const [first] = given;
  const spreads = !routine.name && given.length === 1 && kinds.filter((kind) => kind === 'positional').length > 1;
  const args = spreads && first?.kind === 'list' ? [...first.items] : [...given];
  const last = args.at(-1);
  const named = last?.kind === 'hash' && kinds.some((kind) => kind === 'keyword' || kind === '**') ? last : undefined;
  if (named) args.pop();
  const keywords = new Map(named?.entries);
  for (const [index, { name, fallback }] of routine.parameters.entries()) {
    const otherwise = (): Value => (fallback ? evaluate(fallback) : term(name));
    const take = (): Value => {
      switch (kinds[index]) {
        case '&':
          return block ?? NIL;
        case '*':
          return { kind: 'list', items: args.splice(0) };
        case '**':
          return { kind: 'hash', entries: keywords, open: named?.open };
        case 'keyword': {
          const value = keywords.get(name) ?? (named?.open ? term(name) : otherwise());
          keywords.delete(name);
          return value;
        }
        default:
          return args.shift() ?? otherwise();
      }
    };
    frame.locals.set(name, take());
  }
  if (routine.parameters.length === 0 && first) frame.locals.set('_1', first);
}
