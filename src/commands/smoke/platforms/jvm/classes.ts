/** The class names by which a runner finds a file's tests. */
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { isWithin, nameOf, pathIn } from '../../../../model/paths.js';
import type { Placed } from './modules.js';
import { captures, codeOf } from './sources.js';

const CLASS = /\b(?:class|object|interface|record)\s+(`[^`\n]+`|[\p{L}\p{N}_$]+)/gu;
const TOP_LEVEL = /^(?:@\w+(?:\(.*?\))? +)*((?:\w+ +)*)class +([\p{L}\p{N}_$]+)([^{]*)/gmu;

function qualified(namespace: string | null | undefined, type: string): string {
  return namespace ? `${namespace}.${type}` : type;
}

/** The binary names of the classes that declare its tests: `shop.CartTest`, `shop.CartTest$WhenEmpty`. */
export function classesOf(layout: Layout, file: InventoryFile): { outer: string[]; exact: string[] } {
  const code = codeOf(layout, file.file);
  const declared = new Set(captures(code, CLASS).map((type) => type.replaceAll('`', '')));
  const topLevel = [...code.matchAll(TOP_LEVEL)].map(([, , type = '']) => [type]);
  const unnamed = topLevel.length > 0 ? topLevel : [[nameOf(file.file).replace(/\.\w+$/, '')]];
  const chains = file.tests.flatMap(({ suite }) =>
    declared.has(suite[0] ?? '') ? [suite.filter((type) => declared.has(type))] : unnamed,
  );
  const names = (depth: number): string[] => [
    ...new Set(chains.map((chain) => qualified(file.namespace, chain.slice(0, depth).join('$')))),
  ];
  return { outer: names(1), exact: names(Infinity) };
}

/**
 * What to name so that a file's tests run. An abstract class cannot run, and a class that only inherits tests is in no
 * tier, so it runs with the file that declares them.
 */
export function runnableClasses(
  layout: Layout,
  files: readonly Placed[],
): (placed: Placed, depth: 'outer' | 'exact') => string[] {
  const planned = new Set(files.map(({ file }) => file.file));
  const types = layout.files
    .filter((path) => /\.(?:java|kt)$/.test(path) && (planned.has(path) || /(?:^|\/)src\/\w*[tT]est/.test(path)))
    .flatMap((path) => {
      const code = codeOf(layout, path);
      const namespace = /^package\s+([\w.]+)/m.exec(code)?.[1];
      return [...code.matchAll(TOP_LEVEL)].map(([, modifiers = '', type = '', header = '']) => ({
        path,
        type: qualified(namespace, type),
        isAbstract: modifiers.includes('abstract'),
        bases: header.replace(/\([^()]*\)|<[^<>]*>/g, '').split(/[^\p{L}\p{N}_$]+/u),
      }));
    });
  return ({ file, module, sourceSet }, depth) => {
    const nearby = types.filter(({ path }) => isWithin(pathIn(module.folder, `src/${sourceSet}`), path));
    const heirs = nearby.filter(({ path }) => !planned.has(path) || path === file.file);
    const found = new Set(classesOf(layout, file)[depth]);
    for (const base of found) {
      const simple = base.slice(base.lastIndexOf('.') + 1);
      for (const { type, bases } of heirs) if (bases.includes(simple)) found.add(type);
    }
    for (const { type, isAbstract } of nearby) if (isAbstract) found.delete(type);
    return [...found];
  };
}
