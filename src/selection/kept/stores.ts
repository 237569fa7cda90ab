/** The lines that may leave a value where it outlasts the call. */
import escapeRegExp from 'escape-string-regexp';
import { type Code, type Line, nameOf, scopesOf, wordsIn } from './code.js';

const NAME = String.raw`[\p{L}_$#][\p{L}\p{N}_$]*`;
const PLACE = String.raw`(?<![\p{L}\p{N}_$.#])(${NAME}(?:\.${NAME})*)`;
const METHODS = 'set|setdefault|update|append|extend|add|push|put|Store|LoadOrStore|Swap|CompareAndSwap|Set|Put|Add';
/** The place, a key or a method, and an operator. Further targets of the same assignment are passed over. */
const STORE = new RegExp(
  String.raw`${PLACE}(?:(\.(?:${METHODS})\()|(\[[^=]*\])?(?=(?:, *[\w.]+)* *(\?\?|\|\||[-+|])?=(?![=>])))`,
  'gu',
);
const DECLARES = /\b(?:const|let|var|class|function)\s+(\{[^}]*\}|\[[^\]]*\]|[\w$, ]*)|([\w, ]+):=/g;
const PYTHON_DECLARES =
  /^\s*([\w, ()*]+?)(?::[^=]+)? =(?!=)|\bfor\b(.*?)\bin\b|(?<!import .*)\b(?:as|class|def) (\w+)|(\w+) :=/g;
const ANNOTATED = /^(\s*[\w.]+): [^=]+ =/;
/** What follows one of these is declared, or is a type. */
const NO_TARGET = /(?:\b(?!return|else|await)\w+:?|[^|]\|) +$/;
const FUNCTION = /^ *= *(?:async +)?(?:func(?:tion)?\b.*(?:\{|\($)|lambda\b|(?:\([^()]*\)|\w+) *=>)/;
const MEMOISER = /cache|memo(?!ry)|once|lazy|singleton|reify/i;
const PLAIN = /^(?:property|[sg]etter|\w+method|overload|override|\w*contextmanager|fixture)$/;
const WRAPS = new RegExp(
  String.raw`^\s*(?:(?:export|const|let|var|static|private|readonly) +)*(?:[\w$]+\.)*(${NAME}) *(?::[^=(]*=|:?=|:) *(?:new |await )?([\w.$]+)(?:<.*>|\[.*\])?\(`,
  'u',
);

export interface Store {
  line: Line;
  /** The last name of the place. */
  name: string;
  /** The function or module whose variable it is. Missing for a field of an object, which may be as new as the test. */
  scope: number | undefined;
  /** It replaces the whole value, whatever was there. */
  isPlain: boolean;
  /** The line from which the function knows whether the place is filled, as a cache does. */
  guard: number | undefined;
  /** It decides within one expression, so the record cannot show whether it stored. */
  isHidden: boolean;
  /** The words of the value. */
  value: string[];
}

/** With a receiver and named results. */
export function parametersOf({ regions, lines }: Code, scope: number): string[] {
  const { line, body } = regions[scope]!;
  const head = lines.slice(line - 1, body ? body[0] - 1 : line).filter(({ text }) => !/^\s*@/.test(text));
  const text = head.map((one) => one.text).join(' ');
  return scope === 0
    ? []
    : wordsIn((body ? /\([^]*|\w+ *=>/ : /\([^]*?(?:=>|\{|\):|->)|\w+ *=>/).exec(text)?.[0] ?? '');
}

/** Whether the lines call a function that was handed in. */
export function callsBack({ code, index }: { code: Code; index: number }, lines: readonly Line[]): boolean {
  const given = scopesOf(code, index).flatMap((scope) => parametersOf(code, scope));
  const call = new RegExp(String.raw`(?<![\w.])(?:${given.map(escapeRegExp).join('|')})\(`);
  return given.length > 0 && lines.some(({ text }) => call.test(text));
}

export function declares(code: Code, scope: number, name: string): boolean {
  const lines = (code.linesOf.get(scope) ?? []).filter(({ words }) => words.includes(name));
  if (lines.some(({ text }) => /^\s*(?:global|nonlocal) /.test(text))) return false;
  const pattern = code.path.endsWith('.py') ? PYTHON_DECLARES : DECLARES;
  const isListed = (text: string): boolean =>
    scope > 0 && code.path.endsWith('.go') && /^\s*\w+ +[\w*[]/.test(text) && wordsIn(text)[0] === name;
  return lines.some(
    ({ text }) =>
      isListed(text) || [...text.matchAll(pattern)].some((match) => wordsIn(match.slice(1).join()).includes(name)),
  );
}

/** The first line that tests the place or looks something up in it. `hasattr` and its like name the field in a string. */
function guardOf(line: Line, scope: number, place: string, ownText: string): number | undefined {
  const own = String.raw`(?<![\w$.#])${escapeRegExp(place)}(?![\w$])`;
  const looks = new RegExp(
    String.raw`\b(?:if|return|in)\b.*${own}|=.*${own}(?:\[|\.(?:get|has|Load|Get)\(|[ ;]*$)|${own} *(?:or\b|if\b|\|\||\?|[=!]=)|\b(?:has|get)attr\(${escapeRegExp(place.split('.')[0]!)}\b`,
  );
  const lines = line.code.linesOf.get(scope) ?? [];
  return lines.find((one) => one.number <= line.number && looks.test(one === line ? ownText : one.text))?.number;
}

export function storesOn(line: Line): Store[] {
  const { code } = line;
  const text = code.path.endsWith('.py') ? line.text.replace(ANNOTATED, '$1 =') : line.text;
  const scopes = scopesOf(code, line.regions.at(-1)!);
  return [...text.matchAll(STORE)].flatMap(
    ({ 0: all, 1: place = '', 2: method, 3: key, 4: operator, index }): Store[] => {
      const [before, after] = [text.slice(0, index), text.slice(index + all.length)];
      const isArgument = !method && code.path.endsWith('.py') && !/^(?:,[\w., ]+)? /.test(after);
      const names = wordsIn(place);
      const [root, name] = [names[0]!, names.at(-1)!];
      if (isArgument || (!method && NO_TARGET.test(before)) || /^(?:self|this|_)$/.test(name) || FUNCTION.test(after))
        return [];
      const isGiven = (one: number): boolean => parametersOf(code, one).includes(root);
      const scope = scopes.find((one) => isGiven(one) || declares(code, one, root));
      const isField = root === 'this' || (scope !== undefined && scope > 0 && (isGiven(scope) || scope === scopes[0]));
      if (
        scope &&
        scope === scopes[0] &&
        names.length === 1 &&
        !(isGiven(scope) && (method || key) && !/^(?:kw)?args$/.test(root))
      )
        return [];
      const isConditional = /^[?|]{2}$/.test(operator ?? '') || /default|OrStore/.test(method ?? '');
      const guard = isConditional ? line.number : guardOf(line, scopes[0]!, place, before + after);
      // What a module imports may be as short-lived as a field. A Go variable may be in any file of its package.
      const isWithin = code.path.endsWith('.go') ? root === 'os' : Boolean(names[1] ?? key ?? method);
      const isForeign = scope === undefined && isWithin;
      const value = wordsIn(after);
      const isPlain = !method && !key && !operator && guard !== line.number && !value.includes(name);
      const isHidden = guard === line.number && !/\bif\b/.test(before);
      return [
        {
          line,
          name,
          scope: root === 'cls' ? 0 : isField || isForeign ? undefined : (scope ?? 0),
          isPlain,
          isHidden,
          guard,
          value,
        },
      ];
    },
  );
}

/** The names of the decorators above a function. */
export function decoratorsOf({ regions, lines }: Code, scope: number): string[] {
  const { line, body } = regions[scope]!;
  let first = line - 1;
  while (/^\s*@/.test(lines[first - 1]?.text ?? '')) first--;
  return lines
    .slice(first, body ? body[0] - 1 : line)
    .flatMap(({ text }) => /^\s*@(?:\w+\.)*(\w+)/.exec(text)?.[1] ?? []);
}

/** The name of a function whose decorator may keep its results. Any may, under another name, unless it is known. */
export function memoisedName(code: Code, scope: number, isKnown: (decorator: string) => boolean): string | undefined {
  const isLasting = scopesOf(code, scope).length === 2;
  // After a dot, or where the file defines it, the name is the decorator's own.
  const isOwn = (name: string): boolean =>
    code.lines.some(({ text, words }) => words.includes(name) && /^\s*(?:@\w+\.|def )/.test(text));
  const mayKeep = (name: string): boolean =>
    MEMOISER.test(name) || (isLasting && !PLAIN.test(name) && !isKnown(name) && !isOwn(name));
  return decoratorsOf(code, scope).some(mayKeep) ? nameOf(code.regions[scope]!) : undefined;
}

/** A test that ran such a function may still have got another call's result from the cache. */
export function isKeyedMemoiser(code: Code, scope: number): boolean {
  const decorators = decoratorsOf(code, scope);
  return decorators.some((name) => MEMOISER.test(name)) && !decorators.some((name) => /property|reify/.test(name));
}

/** The name that the line's statement gives to a call's result, where the callee may keep what it is handed. */
export function wrapperOn(line: Line): string | undefined {
  const { code, number, regions } = line;
  const isTop = code.owners[regions[0]!] === 0;
  const opening = code.lines[number - 2];
  const [, name, callee = ''] =
    WRAPS.exec(line.text) ?? (opening?.text.trimEnd().endsWith('(') ? WRAPS.exec(opening.text) : null) ?? [];
  return MEMOISER.test(callee) || (isTop && !/^(?:require|import|function|func|async)$/.test(callee))
    ? name
    : undefined;
}
