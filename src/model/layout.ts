import type { FileRole, LanguageId, Layer, Project } from './project.js';

/** Files of the repository that are not among a layout's. */
export interface Omitted {
  /** Tracked, and outside a sparse checkout. */
  sparse: readonly string[];
  /** Links that lead out of the root, or nowhere. */
  links: readonly string[];
}

/** Gives what `parse` makes of the text, perhaps from an earlier run. It is plain data that follows from the text alone. */
export type Parses = <Value>(kind: string, text: string, parse: () => Value) => Value;

export const parseAnew: Parses = (_kind, _text, parse) => parse();

/** Where things are in a repository, as far as paths and manifests tell. Paths are relative, with `/`. */
export interface Layout {
  /** Absolute. */
  readonly root: string;
  /** Every file that git does not ignore, in code-unit order. */
  readonly files: readonly string[];
  readonly omitted: Omitted;
  readonly projects: readonly Project[];
  /** Manifests and runner configs that could not be read. */
  readonly warnings: readonly string[];
  /** For texts that are slow to parse. Missing where no cache is used. */
  readonly parsed?: Parses;
  has(path: string): boolean;
  /** The files directly in a folder; the root is `''`. */
  filesIn(directory: string): readonly string[];
  languageOf(path: string): LanguageId | undefined;
  /** The nearest project above the file whose stack has the file's language. */
  projectOf(path: string): Project | undefined;
  roleOf(path: string): FileRole;
  /** The layer that the configuration gives the file. It overrides every other sign. */
  configuredLayerOf(path: string): Layer | undefined;
  /** The layer that the file's folders or name declare. */
  declaredLayerOf(path: string): Layer | undefined;
  /** The layer that its folders alone declare. */
  folderLayerOf(path: string): Layer | undefined;
}

function firstFrom(paths: readonly string[], bound: string): number {
  let low = 0;
  for (let high = paths.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (paths[middle]! < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `paths` are in code-unit order. */
export function pathsBelow(paths: readonly string[], directory: string): readonly string[] {
  // `0` follows `/`.
  return directory === '' ? paths : paths.slice(firstFrom(paths, `${directory}/`), firstFrom(paths, `${directory}0`));
}

/** The first of `pathsBelow`, without a copy of the rest. */
export function firstBelow(paths: readonly string[], directory: string): string | undefined {
  const prefix = directory && `${directory}/`;
  const first = paths[firstFrom(paths, prefix)];
  return first?.startsWith(prefix) ? first : undefined;
}
