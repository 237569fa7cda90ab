import type { FindingOptions } from '../../findings/index.js';

export interface DiffOptions extends Pick<
  FindingOptions,
  'paths' | 'root' | 'cwd' | 'config' | 'minConfidence' | 'rules' | 'onProgress'
> {
  /** The change starts at the merge base with this ref. By default, the pull request's target or the default branch. */
  base?: string;
  /** A commit to judge, in place of the working tree. */
  head?: string;
  /** Judge the index, in place of the working tree. */
  staged?: boolean;
  /** By default `high`, or the base's config where that is stricter. */
  failOn?: FindingOptions['failOn'];
  /** The fingerprints of findings that a reviewer has passed, or `all`. */
  accept?: string[];
}
