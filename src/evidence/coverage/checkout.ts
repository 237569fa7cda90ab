/** Finds the files of the checkout that one path of a report could mean. */
import { join, posix } from 'node:path';
import { ownFile } from '../../host/stat.js';
import { append } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin, nameOf, pathIn, upwardsFrom } from '../../model/paths.js';
import { packageFilter } from './declared-package.js';
import { KEPT } from './kept.js';
import type { ModuleNames } from './module-names.js';
import type { Spelling } from './record.js';
import { ABSOLUTE, folderBefore, isOtherPeoples, normalised, REPOSITORY, tailsOf } from './reported-paths.js';

/** The files that a path could mean. */
export type Candidates = readonly string[];

const CONTAINER = /^\/(?:usr\/src\/app|home\/node\/app|github\/workspace|[^/]+)\//;
/** A container's working folder, or the doubled name that GitHub Actions checks out into. */
const CHECKOUT = new RegExp(String.raw`${CONTAINER.source}$|/(?:_?work|a)/([^/]+)/\1/$`);
const BUILD_OUTPUT = /^(?:dist|build|out|obj|bin|lib|target|generated)$/;
const PYTHON_PACKAGES = /^.*\/(?:site|dist)-packages\//;
const JVM_FILE = /\.(?:java|kt|scala|groovy)$/;
const WEBPACK = /^(?:.*\/)?webpack:\/(?:_N_E\/)?/;

function indexBy(files: readonly string[], keysOf: (file: string) => string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const file of files) for (const key of keysOf(file)) append(index, key, file);
  return index;
}

function firstFound<T>(options: readonly T[], find: (option: T) => Candidates): Candidates {
  for (const option of options) {
    const found = find(option);
    if (found.length > 0) return found;
  }
  return [];
}

export class Checkout {
  readonly #names: ModuleNames;
  readonly #inPackage: ReturnType<typeof packageFilter>;
  readonly #layout: Layout;
  /** Ends in a slash. */
  readonly #root: string;
  readonly #projects: Set<string>;
  readonly #goModules: Map<string, string[]>;
  readonly #homes = new Map<string, string[]>();
  #byTail?: Map<string, string[]>;
  #folders?: Set<string>;
  #lowerCase?: { checkout: Checkout; spellings: Map<string, string[]> };

  constructor(layout: Layout, names: ModuleNames) {
    this.#names = names;
    this.#inPackage = packageFilter(layout);
    this.#layout = layout;
    this.#root = normalised(`${layout.root}/`);
    this.#projects = new Set(layout.projects.map(({ directory }) => directory));
    const modules = new Map(layout.projects.flatMap((it) => (it.stack === 'go' ? [[it.directory, it.name]] : [])));
    this.#goModules = indexBy([...modules.keys()], (directory) => [modules.get(directory) ?? '']);
  }

  /** `report` is absolute. */
  find(spelling: Spelling, report: string): Candidates {
    const path = normalised(spelling.path);
    const homes = this.homesOf(report);
    if (WEBPACK.test(path)) return this.#bundled(path, spelling, report);
    if (ABSOLUTE.test(path)) return this.#absolute(path, homes);
    const joined = spelling.sourceRoots.map((root) => normalised(`${root || '.'}/${spelling.path}`));
    const found = joined.flatMap((it) => (ABSOLUTE.test(it) ? this.#absolute(it, homes) : this.#below(homes, it)));
    if (found.length > 0) return this.#names.narrow([...new Set(found)], spelling.hints);
    return joined.length > 0 && joined.every(isOtherPeoples) ? [] : this.#relative(path, homes, spelling);
  }

  findInAnyCase(spelling: Spelling, report: string): Candidates {
    if (isOtherPeoples(spelling.path)) return [];
    const { checkout, spellings } = (this.#lowerCase ??= this.#inLowerCase());
    const sourceRoots = spelling.sourceRoots.map((root) => root.toLowerCase());
    const found = checkout.find({ ...spelling, path: spelling.path.toLowerCase(), sourceRoots }, report.toLowerCase());
    return found.flatMap((file) => spellings.get(file) ?? []);
  }

  /** The path from the folder where the tool ran, if the report does not say which folder of the checkout that is. */
  fromWorkingFolder({ path: reported, sourceRoots, groups }: Spelling, report: string): string | undefined {
    if (sourceRoots.length > 1 || groups.length > 0) return undefined;
    let path = normalised(reported);
    if (sourceRoots.length > 0 && !ABSOLUTE.test(path)) path = normalised(`${sourceRoots[0]}/${reported}`);
    if (isOtherPeoples(path) || JVM_FILE.test(path) || path.endsWith('.go')) return undefined;
    if (!ABSOLUTE.test(path)) return path;
    const isKnown = [this.#root, REPOSITORY].some((top) => path.startsWith(top));
    if (isKnown || !CONTAINER.test(path) || this.#below(this.homesOf(report), path.slice(1)).length > 0)
      return undefined;
    return path.replace(CONTAINER, '');
  }

  /** The folders that have this path, of those where the report's tool may have run. */
  foldersWith(path: string, report: string): string[] {
    const homes = this.homesOf(report);
    const inProjects = this.#inProjects(path, homes).map((file) => folderBefore(file, path));
    return [...new Set([...homes.filter((home) => this.#layout.has(pathIn(home, path))), ...inProjects])];
  }

  /** Before `webpack:` may come the folder of the bundle, and after it the name of the package. */
  #bundled(whole: string, spelling: Spelling, report: string): Candidates {
    if (isOtherPeoples(whole)) return [];
    const path = whole.replace(WEBPACK, '');
    const found = this.#layout.projects.flatMap(({ directory, name }) => {
      if (name && path.startsWith(`${name}/`)) return this.#below([directory], path.slice(name.length + 1));
      const isAroundBundle = directory !== '' && `/${whole.slice(0, -path.length)}`.includes(`/${directory}/`);
      return isAroundBundle ? this.#below([directory], path) : [];
    });
    return found.length > 0 ? [...new Set(found)] : this.find({ ...spelling, path }, report);
  }

  #inLowerCase(): { checkout: Checkout; spellings: Map<string, string[]> } {
    const layout = this.#layout;
    const spellings = indexBy(layout.files, (file) => [file.toLowerCase()]);
    const checkout = new Checkout(
      {
        ...layout,
        root: layout.root.toLowerCase(),
        files: [...spellings.keys()],
        projects: layout.projects.map((project) => ({ ...project, directory: project.directory.toLowerCase() })),
        has: (file) => spellings.has(file),
      },
      this.#names,
    );
    return { checkout, spellings };
  }

  /** The folders that a tool may have run in to write this report, the nearest first. */
  homesOf(report: string): string[] {
    let homes = this.#homes.get(report);
    if (!homes) {
      const path = normalised(report).replace(`/${KEPT}/`, '/');
      homes = path.startsWith(this.#root) ? upwardsFrom(folderOf(path.slice(this.#root.length))) : [''];
      this.#homes.set(report, homes);
    }
    return homes;
  }

  #absolute(path: string, homes: string[]): Candidates {
    if (PYTHON_PACKAGES.test(path)) return this.#installedCopy(path);
    if (path.startsWith(this.#root)) {
      const file = path.slice(this.#root.length);
      const { root } = this.#layout;
      return this.#layout.has(file) || ownFile(root, join(root, file)) ? [file] : [];
    }
    if (path.startsWith(REPOSITORY) && this.#layout.has(path.slice(REPOSITORY.length)))
      return [path.slice(REPOSITORY.length)];
    let folderIsHere = false;
    for (const tail of tailsOf(path).filter((it) => !ABSOLUTE.test(it))) {
      const prefix = path.slice(0, -tail.length);
      if (isOtherPeoples(prefix)) break;
      const [file] = this.#below(homes, tail);
      if (file !== undefined) {
        if (CHECKOUT.test(prefix)) return [file];
        // The file was deleted from a folder that is still here, and this one is a namesake further up.
        if (folderIsHere) return [];
        return tail.includes('/') || !this.#isInside(prefix, folderBefore(file, tail)) ? [file] : [];
      }
      folderIsHere ||= tail.includes('/') && homes.some((home) => this.hasFolder(pathIn(home, folderOf(tail))));
    }
    // A report that was moved out of its project, which was built on its own in a container.
    const [container] = CONTAINER.exec(path) ?? [];
    return container && !folderIsHere ? this.#inOtherProjects(path.slice(container.length), homes) : [];
  }

  /** Whether a folder of another machine looks like one inside `home`. A name alone, such as index.js, proves little. */
  #isInside(prefix: string, home: string): boolean {
    const [last = '', outer = last] = prefix.split('/').toReversed().slice(1);
    return BUILD_OUTPUT.test(last) || [last, outer].some((name) => name !== '' && this.hasFolder(pathIn(home, name)));
  }

  #relative(path: string, homes: string[], spelling: Spelling): Candidates {
    if (PYTHON_PACKAGES.test(path)) return this.#installedCopy(path);
    const imported = path.endsWith('.go') ? this.#byImportPath(path, homes) : undefined;
    if (imported) return imported;
    const found = this.#below(homes, path);
    if (found.length > 0 || isOtherPeoples(path)) return found;
    if (JVM_FILE.test(path)) return this.#byPackage(path, homes, spelling);
    // The tool ran above the root.
    const inner = tailsOf(path).find(
      (tail) => this.#root.endsWith(`/${path.slice(0, -tail.length)}`) && this.#layout.has(tail),
    );
    return inner === undefined ? this.#inOtherProjects(path, homes) : [inner];
  }

  #below(folders: string[], path: string): Candidates {
    return firstFound(folders, (folder) => {
      const file = path.startsWith('../') ? posix.join(folder, path) : pathIn(folder, path);
      return this.#layout.has(file) ? [file] : [];
    });
  }

  /** Undefined when the path is in no module of the checkout. */
  #byImportPath(path: string, homes: string[]): Candidates | undefined {
    const module = upwardsFrom(folderOf(path)).find((name) => name !== '' && this.#goModules.has(name));
    if (module === undefined) return undefined;
    const files = (this.#goModules.get(module) ?? []).map((folder) => pathIn(folder, path.slice(module.length + 1)));
    return this.#nearest(
      files.filter((file) => this.#layout.has(file)),
      homes,
    );
  }

  #byPackage(path: string, homes: string[], { groups, hints }: Spelling): Candidates {
    const modules = firstFound(groups.toReversed(), (group) => this.#names.projectsNamed(group, path));
    const files = this.#inPackage(path, this.#endingIn(nameOf(path))).filter(
      (file) => modules.length === 0 || modules.some((module) => isWithin(module, file)),
    );
    // With groups, the title and the place of the report are those of the module that gathers the others.
    const named = this.#names.narrow(files, groups.length > 0 ? groups : hints);
    const nearest = groups.length > 0 ? named : this.#nearest(named, homes);
    const sources = nearest.filter((file) => this.#layout.roleOf(file) === 'source');
    return sources.length > 0 ? sources : nearest;
  }

  /** tox and nox measure the project's own package where they installed it. */
  #installedCopy(path: string): Candidates {
    const inPackage = path.replace(PYTHON_PACKAGES, '');
    if (!inPackage.includes('/')) return [];
    return this.#endingIn(inPackage).filter((file) => this.#isSourceRoot(folderBefore(file, inPackage)));
  }

  /** A file that is missing from a folder that the report's own project has was deleted, and is not another project's. */
  #inOtherProjects(path: string, homes: string[]): Candidates {
    const folder = folderOf(path);
    if (folder !== '' && homes.some((home) => this.hasFolder(pathIn(home, folder)))) return [];
    return this.#inProjects(path, homes);
  }

  #inProjects(path: string, homes: string[]): Candidates {
    const home = homes.find((it) => this.#projects.has(it)) ?? '';
    return this.#endingIn(path).filter((file) => isWithin(home, file) && this.#isSourceRoot(folderBefore(file, path)));
  }

  #isSourceRoot(folder: string): boolean {
    const project = /^(?:src|lib)$/.test(nameOf(folder)) ? folderOf(folder) : folder;
    return project === '' || this.#projects.has(project);
  }

  #nearest(files: Candidates, homes: string[]): Candidates {
    return firstFound(homes, (home) => files.filter((file) => isWithin(home, file)));
  }

  #endingIn(tail: string): Candidates {
    return (this.#byTail ??= indexBy(this.#layout.files, tailsOf)).get(tail) ?? [];
  }

  hasFolder(folder: string): boolean {
    this.#folders ??= new Set([...new Set(this.#layout.files.map(folderOf))].flatMap(upwardsFrom));
    return this.#folders.has(folder);
  }
}
