import { posix } from 'node:path';
import { append } from '../../../model/group.js';
import { derivedQuery } from '../contract/derived.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Naming, Repository } from '../contract/names.js';

const DECLARES = /^(?:func\s+(?:\([^)]*\)\s*)?|(?:type|var|const)\s+)([\p{L}\d_]+)/gmu;
/** The package clause, a function with its receiver, or a list of names as in `var a, b` and `var ( … )`. */
const TOP_LEVEL =
  /^(?:package\s+([\p{L}\d_]+)|func\s+(?:(\([^)]*\))\s*)?([\p{L}\d_]+)|((?:type|var|const)\s*(?:\(\s*$[^]*?^\)|.*)))/gmu;
const LEADING_NAMES = /^(?:type|var|const)?[ \t]+([\p{L}\d_]+(?:, *[\p{L}\d_]+)*)/gmu;
const WORDS = /[\p{L}\d_]+/gu;

interface Outline {
  path: string;
  packageName: string | undefined;
  names: Set<string>;
  /** For each method, the words of its receivers. */
  methods: Map<string, string[]>;
}

interface Folder {
  files: Outline[];
  /** By each name and method that they declare. */
  homes: Map<string, Outline[]>;
}

const folders = memoByOwner<Folder>();
const directories = memoByOwner<string | undefined>();

export function isTestFile(path: string): boolean {
  return path.endsWith('_test.go');
}

function outlineOf(path: string, repository: Repository): Outline {
  const outline: Outline = { path, packageName: undefined, names: new Set(), methods: new Map() };
  for (const [packageName, receiver, name, list] of repository.captures(path, TOP_LEVEL)) {
    outline.packageName ??= packageName;
    if (name && !receiver) outline.names.add(name);
    else if (name) for (const word of receiver?.match(WORDS) ?? []) append(outline.methods, name, word);
    for (const [, names = ''] of list?.matchAll(LEADING_NAMES) ?? []) {
      for (const listed of names.split(/, */)) outline.names.add(listed);
    }
  }
  return outline;
}

/** What each Go file of a folder declares, read without parsing. */
function folderAt(directory: string, repository: Repository): Folder {
  return folders(repository, directory, () => {
    const paths = repository.layout.filesIn(directory).filter((path) => path.endsWith('.go'));
    const files = paths.map((path) => outlineOf(path, repository));
    const homes = new Map<string, Outline[]>();
    for (const file of files)
      for (const name of new Set([...file.names, ...file.methods.keys()])) append(homes, name, file);
    return { files, homes };
  });
}

function homesOf(name: string, directory: string, repository: Repository): Outline[] {
  return folderAt(directory, repository).homes.get(name) ?? [];
}

function directoryOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** The folder of an import path, in the module with the longest name that holds it. The file's own wins a tie. */
function packageDirectory(module: string, from: CodeFile, { layout }: Repository): string | undefined {
  let best: { name: string; directory: string } | undefined;
  for (const project of [layout.projectOf(from.path), ...layout.projects]) {
    if (project?.stack !== 'go' || !project.name || !`${module}/`.startsWith(`${project.name}/`)) continue;
    if (project.name.length > (best?.name.length ?? 0)) best = { name: project.name, directory: project.directory };
  }
  return best && posix.join('/', best.directory, module.slice(best.name.length)).slice(1);
}

/** An external test package, `beside`, also sees what the package's own test files export. */
const filesOffering = derivedQuery('files offering', (repository, _, directory, name, beside) =>
  (name ? homesOf(name, directory, repository) : folderAt(directory, repository).files)
    .filter(({ names }) => !name || names.has(name))
    .filter(({ path, packageName }) => !isTestFile(path) || (beside !== '' && `package ${packageName}` !== beside))
    .map(({ path }) => path)
    .slice(0, name ? undefined : 2),
);

/** Each file of a folder that declares the name, at the top or as a method of `receivers`. */
const declarersOf = derivedQuery('declarers', (repository, _, directory, name) =>
  homesOf(name, directory, repository).map(({ path, packageName, names, methods }) => ({
    path,
    packageName,
    isAtTop: names.has(name),
    receivers: methods.get(name),
  })),
);

export const naming: Naming = {
  implicitSelf: false,
  importWords: ['import'],
  // Files for different platforms may each declare the same function.
  overloads: true,
  declares: DECLARES,
  testKit:
    /^(?:import)?[ \t]+(?:[\w.]+\s+)?"(?:testing|github\.com\/(?:stretchr\/testify|onsi\/g)[^"]*|gotest\.tools[^"]*|gopkg\.in\/check\.v1|[^"]*\/(?:gomock|quicktest|convey))"|\.Helper\(\)/m,

  moduleFiles(module, name, from, repository) {
    const directory = directories(repository.layout.projectOf(from.path) ?? repository, module, () =>
      packageDirectory(module, from, repository),
    );
    if (directory === undefined) return [];
    const beside = directory === directoryOf(from.path) ? `package ${from.facts.namespace}` : '';
    return filesOffering(repository, 'go', directory, name ?? '', beside);
  },

  neighbours(name, from, repository, receiver) {
    // A test file's types get no methods from production files, so a method there hides no dot-imported name.
    return declarersOf(repository, 'go', directoryOf(from.path), name)
      .filter(({ path, packageName }) => path !== from.path && packageName === from.facts.namespace)
      .filter(({ path, isAtTop }) => isAtTop || isTestFile(path) || !isTestFile(from.path))
      .filter(({ receivers }) => receiver === undefined || receivers?.includes(receiver))
      .map(({ path }) => path);
  },
};
