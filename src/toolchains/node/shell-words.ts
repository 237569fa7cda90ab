/** A package script as words. No shell ever reads it. */
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { namesIn } from '../../host/files.js';
import { expanded, writtenCommands } from '../shell/words.js';

export interface Word {
  text: string;
  isQuoted: boolean;
  /** It holds a variable or a command, whose value only a shell knows. */
  isComputed: boolean;
}

function wordOf(written: string): Word {
  const text = expanded(written, {}).join(' ');
  const isComputed = /\$[\w({]|`/.test(written.replaceAll(/'[^']*'|\\./g, ''));
  return { text, isQuoted: text !== written, isComputed };
}

export function commandsOf(script: string): Word[][] {
  return writtenCommands(script)
    .filter(([first]) => first !== '(' && first !== ')')
    .map((words) => words.map(wordOf));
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
