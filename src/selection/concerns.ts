/** Which suites a file may matter to, where reach cannot tell. */
import escapeRegExp from 'escape-string-regexp';
import { bytesOf } from '../evidence/record/snapshot.js';
import { type Layout, pathsBelow } from '../model/layout.js';
import { folderOf, isWithin, nameOf, upwardsFrom } from '../model/paths.js';

/** Above a project, these can give it another under an alias. */
const SHARED_SETTINGS = /(?:[jt]sconfig[^/]*\.json|\.config\.\w+|conftest\.py|\.props|\.targets)$/;

/** The folders of the projects that this folder's files name, and of those that theirs name. */
function neededBy(layout: Layout, directory: string): Set<string> {
  const names = layout.projects.map(({ directory: folder, name, moduleNames }) => {
    const words = [name, nameOf(folder), ...moduleNames.map((one) => one.name)].filter((word) => word) as string[];
    const spellings = words.flatMap((word) => [word, word.replaceAll('-', '_')]).map(escapeRegExp);
    return { folder, pattern: new RegExp(`(?<![a-z\\d])(?:${spellings.join('|')})(?![a-z\\d])`, 'i') };
  });
  const needed = new Set([directory]);
  for (const folder of needed) {
    const above = upwardsFrom(folder).flatMap((one) => layout.filesIn(one));
    for (const path of [...pathsBelow(layout.files, folder), ...above.filter((one) => SHARED_SETTINGS.test(one))]) {
      const open = names.filter((one) => !needed.has(one.folder) && !isWithin(one.folder, folder));
      if (open.length === 0) break;
      const text = bytesOf(layout.root, path)?.toString('latin1') ?? '';
      for (const one of open) if (one.pattern.test(text)) needed.add(one.folder);
    }
  }
  return needed;
}

/** Only a file of another project, beside the suite's folder and named by nothing that it needs, does not. */
export function concernsIn(layout: Layout): (directory: string, path: string) => boolean {
  const folders = new Set(layout.projects.map(({ directory }) => directory));
  const known = new Map<string, string[]>();
  return (directory, path) => {
    const owner = upwardsFrom(folderOf(path)).find((folder) => folders.has(folder));
    if (owner === undefined || isWithin(directory, path) || isWithin(owner, directory)) return true;
    if (!known.has(directory)) known.set(directory, [...neededBy(layout, directory)]);
    return known.get(directory)!.some((folder) => isWithin(folder, path) || isWithin(owner, folder));
  };
}
