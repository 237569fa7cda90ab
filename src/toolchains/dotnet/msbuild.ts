/** What a project's build files say. Conditions are not evaluated, and the last value of a property holds. */
import type { Layout } from '../../model/layout.js';
import { folderOf, pathFrom, pathIn, upwardsFrom } from '../../model/paths.js';
import { withoutComments } from '../manifests.js';
import { textOf } from '../read.js';

const IMPORT = /<Import\s[^>]*?Project="([^"]*)"[^>]*>/g;

export function nearest(layout: Layout, folder: string, name: string): string | undefined {
  return upwardsFrom(folder)
    .map((each) => pathIn(each, name))
    .find((path) => layout.has(path));
}

function pathAt(folder: string, written: string): string {
  return pathFrom(folder, written.replace(/^\$\(MSBuildThisFileDirectory\)/i, '').replaceAll('\\', '/'));
}

/** With the files that it imports by a plain path, or as the next of its name above. */
function expanded(layout: Layout, file: string | undefined, seen: Set<string>): string {
  if (file === undefined || seen.has(file)) return '';
  seen.add(file);
  const folder = folderOf(file);
  return withoutComments(textOf(layout, file)).replace(IMPORT, (element, written: string) => {
    const above = /FileAbove\(.*?([\w.]+\.(?:props|targets))/.exec(written)?.[1];
    return element + expanded(layout, above ? nearest(layout, folderOf(folder), above) : pathAt(folder, written), seen);
  });
}

/** In the order in which MSBuild reads them. */
export function buildTextOf(layout: Layout, project: string): string {
  const [props, targets] = ['props', 'targets'].map((kind) =>
    nearest(layout, folderOf(project), `Directory.Build.${kind}`),
  );
  const seen = new Set<string>();
  return [props, project, targets].map((file) => expanded(layout, file, seen)).join('\n');
}

/** The globs of the files that it compiles besides those in its folder. */
export function linkedFiles(layout: Layout, project: string): string[] {
  const items = [...withoutComments(textOf(layout, project)).matchAll(/<Compile\s[^>]*?Include="([^"]*)"/g)];
  return items
    .flatMap(([, paths = '']) => paths.split(';'))
    .map((path) => pathAt(folderOf(project), path.trim()))
    .filter(Boolean);
}

/** In lower case. */
export function propertyIn(text: string, name: string): string | undefined {
  const values = [...text.matchAll(new RegExp(String.raw`<${name}(?:\s[^>]*)?>([^<]*)</`, 'gi'))];
  return values.at(-1)?.[1]!.trim().toLowerCase();
}

/** `name` is a pattern for the whole name. */
export function hasPackage(text: string, name: string): boolean {
  return new RegExp(String.raw`<PackageReference\s[^>]*?Include\s*=\s*["'](?:${name})["']`, 'i').test(text);
}
