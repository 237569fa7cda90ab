import type { Layout } from '../../model/layout.js';
import { pathIn } from '../../model/paths.js';
import { stringsOf, valueAt } from '../manifests.js';
import { textOf, tomlOf } from '../read.js';
import type { Call } from '../shell/commands.js';
import { shellLine } from '../shell/quote.js';

/** The settings of tox's base environment. */
export function toxBase(layout: Layout, directory: string): string {
  return /^\[testenv\]\n((?:[^[\n].*\n?|\n)*)/m.exec(textOf(layout, pathIn(directory, 'tox.ini')))?.[1] ?? '';
}

export function toxCommands(layout: Layout, directory: string): Call[] {
  const section = toxBase(layout, directory);
  const lines = /^commands *=(.*(?:\n[ \t].*)*)/m.exec(section)?.[1] ?? tomlToxCommands(layout, directory);
  const settings = /^set_?env *=(.*(?:\n[ \t].*)*)/m.exec(section)?.[1] ?? '';
  const variables = [...filled(settings).matchAll(/^\s*(\w+) *= *(.*)/gm)].map(([, name, value = '']) => [
    name,
    value.trim(),
  ]);
  return [{ text: filled(lines), directory, variables: Object.fromEntries(variables) }];
}

/** A line of tox's commands as a shell would get it. */
export function filled(text: string): string {
  return text
    .replaceAll(/\{(?:posargs|env:\w+):?([^}]*)\}/g, '$1')
    .replaceAll(/\{(?:toxinidir|tox_root)\}/g, '.')
    .replaceAll(/\{env_?python\}/g, 'python')
    .replaceAll(/ '?--(?:basetemp|junit-?xml|cov[\w-]*)[= ]\S*\{\S*/g, '');
}

function tomlToxCommands(layout: Layout, directory: string): string {
  const project = tomlOf(layout, pathIn(directory, 'pyproject.toml'));
  const commands = valueAt(project, 'tool', 'tox', 'env_run_base', 'commands');
  return Array.isArray(commands) ? commands.map((words) => shellLine(stringsOf(words))).join('\n') : '';
}
