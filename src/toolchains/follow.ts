/** The commands of a script, and of the repository's own scripts that it calls. */
import type { Layout } from '../model/layout.js';
import { nameOf, pathFrom } from '../model/paths.js';
import { nodeCalls } from './node/calls.js';
import { toxCommands } from './python/tox.js';
import { textOf } from './read.js';
import { type Call, type Command, commandsIn, type Script } from './shell/commands.js';
import { makeTargets } from './shell/make.js';

export interface Followed extends Command {
  /** It only hands its work to the commands that follow it. */
  isCall: boolean;
}

const MAX_DEPTH = 6;

function shellScript(layout: Layout, words: string[], directory: string): Call[] {
  const isHanded = /^(?:(?:ba|z)?sh|source|\.)$/.test(words[0] ?? '');
  if (isHanded && words[1] === '-c') return [{ text: words[2] ?? '', directory }];
  const [name = '', ...args] = isHanded ? words.slice(words.findIndex((word, at) => at > 0 && word[0] !== '-')) : words;
  const path = pathFrom(directory, name);
  if ((!isHanded && !name.includes('/')) || /^(?:gradlew|mvnw)$/.test(nameOf(path))) return [];
  const text = textOf(layout, path);
  if (!path.endsWith('.sh') && !/^#!.*\b(?:ba|z)?sh\b/.test(text)) return [];
  const variables = { ...Object.fromEntries(args.map((arg, index) => [index + 1, arg])), '@': args.join(' ') };
  return [{ text, directory, variables }];
}

function callsOf(layout: Layout, { words, directory }: Command): Call[] {
  const calls = nodeCalls(layout, words, directory);
  if (calls) return calls;
  if (words[0] === 'make') return makeTargets(layout, words.slice(1), directory);
  if (words.includes('tox') && !words.includes('install')) return toxCommands(layout, directory);
  return shellScript(layout, words, directory);
}

export function commandsOf(layout: Layout, script: Script, trail: string[] = []): Followed[] {
  const key = `${script.directory}\n${script.text}`;
  if (trail.includes(key)) return [];
  return commandsIn(script).flatMap((written) => {
    const command = script.mayFail ? { ...written, mayFail: true } : written;
    const calls = trail.length < MAX_DEPTH ? callsOf(layout, command) : [];
    const scripts = calls.map((call) => ({
      ...call,
      variables: { ...command.variables, ...call.variables },
      mayFail: call.mayFail || command.mayFail,
    }));
    return [
      { ...command, isCall: calls.length > 0 },
      ...scripts.flatMap((inner) => commandsOf(layout, inner, [...trail, key])),
    ];
  });
}
