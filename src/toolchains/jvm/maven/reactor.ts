/** Which POMs take in which. */
import type { Layout } from '../../../model/layout.js';
import { memoised } from '../../../model/memo.js';
import { pathIn } from '../../../model/paths.js';
import { textOf } from '../../read.js';
import { parsePom, type Pom } from './pom.js';

export const pomOf = memoised((layout: Layout, folder: string): Pom =>
  parsePom(folder, textOf(layout, pathIn(folder, 'pom.xml'))),
);

/** A folder's POM, and that of every module that its build can take in. */
export function reactorOf(layout: Layout, folder: string): Pom[] {
  const poms = new Set([pomOf(layout, folder)]);
  for (const { modules } of poms) for (const module of modules) poms.add(pomOf(layout, module));
  return [...poms];
}

/** A module's folder, and then each folder whose build takes it in. The largest build comes last. */
export function aggregatorsOf(layout: Layout, folder: string): string[] {
  const own = pomOf(layout, folder);
  const reactors = [...new Set([folder, ...layout.projects.map(({ directory }) => directory)])]
    .map((directory) => reactorOf(layout, directory))
    .filter((poms) => poms.includes(own));
  return reactors.toSorted((a, b) => a.length - b.length).map(([start]) => start!.folder);
}
