/** A package script as words. No shell ever reads it. */
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { namesIn } from '../../../host/files.js';

export interface Word {
  text: string;
  isQuoted: boolean;
  /** It holds a variable or a command, whose value only a shell knows. */
  isComputed: boolean;
}

const TOKEN =
  /(\d*[<>]+&?\s*[^\s;&|]+)|([;&|\n]+)|((?:'[^']*'|"(?:\\.|[^"\\])*"|\$\([^)]*\)|`[^`]*`|\\.|[^\s;&|<>'"])+)/g;
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/g;

function wordOf(source: string): Word {
  const text = source.replaceAll(
    QUOTED,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? escaped ?? (double ?? '').replaceAll(/\\(["\\$`])/g, '$1'),
  );
  const isComputed = /\$[\w({]|`/.test(source.replaceAll(/'[^']*'|\\./g, ''));
  return { text, isQuoted: text !== source, isComputed };
}

/** The commands of a script, without their redirections. */
export function commandsOf(script: string): Word[][] {
  const commands: Word[][] = [[]];
  for (const [, , separator, word] of script.matchAll(TOKEN)) {
    if (separator) commands.push([]);
    else if (word) commands.at(-1)?.push(wordOf(word));
  }
  return commands.filter((words) => words.length > 0);
}

/** As `sh` does it: `**` is one folder deep, and a pattern that matches nothing is passed on. */
export function expand({ text, isQuoted }: Word, directory: string): string[] {
  if (isQuoted || !/^[^-/].*[*?[]|^[*?[]/.test(text)) return [text];
  let paths = [''];
  for (const part of text.split('/').filter(Boolean)) {
    const matches = picomatch(part, { nobrace: true, noextglob: true });
    paths = paths.flatMap((path) => {
      const names = /^\.\.?$/.test(part) ? [part] : namesIn(join(directory, path))?.filter((name) => matches(name));
      return (names ?? []).map((name) => posix.join(path, name));
    });
  }
  return paths.length > 0 ? paths : [text];
}
