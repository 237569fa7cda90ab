/** The test targets of a Swift package. Its manifest is parsed, never run. */
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin, pathFrom, pathIn } from '../../model/paths.js';
import type { SyntaxNode } from '../../analysis/syntax/tree.js';
import { nodesOfKind, parseSwift } from './syntax.js';
import type { TestTarget } from './target.js';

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

function targetIn(container: string, name: string, included: string[], excluded: string[]): TestTarget {
  const holds = (file: string): boolean =>
    included.some((path) => isWithin(path, file)) && !excluded.some((path) => isWithin(path, file));
  return { container, identifier: name, name, system: null, holds };
}

export function readPackage(layout: Layout, manifest: string): TestTarget[] {
  const container = folderOf(manifest);
  const calls = nodesOfKind(parseSwift(layout, manifest), 'call_suffix').filter(({ source, start }) => {
    return /\.testTarget\s*$/.test(source.slice(Math.max(0, start - 40), start));
  });
  const declared = calls.flatMap((call) => {
    const [name] = stringsOf(call, 'name') ?? [];
    if (name === undefined) return [];
    const paths = stringsOf(call, 'path') ?? DEFAULT_FOLDERS.map((folder) => `${folder}/${name}`);
    const below = (parts: string[]): string[] =>
      paths.flatMap((path) => parts.map((part) => pathFrom(pathFrom(container, path), part)));
    const included = below(stringsOf(call, 'sources') ?? ['']);
    return targetIn(container, name, included, below(stringsOf(call, 'exclude') ?? []));
  });
  if (declared.length === calls.length) return declared;

  // A manifest that computes its names still keeps each target in the folder of that name.
  const tests = pathIn(container, 'Tests/');
  const names = layout.files
    .filter((file) => file.startsWith(tests) && file.endsWith('.swift'))
    .filter((file) => !declared.some((target) => target.holds(file)))
    .flatMap((file) => /^[^/]+(?=\/)/.exec(file.slice(tests.length)) ?? [])
    .filter((name) => !declared.some((target) => target.name === name));
  return [...declared, ...[...new Set(names)].map((name) => targetIn(container, name, [tests + name], []))];
}
