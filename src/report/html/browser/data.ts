import type { Severity } from '../../../model/findings.js';
import type { ShownBreak } from '../../proof-evidence.js';

/** A line of code in three parts, of which the middle one is marked. */
export type CodeLine = [before: string, marked?: string, after?: string];

export interface Code {
  firstLine: number;
  code: CodeLine[];
}

/** A finding as the page shows it. `why` and `fix` are indexes into the shared texts. */
export interface Row extends Code {
  rule: string;
  severity: Severity;
  place: string;
  test: string;
  message: string;
  /** The evidence of a mock finding. */
  chain?: [label: string, text: string][];
  /** The break that no test noticed, and what else running has shown. */
  broken?: ShownBreak;
  proof?: [label: string, text: string][];
  isProved?: true;
  why: number;
  fix: number;
  effort: string;
  unsure: boolean;
  baselined: boolean;
  /** Of a change's finding: the flag that accepts it, or true once it is accepted. */
  accept?: string | true;
  /** The code at the base, where `code` is at the head. */
  before?: Code;
  /** What a search looks through. The page fills it in when it is first needed. */
  searchText?: string;
}

export interface FindingData {
  rows: Row[];
  texts: string[];
}
