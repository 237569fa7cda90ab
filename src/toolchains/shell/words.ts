/** A shell script as the commands that it may run. No shell ever reads it. */

export type Variables = Record<string, string>;

export interface Script {
  text: string;
  /** Relative to the root. */
  directory: string;
  variables: Variables;
}

const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1(.*)\n[^]*?^[ \t]*\2$/gm;
const PIECE = String.raw`'[^']*'|"(?:\\.|[^"\\])*"|\$\([^)]*\)|\x60[^\x60]*\x60|\\.|[^\s;&|<>()'"]`;
const LEXEME = new RegExp(String.raw`#.*|(?:\d*|&)[<>]+&?[ \t]*(?:${PIECE})*|([;&|()\n])|((?:${PIECE})+)`, 'g');
const PART = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|(\$\([^)]*\)|.[^'"\\]*)/gs;
const VARIABLE = /(?<!\\)\$(?:([\w@*]\w*)|\{([\w@*]+)(?::?[-=]([^}]*))?\})/g;
const BREAK = '\0';

/** Each command's words as they are written, without comments and redirections. A parenthesis stands alone. */
export function writtenCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const [, end, word] of script.replaceAll('\\\n', '').replaceAll(HERE_DOCUMENT, '$3').matchAll(LEXEME)) {
    if (end === '(' || end === ')') commands.push([end]);
    if (end) commands.push([]);
    if (word) commands.at(-1)?.push(word);
  }
  return commands.filter((command) => command.length > 0);
}

/** A variable whose value is not known stays as it is written. */
function filled(text: string, variables: Variables): string {
  return text.replaceAll(VARIABLE, (all, bare?: string, braced?: string, fallback?: string) => {
    const name = bare ?? braced ?? '';
    return (Object.hasOwn(variables, name) ? variables[name] : fallback) ?? all;
  });
}

/** The words that a written word becomes. Outside quotes, a variable may hold several, or none. */
export function expanded(written: string, variables: Variables): string[] {
  if (written === '"$@"' && '@' in variables) return expanded('$@', variables);
  const splits = !/^\w+=/.test(written);
  const text = written.replaceAll(PART, (_, single?: string, double?: string, escaped?: string, bare?: string) => {
    if (double !== undefined) return filled(double, variables).replaceAll(/\\(["$\\`])/g, '$1');
    if (bare === undefined) return single ?? escaped ?? '';
    return splits && !bare.includes('$(') ? filled(bare, variables).replaceAll(/\s+/g, BREAK) : filled(bare, variables);
  });
  return text === '' && /['"]/.test(written) ? [''] : text.split(BREAK).filter(Boolean);
}
