import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import { pathIn } from '../../../../model/paths.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import { classesIn, classesOf, type DeclaredClass, isTestCode, withHeirs } from '../../../../toolchains/jvm/classes.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';
import { textOf } from '../../../../toolchains/read.js';

type ClassFinder = (placed: Placed, depth: 'outer' | 'exact') => string[];

const SOURCE_SET = /^(?:.*?\/)??src\/[^/]+(?=\/)/;
const OTHER_LANGUAGE = /(?:^|\/)src\/\w*[tT]est\w*\/(?:groovy|scala)\/.*\.(?:groovy|scala)$/;

function topClassesIn(layout: Layout, path: string): DeclaredClass[] {
  return classesIn(layout, path).filter(({ chain }) => chain.length === 1);
}

/**
 * What to name so that a file's tests run. An abstract class cannot run, and a class that only inherits tests is in no
 * tier, so it runs with the file that declares them.
 */
export function runnableClasses(layout: Layout, files: readonly Placed[]): ClassFinder {
  const planned = new Set(files.map(({ file }) => file.file));
  const others = groupBy(
    layout.files
      .filter((path) => !planned.has(path) && isTestCode(layout, path))
      .flatMap((path) => topClassesIn(layout, path)),
    ({ file }) => SOURCE_SET.exec(file)?.[0] ?? '',
  );
  const found = new Map<string, string[]>();
  const find: ClassFinder = ({ file, module, sourceSet }, depth) => {
    const own = classesOf(layout, file)[depth];
    const declared = topClassesIn(layout, file.file);
    const nearby = planned.has(file.file) ? others.get(pathIn(module.folder, `src/${sourceSet}`)) : [];
    const family = withHeirs(
      declared.filter(({ type }) => own.includes(type)),
      [...declared, ...(nearby ?? [])],
    );
    const types = new Set([...own, ...family.map(({ type }) => type)]);
    for (const { type, isAbstract } of family) if (isAbstract) types.delete(type);
    return [...types];
  };
  return (placed, depth) => {
    const key = `${depth} ${placed.file.file}`;
    if (!found.has(key)) found.set(key, find(placed, depth));
    return found.get(key)!;
  };
}

/**
 * Test classes that are in no plan, as release-tier files: those that inherit all their tests from another source set,
 * module or library, and those in Groovy or Scala.
 */
export function unplannedTests(
  layout: Layout,
  planned: readonly Placed<PlannedFile>[],
  find: ClassFinder,
): PlannedFile[] {
  const [sample] = planned;
  if (!sample) return [];
  const known = new Set(planned.map(({ file }) => file.file));
  const named = new Set(
    planned.flatMap((entry) => find(entry, 'outer').map((type) => `${SOURCE_SET.exec(entry.file.file)?.[0]} ${type}`)),
  );
  return layout.files.flatMap((file) => {
    const isOther = OTHER_LANGUAGE.test(file);
    const isHeir = isTestCode(layout, file) && /(?:Tests?|Spec|IT)\.\w+$/.test(file);
    if (known.has(file) || layout.roleOf(file) === 'excluded' || !(isOther || isHeir)) return [];
    // One with tests of its own was left out of the plan on purpose.
    if (!isOther && /@Test\b|\bopen class\b/.test(textOf(layout, file))) return [];
    const tests = topClassesIn(layout, file)
      .filter(
        ({ type, isAbstract, bases }) =>
          !isAbstract && (isOther || bases.length > 0) && /(?:Tests?|Spec|Specification|Suite|IT)$/.test(type),
      )
      .filter(({ type }) => !named.has(`${SOURCE_SET.exec(file)?.[0]} ${type}`))
      .map(({ chain }) => ({ name: '', suite: chain, line: 1, framework: '', status: 'active' as const }));
    return tests.length > 0 ? [{ ...sample.file, file, tests, framework: '', tier: 'T2' as const }] : [];
  });
}
