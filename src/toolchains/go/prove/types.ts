/** What the text of a Go type says about its values. No type checker is at hand. */

export type Kind = 'string' | 'number' | 'bool' | 'error' | 'slice' | 'composite' | 'nilable' | 'other';

const KINDS: [RegExp, Kind][] = [
  [/^(?:string|template\.(?:HTML|JS|CSS|URL)|json\.Number)$/, 'string'],
  [/^(?:u?int(?:8|16|32|64|ptr)?|float(?:32|64)|complex(?:64|128)|byte|rune)$/, 'number'],
  [/^(?:time\.(?:Duration|Month|Weekday)|(?:os|fs)\.FileMode|reflect\.Kind|slog\.Level)$/, 'number'],
  [/^bool$/, 'bool'],
  [/^error$/, 'error'],
  [/^(?:\[\]|(?:json\.RawMessage|net\.IP)$)/, 'slice'],
  [/^(?:\[|struct\b|time\.Time$)/, 'composite'],
  [/^(?:\*|<-|(?:map|chan|func|interface|any)\b|iter\.Seq|io\.\w+er$|context\.Context$|http\.Handler$)/, 'nilable'],
];
const DECLARATIONS = /^type (?:\(([^]*?)^\)|(.*))/gm;
const DECLARATION = /^\t?([\p{L}\p{N}_]+)(?:\[\w[^\]]* .*?\])? +(?:= *)?([^\s/]+)/gmu;

/** By name, the start of the type that each stands for. */
export function typesDeclaredIn(text: string): [name: string, type: string][] {
  return [...text.matchAll(DECLARATIONS)].flatMap(([, group, single]) =>
    [...(group ?? single!).matchAll(DECLARATION)].map(([, name, type]): [string, string] => [name!, type!]),
  );
}

/** Undefined for a name that is declared out of sight. */
export function kindOf(type: string, declared: (name: string) => string | undefined): Kind | undefined {
  const passed = new Set<string>();
  for (let name: string | undefined = type; name !== undefined && !passed.has(name);) {
    const text: string = name;
    passed.add(text);
    name = declared(text.replace(/\[.*/s, ''));
    const kind = name === undefined ? KINDS.find(([pattern]) => pattern.test(text))?.[1] : undefined;
    if (kind) return kind === 'error' && text !== type ? 'nilable' : kind;
  }
  return undefined;
}
