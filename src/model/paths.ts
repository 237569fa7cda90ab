/** The folder of a relative path; `''` is the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** Git ignores the files of these names, and tests read them all the same. */
export const ENVIRONMENT_FILE = /^\.env(?:\.|$)/;

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function pathIn(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** A folder and those above it, the root last. */
export function upwardsFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...upwardsFrom(folderOf(folder))];
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** A path as a command in `directory` writes it, made relative to the root, which is `''`. */
export function pathFrom(directory: string, path: string): string {
  const rooted = /^\$\{*(?:github\.workspace|GITHUB_WORKSPACE|CI_PROJECT_DIR)\}*(.*)/.exec(path);
  const parts: string[] = [];
  for (const part of (rooted ? (rooted[1] ?? '') : `${directory}/${path}`).split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}
