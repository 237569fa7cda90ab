/** The commands of a script, and of the repository's own scripts that it calls. */
import type { Layout } from '../../model/layout.js';
import { calledScripts } from './called.js';
import { pathFrom } from '../read.js';
import { expanded, type Script, type Variables, writtenCommands } from './words.js';

export interface Command {
  /** Relative to the root. */
  directory: string;
  words: string[];
  variables: Variables;
}

const LEAD_IN = /^(?:if|then|else|elif|do|while|until|time|exec|sudo|env|cross-env|export|xvfb-run|[!{}]|fi|done)$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const MAX_DEPTH = 6;

export function commandsOf(layout: Layout, script: Script, trail: string[] = []): Command[] {
  const key = `${script.directory}\n${script.text}`;
  if (trail.includes(key) || trail.length > MAX_DEPTH) return [];
  const variables = { ...script.variables };
  const folders: string[] = [];
  let { directory } = script;
  return writtenCommands(script.text).flatMap((written) => {
    if (written[0] === '(') folders.push(directory);
    if (written[0] === ')') directory = folders.pop() ?? directory;
    const all = written.flatMap((word) => expanded(word, variables));
    const start = all.findIndex((word) => !LEAD_IN.test(word) && !ASSIGNMENT.test(word) && !/^[-()]/.test(word));
    const own = start < 0 ? variables : { ...variables };
    for (const word of start < 0 ? all : all.slice(0, start)) {
      const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
      if (name) own[name] = value;
    }
    if (start < 0) return [];
    const words = all.slice(start);
    const [program = '', target = ''] = words;
    if (program === 'pushd') folders.push(directory);
    if (program === 'popd') directory = folders.pop() ?? directory;
    // A folder that only a shell can work out is mostly the root, found from the script's own place.
    if (/^(?:cd|pushd)$/.test(program)) directory = /[$`]|^-$/.test(target) ? '' : pathFrom(directory, target);
    if (/^(?:cd|pushd|popd|echo|printf)$/.test(program)) return [];
    const called = calledScripts(layout, words, directory, own);
    return [
      { directory, words, variables: own },
      ...called.flatMap((inner) => commandsOf(layout, inner, [...trail, key])),
    ];
  });
}
