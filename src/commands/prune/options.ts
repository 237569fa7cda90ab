import { InputError } from '../../model/errors.js';
import type { ScopeOptions } from '../../analysis/workspace/options.js';

/** Paths are relative to `cwd`. */
export interface PruneOptions extends Omit<ScopeOptions, 'paths' | 'files'> {
  /** The folder of browser tests, or one file. Required, except with `verify`. */
  path?: string;
  /** The folder that gets `selenium-audit/`. By default the configured one, else `tmp` in the root. */
  runDir?: string;
  /** A CSV to re-check and correct in place. No test is judged anew. */
  verify?: string;
  /** How many covered tests to return beside their citations. */
  sample?: number;
  /** Where to write the HIGH deletions as a diff. */
  patch?: string;
  /** Overwrite files that testworth did not write. */
  force?: boolean;
  /** With false, no file is written, and the report's `csv` is empty. */
  write?: boolean;
}

export function checkOptions({ path, runDir, verify, sample, patch, write }: PruneOptions): void {
  if (write === false && (verify ?? patch) !== undefined) {
    throw new InputError('verify and patch write a file. Leave them out, or leave out write: false.');
  }
  if (sample !== undefined && !(Number.isInteger(sample) && sample > 0)) {
    throw new InputError('--sample takes a whole number from 1 up, such as --sample 5.');
  }
  if (verify === undefined) return;
  if (path !== undefined) throw new InputError(`--verify checks the tests that its CSV names. Leave out ${path}.`);
  if (runDir !== undefined) throw new InputError('--verify corrects its CSV in place. Leave out --run-dir.');
}
