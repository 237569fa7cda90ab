import { pathsBelow } from './layout.js';
import { type Family, familyOf, isCode } from './file-names.js';
import { folderOf, nameOf, pathIn } from './paths.js';

/** A sorted list of files, looked up by folder. */
export class FileTree {
  readonly files: readonly string[];
  readonly #paths: Set<string>;
  readonly #byFolder = new Map<string, string[]>();
  readonly #names = new Map<string, string[]>();

  constructor(files: readonly string[]) {
    this.files = files;
    this.#paths = new Set(files);
    let prefix = '\0';
    let entries: string[] = [];
    files.forEach((path) => {
      // Most files are in the folder of the one before.
      if (!path.startsWith(prefix) || path.includes('/', prefix.length)) {
        prefix = pathIn(folderOf(path), '');
        entries = this.#entriesOf(prefix.slice(0, -1));
      }
      entries.push(path);
    });
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  hasFolder(folder: string): boolean {
    return this.#byFolder.has(folder);
  }

  /** Every folder with a file in or below it, parents first. */
  folders(): string[] {
    return [...this.#byFolder.keys()];
  }

  filesIn(folder: string): readonly string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  namedIn(folder: string, name: RegExp): string[] {
    const files = this.filesIn(folder);
    let names = this.#names.get(folder);
    if (!names) this.#names.set(folder, (names = files.map(nameOf)));
    return files.filter((_, index) => name.test(names[index]!));
  }

  filesBelow(folder: string): readonly string[] {
    return pathsBelow(this.files, folder);
  }

  codeBelow(folder: string, family: Family): string[] {
    return this.filesBelow(folder).filter((path) => familyOf(path) === family && isCode(path));
  }

  #entriesOf(folder: string): string[] {
    let entries = this.#byFolder.get(folder);
    if (!entries) {
      if (folder !== '') this.#entriesOf(folderOf(folder));
      this.#byFolder.set(folder, (entries = []));
    }
    return entries;
  }
}
