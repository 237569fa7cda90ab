/** What a Package.swift declares. It is parsed, never run. */
import { isWithin, pathFrom } from '../../model/paths.js';
import { nodesOfKind, type SyntaxNode } from '../../analysis/syntax/tree.js';
import { parseSwift } from './syntax.js';
import { type System, SYSTEMS, type TestTarget } from './target.js';

export interface Manifest {
  /** Those that its `platforms` name. */
  systems: System[];
  targets: TestTarget[];
  hasLibrary: boolean;
  /** It declares an executable. */
  hasProgram: boolean;
  /** It has test targets whose names are computed. */
  hasOthers: boolean;
}

/** Where the package manager looks for a test target that has no `path`. */
const DEFAULT_FOLDERS = ['Tests', 'Sources', 'Source', 'src', 'srcs'];

/** The plain strings of an argument, or nothing when it is absent or computed. */
function stringsOf(call: SyntaxNode, label: string): string[] | undefined {
  const given = call.child('value_arguments')?.childrenOf('value_argument');
  const value = given?.find(({ children }) => children[0]?.text === label)?.children.at(-1);
  if (!value) return undefined;
  const items = value.kind === 'array_literal' ? value.children : [value];
  return items.every(({ text }) => /^"[^"\\]*"$/.test(text)) ? items.map(({ text }) => text.slice(1, -1)) : undefined;
}

export function targetIn(container: string, name: string, included: string[], excluded: string[]): TestTarget {
  const holds = (file: string): boolean =>
    included.some((path) => isWithin(path, file)) && !excluded.some((path) => isWithin(path, file));
  return { container, identifier: name, name, system: null, holds };
}

export function readManifest(text: string, container: string): Manifest {
  const all = nodesOfKind(parseSwift(text), 'call_suffix');
  const callsOf = (name: string): SyntaxNode[] =>
    all.filter(({ start }) =>
      text
        .slice(Math.max(0, start - 40), start)
        .trimEnd()
        .endsWith(`.${name}`),
    );
  const calls = callsOf('testTarget');
  const targets = calls.flatMap((call) => {
    const [name] = stringsOf(call, 'name') ?? [];
    if (name === undefined) return [];
    const paths = stringsOf(call, 'path') ?? DEFAULT_FOLDERS.map((folder) => `${folder}/${name}`);
    const below = (parts: string[]): string[] =>
      paths.flatMap((path) => parts.map((part) => pathFrom(pathFrom(container, path), part)));
    const included = below(stringsOf(call, 'sources') ?? ['']);
    return targetIn(container, name, included, below(stringsOf(call, 'exclude') ?? []));
  });
  // A condition names a system without a version, and so is no call.
  const systems = SYSTEMS.filter((system) => callsOf(system).length > 0);
  const hasLibrary = callsOf('library').length > 0;
  const hasProgram = ['executable', 'executableTarget'].some((name) => callsOf(name).length > 0);
  return { systems, targets, hasLibrary, hasProgram, hasOthers: targets.length < calls.length };
}
