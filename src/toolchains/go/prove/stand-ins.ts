/** The constants that take the place of a Go function's body. */
import { FILLED } from './runtime.js';
import { NAME, onOneLine, type Signature } from './signatures.js';
import type { Kind } from './types.js';

/** What a function's file says about names. */
export interface Scope {
  kindOf(type: string): Kind | undefined;
  /** The predeclared names that the file gives another meaning. */
  redeclared: ReadonlySet<string>;
  imports: ReadonlySet<string>;
}

export interface StandIns {
  /** Each is a `return` statement. `code` is what its switch runs. */
  options: { statement: string; code: string; ifSeen?: string }[];
  /** The list of results with names, where a parameter hides a type and only the result itself can say "zero". */
  namedResults: string | undefined;
}

/** Never empty, since it may become a path. */
export const TEXT = '"testworth"';
const POSSIBLE_KINDS: Kind[] = ['other', 'string', 'number', 'bool', 'slice', 'composite', 'nilable'];

/** A value and its type, where only the running program knows whether it holds a string. No Go source has this mark. */
const UNSURE = /\uFFFF(.*?)\uFFFF(.*?)\uFFFF/g;

function mayBeString(kind: Kind | undefined): boolean {
  return kind === undefined || kind === 'other';
}

function filled(value: string, type: string, kind: Kind | undefined): string {
  return mayBeString(kind) ? `\uFFFF${value}\uFFFF${type}\uFFFF` : value;
}

/** The word of `ifSeen` for a named type that another file declares. */
export function guessOf(type: string, kind: Kind): string {
  return `${type} ${kind}`;
}

function errorOf({ imports }: Scope): string[] {
  const made = [...(imports.has('errors') ? ['errors.New'] : []), ...(imports.has('fmt') ? ['fmt.Errorf'] : [])];
  return [...made.map((maker) => `${maker}(${TEXT})`), 'struct{ error }{}'];
}

function nilableValues(type: string, scope: Scope): [string[], string[]] {
  const [, yielded] = /^iter\.Seq2?\[(.*)\]$/.exec(type) ?? /^func\((?:\w+ )?func\((.*)\) bool\)$/.exec(type) ?? [];
  if (yielded !== undefined) return [[`func(func(${yielded}) bool) {}`], []];
  const [, sent] = /^(?:<-)?chan (.*)/.exec(type) ?? [];
  // A nil channel would block until the time is up.
  if (sent) return [[`func() chan ${sent} { c := make(chan ${sent}); close(c); return c }()`], []];
  const [, key, value] = /^map\[([\w.*]+)\](.*)/.exec(type) ?? [];
  const plainOf = (inner: string): string => valuesOf(inner, scope.kindOf(inner), scope)[0][0]!;
  if (key) return [['nil'], [`${type}{${plainOf(key)}: ${plainOf(value!)}}`]];
  if (type.startsWith('*') && scope.kindOf(type.slice(1)) !== 'string')
    return [['nil'], [filled(`new(${type.slice(1)})`, type, scope.kindOf(type.slice(1)))]];
  return [['nil'], /^(?:any|interface ?\{\})$/.test(type) ? ['1'] : []];
}

/** Ways to write the plainest value, and ways to write another. The first whose names are not hidden is taken. */
function valuesOf(type: string, kind: Kind | undefined, scope: Scope): [string[], string[]] {
  if (kind === 'string') return [[TEXT], []];
  if (kind === 'number') return [['0'], ['1']];
  if (kind === 'bool')
    return [
      ['false', '0 != 0'],
      ['true', '0 == 0'],
    ];
  if (kind === 'error') return [['nil'], errorOf(scope)];
  if (kind === 'composite') return [[`${type}{}`], []];
  if (kind === 'nilable') return nilableValues(type, scope);
  if (kind !== 'slice') return [[`*${filled(`new(${type})`, `*${type}`, kind)}`], []];
  const element = type.startsWith('[]') ? scope.kindOf(type.slice(2)) : undefined;
  return [['nil'], [element === 'string' ? `${type}{${TEXT}}` : filled(`make(${type}, 1)`, type, element)]];
}

export function standInsOf({ parameters, typeParameters, results }: Signature, outer: Scope): StandIns | undefined {
  const types = results.map(({ type }) => onOneLine(type.text));
  if (!types.every((type) => type !== undefined)) return undefined;
  const scope: Scope = { ...outer, kindOf: (type) => (typeParameters.includes(type) ? 'other' : outer.kindOf(type)) };
  const hidden = new Set([...scope.redeclared, ...[...parameters, ...results].map(({ name }) => name?.text)]);
  const isUsable = (code: string): boolean =>
    !code
      .replaceAll(TEXT, '')
      .match(NAME)
      ?.some((name) => hidden.has(name));
  const names = results.map(({ name }, index) => (name && name.text !== '_' ? name.text : `zero${index + 1}_`));
  let needsNames = false;

  function statementsFor(kinds: (Kind | undefined)[]): StandIns['options'] {
    const values = kinds.map((kind, index) => valuesOf(types[index]!, kind, scope).map((ways) => ways.find(isUsable)));
    needsNames ||= values.some(([plain], index) => plain === undefined && names[index] !== results[index]!.name?.text);
    const plain = values.map(([value], index) => value ?? names[index]!);
    const varying = (isError: boolean): string[] =>
      plain.map((value, index) => ((kinds[index] === 'error') === isError && values[index]![1]) || value);
    // By way of a copy, or the result would move to the heap with no break on.
    const fills = names
      .filter((_, index) => values[index]![0] === undefined && mayBeString(kinds[index]))
      .map((name) => `{_twCopy := ${name}; ${FILLED}(&_twCopy); ${name} = _twCopy};`)
      .join('');
    const statements = new Set([plain, varying(false), varying(true)].map((row) => `return ${row.join(', ')}`.trim()));
    return [...statements].map((marked) => ({
      statement: marked.replaceAll(UNSURE, '$1') + (kinds.some(mayBeString) ? ` /* a string is ${TEXT} */` : ''),
      code: fills + marked.replaceAll(UNSURE, `${FILLED}($1).($2)`),
    }));
  }

  const known = types.map((type) => scope.kindOf(type));
  const unknown = types.find((_, index) => known[index] === undefined);
  const options =
    unknown === undefined
      ? statementsFor(known)
      : POSSIBLE_KINDS.flatMap((kind) =>
          statementsFor(known.map((own, index) => (types[index] === unknown ? kind : own))).map((option) => ({
            ...option,
            ifSeen: guessOf(unknown, kind),
          })),
        );
  const named = `(${types.map((type, index) => `${names[index]} ${type}`).join(', ')})`;
  return { options, namedResults: needsNames ? named : undefined };
}
