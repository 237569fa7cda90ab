/** Finds the project file behind an import, with nothing installed and nothing built. */
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { derivedQuery } from '../contract/derived.js';
import { type Kept, remembered } from '../contract/memo.js';
import type { CodeFile, Repository } from '../contract/names.js';
import { FRAMEWORKS } from './frameworks.js';
import { mayMapModules } from './tsconfigs.js';

const CONFIG_NAME = /(?:^|\/)[jt]sconfig(?:\.[\w-]+)?\.json$/;
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|es|esm|cjs)\/(?:(?:es|esm|cjs|modern|legacy|types|src)\/)?/;
/** Aliases that bundlers' own configs, which are code, commonly give to a project's sources. */
const SOURCE_ALIAS = /^(?:[@~]\/|(?=(?:src|tests?)\/))/;

function strings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(strings) : [];
}

/** What a manifest offers for a subpath, which is `.` or starts with `./`. */
function entryPoints(manifestText: string | undefined, subpath: string): string[] {
  let manifest: Record<string, unknown>;
  try {
    manifest = { ...JSON.parse(manifestText ?? '{}') };
  } catch {
    return [];
  }
  const subpaths = Object.entries(manifest.exports ?? {}).filter(([key]) => key.startsWith('.'));
  const offered = subpaths.flatMap(([key, value]) => {
    const [before = '', after] = key.split('*');
    if (after === undefined) return key === subpath ? strings(value) : [];
    if (!subpath.startsWith(before) || !subpath.endsWith(after)) return [];
    return strings(value).map((path) =>
      path.replaceAll('*', subpath.slice(before.length, subpath.length - after.length)),
    );
  });
  if (subpath !== '.') return offered;
  return [
    ...offered,
    ...strings([subpaths.length > 0 || manifest.exports, manifest.source, manifest.module, manifest.main]),
  ];
}

const configsIn = derivedQuery('tsconfigs', ({ layout }, _, folder) =>
  layout.filesIn(folder).filter((path) => CONFIG_NAME.test(path)),
);

class ModuleFinder {
  readonly #repository: Repository;
  readonly #mapping = new Map<string, Kept<boolean>>();
  readonly #members = new Map<string, Kept<string | undefined>>();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  #mayMap(config: string): boolean {
    return remembered(this.#mapping, config, () => mayMapModules(config, this.#repository));
  }

  find(module: string, directory: string): string | undefined {
    // Any script of the folder has the same project.
    const from = posix.join(directory, 'index.js');
    if (module.startsWith('.'))
      return this.#file(directory, module) ?? this.#source(posix.join(directory, module), from);
    if (isBuiltin(module) || FRAMEWORKS.some(({ imports }) => imports?.test(module))) return undefined;
    return this.#byConfig(directory, module) ?? this.#inWorkspace(module) ?? this.#byAlias(module, from);
  }

  #file(directory: string, specifier: string, config = ''): string | undefined {
    const path = this.#repository.resolveModule(directory, specifier, config);
    return path !== undefined && this.#repository.layout.has(path) ? path : undefined;
  }

  #first(directory: string, paths: string[]): string | undefined {
    for (const path of paths) {
      const file = this.#file(directory, `./${path}`);
      if (file) return file;
    }
    return undefined;
  }

  /** The source of a path into the project's own build output. */
  #source(path: string, from: string): string | undefined {
    const directory = this.#repository.layout.projectOf(from)?.directory ?? '';
    return this.#first(directory, [posix.relative(`/${directory}`, `/${path}`).replace(BUILD_FOLDER, 'src/') || 'src']);
  }

  /** Tries each config above the file, since tests are often outside the `include` of the one that has the paths. */
  #byConfig(directory: string, module: string): string | undefined {
    const plain = this.#file(directory, module);
    for (let folder = directory; ; folder = posix.dirname(folder)) {
      for (const config of configsIn(this.#repository, 'javascript', folder === '.' ? '' : folder)) {
        const file = this.#mayMap(config) ? this.#file(directory, module, config) : plain;
        if (file) return file;
      }
      if (folder === '.') return plain;
    }
  }

  #inWorkspace(module: string): string | undefined {
    return remembered(this.#members, module, () => this.#searchWorkspace(module));
  }

  #searchWorkspace(module: string): string | undefined {
    const project = this.#repository.layout.projects.find(
      ({ name, stack }) =>
        name && (module[name.length] ?? '/') === '/' && module.startsWith(name) && stack.startsWith('node'),
    );
    if (!project?.name) return undefined;
    const subpath = `.${module.slice(project.name.length)}`;
    const entries = entryPoints(this.#repository.text(posix.join(project.directory, 'package.json')), subpath).filter(
      (path) => !/\.d\.[cm]?ts$/.test(path),
    );
    const sources = [...entries, subpath].map((path) => path.replace(BUILD_FOLDER, 'src/').replace(/\.[cm]?js$/, ''));
    const built = sources.filter((path) => path.startsWith('src/'));
    return this.#first(project.directory, [...built, `src/${subpath}`, ...entries, subpath]);
  }

  #byAlias(module: string, from: string): string | undefined {
    if (!SOURCE_ALIAS.test(module)) return undefined;
    const path = module.replace(SOURCE_ALIAS, '');
    return this.#first(this.#repository.layout.projectOf(from)?.directory ?? '', [`src/${path}`, path, `app/${path}`]);
  }
}

const finders = new WeakMap<Repository, ModuleFinder>();

const filesOfModule = derivedQuery('module', (repository, _, directory, module) => {
  let finder = finders.get(repository);
  if (!finder) finders.set(repository, (finder = new ModuleFinder(repository)));
  const file = finder.find(module, directory);
  return file ? [file] : [];
});

export function moduleFiles(
  module: string,
  _name: string | undefined,
  from: CodeFile,
  repository: Repository,
): string[] {
  return filesOfModule(repository, 'javascript', posix.dirname(from.path), module);
}
