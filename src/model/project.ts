export type LanguageId =
  | 'javascript'
  | 'typescript'
  | 'python'
  | 'go'
  | 'rust'
  | 'swift'
  | 'kotlin'
  | 'java'
  | 'csharp'
  | 'ruby';

/** The primary stack of a repository is the first of these that it has. */
export const STACKS = [
  'node-ts',
  'node-js',
  'python',
  'go',
  'rust',
  'swift',
  'kotlin',
  'dotnet',
  'ruby',
  'java',
  'generic',
] as const;
export type StackId = (typeof STACKS)[number];

export type Layer = 'unit' | 'integration' | 'e2e';

/**
 * `test`: named or placed like a test file, so it is read for tests. `support`: test code that is not, such as
 * conftest.py or a testing package. `excluded`: vendored code, build output, fixtures and configured ignores.
 */
export type FileRole = 'test' | 'support' | 'source' | 'excluded';

/** The files that one runner loads under one config or script. */
export interface TestSearch {
  /** Missing when any runner may be behind it. */
  runner?: string;
  /** The file that sets it up. */
  source: string;
  /** Missing when the patterns cannot be read. */
  loads?: (path: string) => boolean;
  /** The files that its settings take out again, as far as they can be read. */
  excludes?: (path: string) => boolean;
}

/** One stack in one folder. A folder with a Gemfile and a package.json is two projects. */
export interface Project {
  /** Relative to the root; empty for the root itself. */
  directory: string;
  stack: StackId;
  /** The name that others import it by: a package name, a Go module path, a crate. */
  name?: string;
  /** What its build files call it, or the modules below it. Reports use these names. */
  moduleNames: { name: string; folder: string }[];
  /** Lower-case ids such as `vitest`, `node:test` or `pytest`, the likeliest first. */
  frameworks: string[];
  /** The runner's own settings that could be read as data, under the runner's names: `python_classes`. */
  runnerSettings: Record<string, string[]>;
  /** The one test target that its manifest puts a file in, where each is a module of its own. */
  testTargetOf?(path: string): string | undefined;
  /** Whether it, or a project around it, is published for other code to use. */
  isLibrary(): boolean;
  /** Each way in which it looks for test files, where its toolchain tells. */
  searches(): readonly TestSearch[];
}
