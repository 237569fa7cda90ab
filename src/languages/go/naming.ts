import { posix } from 'node:path';
import type { CodeFile, Naming, Repository } from '../contract/names.js';

const DECLARES = /^(?:func\s+(?:\([^)]*\)\s*)?|(?:type|var|const)\s+)([\p{L}\d_]+)/gmu;
const METHOD = /^func\s+\(/;
/** The lists of names in `var a, b` and in `var ( … )`. */
const DECLARES_SEVERAL = /^(?:type|var|const)\s*(?:\(\s*$[^]*?^\)|.*)/gm;
const LEADING_NAMES = /^(?:var|const)?[ \t]+([\p{L}\d_]+(?:, *[\p{L}\d_]+)*)/gmu;

interface Outline {
  path: string;
  packageName: string | undefined;
  names: Set<string>;
  methods: Set<string>;
}

const outlines = new WeakMap<Repository, Map<string, Outline[]>>();

export function isTestFile(path: string): boolean {
  return path.endsWith('_test.go');
}

function outlineOf(path: string, text: string): Outline {
  const lists = (text.match(DECLARES_SEVERAL) ?? []).flatMap((group) => [...group.matchAll(LEADING_NAMES)]);
  const names = new Set(lists.flatMap((found) => found[1]?.split(/, */) ?? []));
  const methods = new Set<string>();
  for (const [written, name = ''] of text.matchAll(DECLARES)) (METHOD.test(written) ? methods : names).add(name);
  return { path, packageName: /^\uFEFF?package\s+([\p{L}\d_]+)/mu.exec(text)?.[1], names, methods };
}

/** What each Go file of a folder declares, read without parsing. */
function outlinesIn(directory: string, repository: Repository): Outline[] {
  const known = outlines.get(repository) ?? new Map<string, Outline[]>();
  outlines.set(repository, known);
  const found =
    known.get(directory) ??
    repository.layout
      .filesIn(directory)
      .filter((path) => path.endsWith('.go'))
      .map((path) => outlineOf(path, repository.text(path) ?? ''));
  known.set(directory, found);
  return found;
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

export const naming: Naming = {
  implicitSelf: false,
  // Files for different platforms may each declare the same function.
  overloads: true,
  declares: DECLARES,
  testKit:
    /^(?:import)?\s+(?:[\w.]+\s+)?"(?:testing|github\.com\/(?:stretchr\/testify|onsi\/g)[^"]*|gotest\.tools[^"]*|gopkg\.in\/check\.v1|[^"]*\/(?:gomock|quicktest|convey))"|\.Helper\(\)/m,

  moduleFiles(module, name, from, repository) {
    const directory = packageDirectory(module, from, repository);
    if (directory === undefined) return [];
    // An external test package also sees what the package's own test files export.
    const beside = directory === directoryOf(from.path);
    const files = outlinesIn(directory, repository).filter(
      ({ path, packageName }) => !isTestFile(path) || (beside && packageName !== from.facts.namespace),
    );
    return files.filter(({ names }) => name === undefined || names.has(name)).map(({ path }) => path);
  },

  neighbours(name, from, repository) {
    // A test file's types get no methods from production files, so a method there hides no dot-imported name.
    const declares = ({ path, names, methods }: Outline): boolean =>
      names.has(name) || (methods.has(name) && (isTestFile(path) || !isTestFile(from.path)));
    return outlinesIn(directoryOf(from.path), repository)
      .filter((file) => file.path !== from.path && file.packageName === from.facts.namespace && declares(file))
      .map(({ path }) => path);
  },
};
