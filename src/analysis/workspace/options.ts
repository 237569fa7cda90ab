export interface Progress {
  done: number;
  total: number;
  file: string;
}

/** What to look at. Helpers are looked up in the whole root, whatever narrows the report. */
export interface ScopeOptions {
  /** Files and folders, relative to `cwd`. By default, the root if one is given, else `cwd`. */
  paths?: string[];
  /** Globs, relative to the root, that a test file must match. */
  files?: string[];
  /** By default, the git top level of the target. */
  root?: string;
  /** By default, the process's. */
  cwd?: string;
  /** A config file to use instead of the root's. */
  config?: string;
  /** Whether the user's cache folder is used. By default it is; the result is the same either way. */
  cache?: boolean;
  onProgress?(progress: Progress): void;
}
