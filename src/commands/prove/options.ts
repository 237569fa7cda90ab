import type { FindingOptions } from '../../findings/index.js';
import type { ProofProgress } from '../../model/proof.js';

export interface ProveOptions extends Pick<
  FindingOptions,
  'paths' | 'root' | 'cwd' | 'config' | 'minConfidence' | 'rules'
> {
  /** Break single lines too. By default only under `changed`. */
  deep?: boolean;
  /** Only the functions and lines that differ from the base. */
  changed?: boolean;
  base?: string;
  /** In seconds. It then ends with what it has. */
  timeLimit?: number;
  /** `I/N`: one of N parts of the functions. */
  shard?: string;
  /** False neither reads nor keeps verdicts. */
  cache?: boolean;
  /** By default `high`, or the config's where that is stricter. */
  failOn?: FindingOptions['failOn'];
  /** Put the text of each file that has a function in scope into the report. */
  sources?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: ProofProgress): void;
}
