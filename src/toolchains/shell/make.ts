import type { Layout } from '../../model/layout.js';
import { pathFrom, pathIn } from '../../model/paths.js';
import { textOf } from '../read.js';
import type { Call } from './commands.js';

const RULE = /^(\w[\w ./-]*):(?!=)([^#\n]*).*((?:\n(?:\t.*|#.*|$))*)/gm;

export function targetsIn(text: string): string[] {
  return [...new Set([...text.matchAll(RULE)].flatMap(([, names = '']) => names.trim().split(/ +/)))];
}

/** The recipes that `make` runs with these arguments. */
export function makeTargets(layout: Layout, args: string[], from: string): Call[] {
  const at = args.findIndex((word) => word === '-C' || word === '--directory');
  const directory = at < 0 ? from : pathFrom(from, args[at + 1] ?? '');
  const text = textOf(layout, pathIn(directory, 'Makefile')).replaceAll('\\\n', ' ');
  const settings = [...[text, ...args].join('\n').matchAll(/^(\w+) *[:?]?= *(.*)/gm)];
  const values = new Map([['MAKE', 'make'], ...settings.map(([, name, value]) => [name, value] as const)]);
  const fill = (line: string): string =>
    line.replaceAll(/(?<!\$)\$[({](\w+)[)}]/g, (_, name: string) => values.get(name) ?? '');
  const rules = [...text.matchAll(RULE)];
  const targets = args.filter((word, index) => !/^-|=/.test(word) && (at < 0 || index !== at + 1));
  return (targets.length > 0 ? rules : rules.slice(0, 1))
    .filter(([, names = '']) => targets.length === 0 || names.split(' ').some((name) => targets.includes(name)))
    .flatMap(([, , needs = '', recipe = '']) => [needs.trim() && `make ${needs}`, ...recipe.split('\n')])
    .map((line) => ({
      text: fill(fill(line.replace(/^\t[@+-]*/, ''))).replaceAll('$$', '$'),
      directory,
      ...(/^\t[@+]*-/.test(line) && { mayFail: true }),
    }));
}
