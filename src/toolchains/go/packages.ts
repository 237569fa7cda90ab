/** The packages that `./...` builds. */
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { folderOf, nameOf, upwardsFrom } from '../../model/paths.js';
import { textOf } from '../read.js';
import { pathBelow } from '../selection.js';
import { declaredIn } from './declared.js';

export const NOT_BUILT = /(?:^|\/)(?:[._]|(?:testdata|vendor)\/)/;
const CONDITIONAL = /^\/\/(?:go:| *\+)build |^import "C"/m;

export function targetOf(module: string, folder: string): string {
  return folder === module ? '.' : `./${pathBelow(module, folder)}`;
}

/** Targets for the module's packages without tests. No selection names them, yet they fail the suite if they do not build. */
export function untestedTargets(layout: Layout, module: string): string[] {
  const files = layout.files.filter(
    (file) =>
      file.endsWith('.go') &&
      layout.projectOf(file)?.directory === module &&
      !NOT_BUILT.test(file.slice(module.length)),
  );
  const hasTests = (file: string): boolean =>
    file.endsWith('_test.go') && declaredIn(layout, file).functions.length > 0;
  const isAlwaysBuilt = (file: string): boolean =>
    !nameOf(file).includes('_') && !CONDITIONAL.test(textOf(layout, file));
  const packages = [...groupBy(files, folderOf)];
  const tested = new Set(packages.filter(([, own]) => own.some(hasTests)).map(([folder]) => folder));
  const aboveTests = new Set([...tested].flatMap((folder) => upwardsFrom(folder)));
  return packages.flatMap(([folder, own]) => {
    // A pattern passes over a package that is not for this system, where its name would be an error.
    if (!aboveTests.has(folder)) return `${targetOf(module, folder)}/...`;
    return !tested.has(folder) && own.some(isAlwaysBuilt) ? targetOf(module, folder) : [];
  });
}
