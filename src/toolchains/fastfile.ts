/** The commands that a fastlane lane comes down to. A Fastfile is parsed, never run, and every branch counts. */
import { nodesOfKind, type Parse, type SyntaxNode } from '../analysis/syntax/tree.js';
import { loadWasmParser } from '../analysis/syntax/wasm-parser.js';
import { readBinary } from '../host/binary.js';
import type { Layout } from '../model/layout.js';
import { memoised } from '../model/memo.js';
import { folderOf, pathFrom, pathIn, upwardsFrom } from '../model/paths.js';
import { commandsOf } from './follow.js';
import { textOf } from './read.js';
import type { Command, Script } from './shell/commands.js';
import { shellLine } from './shell/quote.js';
import { programOf, type Step } from './wrappers.js';

export type Value = string | false | null | Value[] | Options;
export type Options = Map<string, Value>;

/** It reads as a variable that nothing has filled in. */
export const UNKNOWN = '$UNKNOWN';

export interface Action {
  name: string;
  options: Options;
  /** The options that the command line gives its lane. */
  given: Options;
  /** The strings in the lane or method that calls it. */
  strings(): string[];
  /** What a file such as `Scanfile` sets. */
  settingsIn(name: string): Options;
}

/** What a toolchain knows of fastlane. */
export interface Actions {
  platform: RegExp;
  /** A shell line. Empty for an action that has nothing to do with its tests. */
  lineOf(action: Action): string;
}

/** Adds the commands of the lanes that a command runs. `isCall` marks the lanes that were found. */
export type LaneReader = (layout: Layout, command: Step) => Step[];

type Names = Map<string, Value>;

export function wordsOf(value: Value | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(wordsOf);
  return value instanceof Map ? [UNKNOWN] : value ? [value] : [];
}

function isOptions(value: Value | undefined): value is Options {
  return value instanceof Map;
}

function keyOf(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll(/^:|["']/g, '') ?? '';
}

function valueOf(node: SyntaxNode | undefined, names: Names): Value {
  const [first, second] = node?.children ?? [];
  switch (node?.kind) {
    case 'string':
    case 'bare_string':
    case 'chained_string':
      return node.children
        .map((part) => valueOf(part, names) ?? '')
        .map((part) => (typeof part === 'string' ? part : UNKNOWN))
        .join('');
    case 'string_content':
    case 'integer':
    case 'true':
      return node.text;
    case 'escape_sequence':
      return node.text.slice(1).trim();
    case 'simple_symbol':
      return keyOf(node);
    case 'false':
      return false;
    case 'nil':
      return null;
    case 'interpolation':
    case 'parenthesized_statements':
      return valueOf(first, names);
    case 'array':
    case 'string_array':
      return node.children.map((item) => valueOf(item, names));
    case 'hash':
      return optionsOf(node, names);
    case 'identifier':
    case 'constant':
      return names.has(node.text) ? names.get(node.text)! : UNKNOWN;
    case 'element_reference': {
      const [owner, key] = [valueOf(first, names), valueOf(second, names)];
      if (!isOptions(owner) || typeof key !== 'string') return UNKNOWN;
      return owner.has(key) ? owner.get(key)! : (owner.get(UNKNOWN) ?? null);
    }
    case 'binary':
      return node.tokensBefore(1) === '||' ? valueOf(first, names) || valueOf(second, names) : UNKNOWN;
    default:
      return node?.kind === 'call' && second?.text === 'freeze' ? valueOf(first, names) : UNKNOWN;
  }
}

/** The key `UNKNOWN` says that there may be others. */
function optionsOf(list: SyntaxNode | undefined, names: Names): Options {
  return new Map(
    list?.children.flatMap((item): [string, Value][] => {
      const [key, value = key] = item.children;
      if (item.kind === 'pair') return [[keyOf(key), valueOf(value, names)]];
      const given = valueOf(item.kind === 'hash_splat_argument' ? key : item, names);
      return isOptions(given) ? [...given] : given === UNKNOWN ? [[UNKNOWN, UNKNOWN]] : [];
    }),
  );
}

/** The name that a node calls without a receiver. */
function calleeOf(node: SyntaxNode): string | undefined {
  if (node.kind === 'identifier') return node.text;
  const [name, next] = node.children;
  return node.kind === 'call' && name?.kind === 'identifier' && next?.kind !== 'identifier' ? name.text : undefined;
}

function bound(routine: SyntaxNode, given: Value[], options: Options, outer: Names): Names {
  const names = new Map(outer);
  for (const [index, parameter] of (routine.child('block_parameters', 'method_parameters')?.children ?? []).entries()) {
    const [name = parameter, fallback] = parameter.children;
    const isKeyword = parameter.kind === 'keyword_parameter';
    const rest = index === given.length && (options.size > 0 || !fallback) ? options : undefined;
    const passed = isKeyword ? (options.get(name.text) ?? options.get(UNKNOWN)) : (given[index] ?? rest);
    names.set(name.text, passed ?? valueOf(fallback, outer));
  }
  return names;
}

interface Reading {
  layout: Layout;
  parse: Parse;
  actions: Actions;
}

type Tree = { root: SyntaxNode } & Record<'calls' | 'methods' | 'assignments', SyntaxNode[]>;

const treeOf = memoised(({ parse }: Reading, text: string): Tree => {
  const { root } = parse(text);
  const all = (kind: string): SyntaxNode[] => nodesOfKind(root, kind);
  return { root, calls: all('call'), methods: all('method'), assignments: all('assignment') };
});

class Fastfile {
  readonly scripts: Script[] = [];
  /** Lanes and methods. A lane can have one for each platform. */
  readonly routines: [string, SyntaxNode][] = [];
  readonly #globals: Names;
  readonly #lineOf: (action: Pick<Action, 'name' | 'options' | 'strings'>) => string;
  readonly #command: Command;
  readonly #folder: string;

  constructor(reading: Reading, command: Command, folder: string, given: Options) {
    const { layout, actions } = reading;
    [this.#command, this.#folder] = [command, folder];
    this.#globals = new Map([['ENV', new Map(Object.entries(command.variables))]]);
    const paths = new Set([pathIn(folder, 'Fastfile')]);
    for (const path of paths) {
      const { root, calls, methods, assignments } = treeOf(reading, textOf(layout, path));
      for (const method of methods) this.routines.push([keyOf(method.children[0]), method]);
      for (const call of calls) {
        const [name = '', block] = [calleeOf(call), call.child('do_block', 'block')];
        const argument = keyOf(call.child('argument_list')?.children[0]);
        if (block && /^(?:(?:private_|override_)?lane|before_all)$/.test(name))
          this.routines.push([argument || name, block]);
        if (name === 'import') paths.add(pathFrom(folderOf(path), argument));
      }
      const outermost = new Set(root.children);
      for (const each of assignments) {
        const [name, value] = each.children;
        if (name && (name.kind === 'constant' || outermost.has(each)))
          this.#globals.set(name.text, valueOf(value, this.#globals));
      }
    }
    const settingsIn = (name: string): Options => {
      const text = [folder, command.directory].map((each) => textOf(layout, pathIn(each, name))).find(Boolean);
      const { root, calls } = treeOf(reading, text ?? '');
      return new Map(
        calls.map((call) => [
          calleeOf(call) ?? '',
          // What a block such as `for_lane` sets holds only sometimes.
          root.children.includes(call) ? valueOf(call.child('argument_list')?.children[0], this.#globals) : UNKNOWN,
        ]),
      );
    };
    this.#lineOf = (action) => actions.lineOf({ ...action, given, settingsIn });
  }

  call(name: string, given: Value[], options: Options, trail: SyntaxNode[] = []): void {
    const routines = this.routines.filter(([own]) => own === name).map(([, routine]) => routine);
    for (const routine of routines.filter((each) => !trail.includes(each))) {
      const body = routine.children
        .slice(routine.kind === 'method' ? 1 : 0)
        .filter(({ kind }) => !kind.endsWith('parameters'));
      const names = bound(routine, given, options, this.#globals);
      for (const node of body) this.#walk(node, names, [...trail, routine], false);
    }
    if (routines.length > 0) return;
    const { directory, variables } = this.#command;
    if (name === 'sh') {
      const words = (given.length > 0 ? given : [options.get('command')]).flat().map((word) => String(word ?? UNKNOWN));
      this.scripts.push({
        text: words.length > 1 ? shellLine(words) : words.join(''),
        directory: this.#folder,
        variables,
      });
    } else {
      const strings = (): string[] => trail.slice(-1).flatMap((routine) => nodesOfKind(routine, 'string').map(keyOf));
      this.scripts.push({ text: this.#lineOf({ name, options, strings }), directory, variables });
    }
  }

  #walk(node: SyntaxNode, names: Names, trail: SyntaxNode[], isBranch: boolean): void {
    const [first, second] = node.children;
    const name = calleeOf(node);
    if (name !== undefined && !(node.kind === 'identifier' && names.has(name))) {
      const list = node.child('argument_list');
      const given = list?.children.filter(({ kind }) => !/^pair$|splat/.test(kind)).map((each) => valueOf(each, names));
      this.call(name, given ?? [], optionsOf(list, names), trail);
    }
    const isAssignment = node.kind.endsWith('assignment');
    const inner = node.kind === 'call' ? node.children.filter(({ kind }) => kind !== 'identifier') : node.children;
    const branches = isBranch || /^(?:if|unless|case|conditional|do_block|block|while|for)/.test(node.kind);
    for (const child of isAssignment ? inner.slice(1) : inner) this.#walk(child, names, trail, branches);
    if (!isAssignment || !first) return;
    const value = isBranch || node.kind !== 'assignment' ? UNKNOWN : valueOf(second, names);
    const [owner = first, key] = first.children;
    const held = names.get(owner.text);
    names.set(owner.text, key ? (isOptions(held) ? new Map([...held, [keyOf(key), value]]) : UNKNOWN) : value);
  }
}

/** `args` follow `fastlane`. Undefined when the lane is not in the repository. */
function laneScripts(reading: Reading, command: Command, args: string[]): Script[] | undefined {
  const { layout, actions } = reading;
  const places = upwardsFrom(command.directory).flatMap((directory) =>
    ['fastlane', '.fastlane'].map((name) => ({ directory, folder: pathIn(directory, name) })),
  );
  const { directory, folder } = places.find((place) => layout.has(pathIn(place.folder, 'Fastfile'))) ?? {
    directory: command.directory,
    folder: command.directory,
  };
  const [lane = '', ...rest] = args.slice(args[0] === 'run' || actions.platform.test(args[0] ?? '') ? 1 : 0);
  const options: Options = new Map(
    rest.flatMap((word, index): [string, Value][] => {
      const [, flag, key = flag, value = rest[index + 1] ?? 'true'] = /^--(\w+)$|^-*(\w+)[:=](.*)/s.exec(word) ?? [];
      if (key) return [[key, value === 'false' ? false : value]];
      return /^\$|^-\w$/.test(word) ? [[UNKNOWN, UNKNOWN]] : [];
    }),
  );
  const fastfile = new Fastfile(reading, { ...command, directory }, folder, options);
  const isLane = fastfile.routines.some(([name]) => name === lane);
  if (!isLane && lane !== 'scan' && args[0] !== 'run') return undefined;
  if (isLane) fastfile.call('before_all', [lane], options);
  fastfile.call(lane, [], options);
  return fastfile.scripts.filter(({ text }) => text !== '');
}

export async function loadLaneReader(actions: Actions): Promise<LaneReader> {
  const parse = await loadWasmParser('ruby', readBinary);
  const readingOf = memoised((layout: Layout): Reading => ({ layout, parse, actions }));
  const read = (layout: Layout, command: Step, depth: number): Step[] => {
    const args = depth < 3 && programOf(command.words, /^fastlane$/)?.slice(1);
    const scripts = args && laneScripts(readingOf(layout), command, args);
    if (!scripts) return [command];
    const inner = scripts.flatMap((script) => commandsOf(layout, script));
    return [{ ...command, isCall: true }, ...inner.flatMap((each) => read(layout, each, depth + 1))];
  };
  return (layout, command) => read(layout, command, 0);
}
