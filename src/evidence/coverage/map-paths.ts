/** Maps the paths in a report onto the checkout. A path that could mean two files, or another project's, maps to none. */
import { posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import { folderOf, pathIn } from '../../model/paths.js';
import { type Candidates, Checkout } from './checkout.js';
import { ModuleNames, namesInPath } from './module-names.js';
import type { Spelling } from './record.js';
import { normalised } from './reported-paths.js';

export interface Place {
  /** Relative to the root when it is `mapped`; else as the report spells it. */
  file: string;
  mapped: boolean;
  /** Places of one key are one file. */
  key: string;
}

const ON_WINDOWS = /\\|^(?:file:\/*)?[a-z]:\//i;

export class PathMapper {
  readonly #layout: Layout;
  readonly #names: ModuleNames;
  readonly #checkout: Checkout;

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#names = new ModuleNames(layout);
    this.#checkout = new Checkout(layout, this.#names);
  }

  /** Takes all the files of a report at once, because together they tell where its tool ran. `report` is absolute. */
  map(report: string, spellings: readonly Spelling[]): Place[] {
    const checkout = this.#checkout;
    const paths = spellings.map((spelling) => checkout.fromWorkingFolder(spelling, report));
    const holders = new Map(paths.flatMap((it) => (it === undefined ? [] : [[it, checkout.foldersWith(it, report)]])));
    const ownNames = namesInPath(posix.relative(normalised(this.#layout.root), normalised(report)));
    const folders = this.#workingFolders(report, holders, ownNames);
    const [home] = folders?.length === 1 ? folders : checkout.homesOf(report).filter((it) => this.#isProject(it));
    return spellings.map((spelling, index) => {
      const path = paths[index];
      const holding = path === undefined ? [] : holders.get(path)!;
      // A report with several sources is of them all, wherever it lies.
      const hints = spelling.sourceRoots.length > 1 ? spelling.hints : [...ownNames, ...spelling.hints];
      const found =
        folders && holding.length > 0
          ? holding.filter((folder) => folders.includes(folder)).map((folder) => pathIn(folder, path!))
          : this.#find({ ...spelling, hints }, report);
      if (found.length === 1) return { file: found[0]!, mapped: true, key: found[0]! };
      const file = posix.join(...spelling.groups, spelling.path.replaceAll('\\', '/'));
      // The same path in another report may be another module's file.
      if (spelling.groups.length === 0 && new Set(found.map((it) => this.#names.moduleOf(it))).size > 1)
        return { file, mapped: false, key: `${file}\0${report}` };
      // So may a missing file in a folder of the report's own project.
      const isOwn = home && file === path && checkout.hasFolder(`${home}/${file.split('/')[0]}`);
      return { file, mapped: false, key: isOwn ? pathIn(home, file) : file };
    });
  }

  #find(spelling: Spelling, report: string): Candidates {
    // macOS may write a letter and its accent apart, where git has them as one.
    for (const path of new Set([spelling.path, spelling.path.normalize('NFC'), spelling.path.normalize('NFD')])) {
      const found = this.#checkout.find({ ...spelling, path }, report);
      if (found.length > 0) return found;
    }
    const isOfWindows = [spelling.path, ...spelling.sourceRoots].some((path) => ON_WINDOWS.test(path));
    return isOfWindows ? this.#checkout.findInAnyCase(spelling, report) : [];
  }

  /**
   * The folders that the paths may start from: those that have the most of them. `holders` has each path's folders.
   * Undefined for a report of the root, in which each path stands for itself.
   */
  #workingFolders(report: string, holders: Map<string, string[]>, ownNames: string[]): string[] | undefined {
    const counts = new Map<string, number>();
    for (const folders of holders.values()) for (const it of folders) counts.set(it, (counts.get(it) ?? 0) + 1);
    const most = Math.max(0, ...counts.values());
    const best = [...counts.keys()].filter((folder) => counts.get(folder) === most);
    const home = this.#checkout.homesOf(report).find((folder) => best.includes(folder));
    if (home) return [home];
    // A report in a usual place was not gathered from elsewhere, though its files may have gone since.
    const isAtRoot = (path: string): boolean => path.includes('/') && this.#checkout.hasFolder(folderOf(path));
    if (ownNames.length === 0 && [...holders.keys()].some(isAtRoot)) return undefined;
    const [sample = ''] = holders.keys();
    const samples = best.map((folder) => pathIn(folder, sample));
    const named = this.#names.narrow(samples, ownNames);
    if (named.length === 1 && best.length > 1) return [best[samples.indexOf(named[0]!)]!];
    if (home !== undefined) return undefined;
    // Where no folder has them all, several reports were joined into one.
    const known = [...holders.values()].filter((folders) => folders.length > 0);
    return most === known.length ? best : [...counts.keys()];
  }

  #isProject(folder: string): boolean {
    return this.#layout.projects.some(({ directory }) => directory === folder);
  }
}
