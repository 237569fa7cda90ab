/** Maps the paths in a report onto the checkout. A path that could mean two files, or another project's, maps to none. */
import { join, posix } from 'node:path';
import { ownFile } from '../host/stat.js';
import { append } from '../model/group.js';
import type { Layout } from '../model/layout.js';
import { isInstalled } from '../project/installed.js';
import { folderOf, isWithin, nameOf, pathIn, upwardsFrom } from '../project/paths.js';
import { folderBefore, normalised, tailsOf } from './reported-paths.js';

interface Context {
  /** Absolute. */
  report: string;
  /** The folders that the report says its paths start from. */
  sourceRoots: string[];
}

/** The files that a path could mean. */
type Candidates = readonly string[];

const ABSOLUTE = /^(?:\/|[a-z]:\/)/i;
const ON_WINDOWS = /\\|^(?:file:\/*)?[a-z]:\//i;
const CONTAINER = /^\/(?:usr\/src\/app|home\/node\/app|github\/workspace|[^/]+)\//;
/** A container's working folder, or the doubled name that GitHub Actions checks out into. */
const CHECKOUT = new RegExp(String.raw`${CONTAINER.source}$|/(?:_?work|a)/([^/]+)/\1/$`);
const BUILD_OUTPUT = /^(?:dist|build|out|obj|bin|lib|target|generated)$/;
const PYTHON_PACKAGES = /^.*\/(?:site|dist)-packages\//;
const JVM_FILE = /\.(?:java|kt|scala|groovy)$/;
const JVM_SOURCE_ROOT = /^(?:.*\/)?src\/[^/]+\/(?:java|kotlin)\//;

/** Gives the path relative to the root, or undefined. */
export function pathMapper(layout: Layout): (reported: string, context: Context) => string | undefined {
  const checkout = new Checkout(layout);
  return (reported, context) => {
    let found = checkout.find(reported, context);
    if (found.length === 0 && [reported, ...context.sourceRoots].some((path) => ON_WINDOWS.test(path))) {
      found = checkout.findInAnyCase(reported, context);
    }
    return found.length === 1 ? found[0] : undefined;
  };
}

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

class Checkout {
  readonly #layout: Layout;
  /** Ends in a slash. */
  readonly #root: string;
  readonly #projects: Set<string>;
  readonly #goModules: Map<string, string[]>;
  readonly #homes = new Map<string, string[]>();
  #byTail?: Map<string, string[]>;
  #folders?: Set<string>;
  #lowerCase?: { checkout: Checkout; spellings: Map<string, string[]> };

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#root = normalised(`${layout.root}/`);
    this.#projects = new Set(layout.projects.map(({ directory }) => directory));
    const modules = new Map(layout.projects.flatMap((it) => (it.stack === 'go' ? [[it.directory, it.name]] : [])));
    this.#goModules = indexBy([...modules.keys()], (directory) => [modules.get(directory) ?? '']);
  }

  find(reported: string, { report, sourceRoots }: Context): Candidates {
    const path = normalised(reported);
    const homes = this.#homesOf(report);
    if (ABSOLUTE.test(path)) return this.#absolute(path, homes);
    const joined = sourceRoots.map((root) => normalised(`${root || '.'}/${path}`));
    const found = joined.flatMap((it) => (ABSOLUTE.test(it) ? this.#absolute(it, homes) : this.#below(homes, it)));
    if (found.length > 0) return [...new Set(found)];
    return joined.length > 0 && joined.every(isInstalled) ? [] : this.#relative(path, homes);
  }

  findInAnyCase(reported: string, { report, sourceRoots }: Context): Candidates {
    if (isInstalled(reported)) return [];
    const { checkout, spellings } = (this.#lowerCase ??= this.#inLowerCase());
    const context = { report: report.toLowerCase(), sourceRoots: sourceRoots.map((root) => root.toLowerCase()) };
    return checkout.find(reported.toLowerCase(), context).flatMap((file) => spellings.get(file) ?? []);
  }

  #inLowerCase(): { checkout: Checkout; spellings: Map<string, string[]> } {
    const layout = this.#layout;
    const spellings = indexBy(layout.files, (file) => [file.toLowerCase()]);
    const checkout = new Checkout({
      ...layout,
      root: layout.root.toLowerCase(),
      files: [...spellings.keys()],
      projects: layout.projects.map((project) => ({ ...project, directory: project.directory.toLowerCase() })),
      has: (file) => spellings.has(file),
    });
    return { checkout, spellings };
  }

  /** The folders that a tool may have run in to write this report, the nearest first. */
  #homesOf(report: string): string[] {
    let homes = this.#homes.get(report);
    if (!homes) {
      const path = normalised(report);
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
    let folderIsHere = false;
    for (const tail of tailsOf(path).filter((it) => !ABSOLUTE.test(it))) {
      const prefix = path.slice(0, -tail.length);
      if (isInstalled(prefix)) break;
      const [file] = this.#below(homes, tail);
      if (file !== undefined) {
        if (CHECKOUT.test(prefix)) return [file];
        // The file was deleted from a folder that is still here, and this one is a namesake further up.
        if (folderIsHere) return [];
        return tail.includes('/') || !this.#isInside(prefix, folderBefore(file, tail)) ? [file] : [];
      }
      folderIsHere ||= tail.includes('/') && homes.some((home) => this.#hasFolder(pathIn(home, folderOf(tail))));
    }
    // A report that was moved out of its project, which was built on its own in a container.
    const [container] = CONTAINER.exec(path) ?? [];
    return container && !folderIsHere ? this.#inOtherProjects(path.slice(container.length), homes) : [];
  }

  /** Whether a folder of another machine looks like one inside `home`. A name alone, such as index.js, proves little. */
  #isInside(prefix: string, home: string): boolean {
    const [last = '', outer = last] = prefix.split('/').toReversed().slice(1);
    return BUILD_OUTPUT.test(last) || [last, outer].some((name) => name !== '' && this.#hasFolder(pathIn(home, name)));
  }

  #relative(path: string, homes: string[]): Candidates {
    if (PYTHON_PACKAGES.test(path)) return this.#installedCopy(path);
    const imported = path.endsWith('.go') ? this.#byImportPath(path, homes) : undefined;
    if (imported) return imported;
    const found = this.#below(homes, path);
    if (found.length > 0 || isInstalled(path)) return found;
    if (JVM_FILE.test(path)) return this.#byPackage(path, homes);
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

  #byPackage(path: string, homes: string[]): Candidates {
    let files = this.#endingIn(path);
    if (!path.includes('/'))
      files = files.filter((file) => file.replace(JVM_SOURCE_ROOT, '') === path || folderOf(file) === 'src');
    // Kotlin lets folders leave out the package that all files share.
    if (files.length === 0 && path.endsWith('.kt')) {
      files = firstFound(tailsOf(path), (tail) =>
        this.#endingIn(tail).filter((file) => file.replace(JVM_SOURCE_ROOT, '') === tail),
      );
    }
    const nearest = this.#nearest(files, homes);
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
    if (folder !== '' && homes.some((home) => this.#hasFolder(pathIn(home, folder)))) return [];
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

  #hasFolder(folder: string): boolean {
    this.#folders ??= new Set([...new Set(this.#layout.files.map(folderOf))].flatMap(upwardsFrom));
    return this.#folders.has(folder);
  }
}
