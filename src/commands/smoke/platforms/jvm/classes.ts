import type { Layout } from '../../../../model/layout.js';
import { isWithin, pathIn } from '../../../../model/paths.js';
import { classesIn, classesOf, isTestCode, withHeirs } from '../../../../toolchains/jvm/classes.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';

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
    .filter((path) => planned.has(path) || isTestCode(layout, path))
    .flatMap((path) => classesIn(layout, path).filter(({ chain }) => chain.length === 1));
  return ({ file, module, sourceSet }, depth) => {
    const own = classesOf(layout, file)[depth];
    const nearby = types.filter((type) => isWithin(pathIn(module.folder, `src/${sourceSet}`), type.file));
    const family = withHeirs(
      nearby.filter((type) => type.file === file.file && own.includes(type.type)),
      nearby.filter((type) => type.file === file.file || !planned.has(type.file)),
    );
    const found = new Set([...own, ...family.map(({ type }) => type)]);
    for (const { type, isAbstract } of family) if (isAbstract) found.delete(type);
    return [...found];
  };
}
