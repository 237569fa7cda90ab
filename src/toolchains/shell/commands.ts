/** A shell script as the commands that it may run. It is parsed, and no shell reads it. */
import { createRequire } from 'node:module';
import type * as Bash from 'unbash';
import { pathFrom } from '../../model/paths.js';
import { expanded, type Variables, whole } from './words.js';

export interface Script {
  text: string;
  /** Relative to the root. */
  directory: string;
  variables: Variables;
  /** Its failure is dropped, as by `|| true`. */
  mayFail?: boolean;
}

export interface Command extends Omit<Script, 'text'> {
  /** The program and its arguments, without what only sets its environment. */
  words: string[];
  /** It follows a `cd` to a folder that only a shell can work out. */
  isMisplaced?: boolean;
}

/** What a command hands its work to. */
export type Call = Omit<Script, 'variables'> & { variables?: Variables };

interface State extends Omit<Script, 'text'> {
  pushed: string[];
  isMisplaced?: boolean;
}

const LEAD_IN = /^(?:time|exec|sudo|env|cross-env|cross-env-shell|export|xvfb-run)$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const NAMES_THE_ROOT = /dirname|rev-parse|root|workspace|(?:script|base|project|repo)_?dir/i;
const SUCCEEDS = /^(?:true|:|exit 0|echo .*)$/s;
const require = createRequire(import.meta.url);

function wordsOf(word: Bash.CommandArgument, variables: Variables): string[] {
  if (word.type === 'Word') return expanded(word, variables);
  const values = word.value.type === 'Word' ? [word.value] : word.value.elements;
  return [`${word.name}=${values.map((value) => whole(value, variables)).join(' ')}`];
}

function commandOf({ prefix, name, args }: Bash.Command, state: State): Command[] {
  const written = [...prefix.filter((part) => part.type === 'Assignment'), ...(name ? [name] : []), ...args];
  const all = written.flatMap((word) => wordsOf(word, state.variables));
  const start = all.findIndex((word) => !LEAD_IN.test(word) && !ASSIGNMENT.test(word) && !word.startsWith('-'));
  const variables = start < 0 ? state.variables : { ...state.variables };
  for (const word of start < 0 ? all : all.slice(0, start)) {
    const [, key, value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (key) variables[key] = value;
  }
  if (start < 0) return [];
  const words = all.slice(start);
  const [program = '', target = ''] = words;
  if (program === 'pushd') state.pushed.push(state.directory);
  if (program === 'popd') state.directory = state.pushed.pop() ?? state.directory;
  // A folder that only a shell can work out is mostly the root, found from the script's own place.
  if (/^(?:cd|pushd)$/.test(program)) {
    state.directory = /[$`]|^-$/.test(target) ? '' : pathFrom(state.directory, target);
    state.isMisplaced ||= /[$`]/.test(target) && !NAMES_THE_ROOT.test(target);
  }
  const { directory, isMisplaced } = state;
  if (/^(?:cd|pushd|popd|echo|printf)$/.test(program)) return [];
  return [{ directory, words, variables, ...(isMisplaced && { isMisplaced }) }];
}

function succeeds(node: Bash.SyntaxNode | undefined): boolean {
  if (node?.type !== 'Command' || !node.name || node.redirects.length > 0) return false;
  return SUCCEEDS.test([node.name, ...node.args].flatMap((word) => wordsOf(word, {})).join(' '));
}

/** Every branch and body counts, whether or not it would be taken. */
function commandsBelow(node: Bash.SyntaxNode | undefined, state: State): Command[] {
  if (!node) return [];
  if (node.type === 'Command') return commandOf(node, state);
  if (node.type === 'AndOr' && node.operators.at(-1) === '||' && succeeds(node.commands.at(-1)))
    return node.commands.flatMap((part) => commandsBelow(part, state)).map((one) => ({ ...one, mayFail: true }));
  const inner = node.type === 'Subshell' ? { ...state, variables: { ...state.variables }, pushed: [] } : state;
  const parts = ['clause', 'then', 'elif', 'else', 'items', 'body', 'command', 'commands'].flatMap(
    (key) => Reflect.get(node, key) ?? [],
  );
  return parts.flatMap((part) => (typeof part === 'object' ? commandsBelow(part, inner) : []));
}

export function commandsIn({ text, directory, variables }: Script): Command[] {
  const { parse } = require('unbash') as typeof Bash;
  return commandsBelow(parse(text), { directory, variables: { ...variables }, pushed: [] });
}
