import type { Severity } from '../../../model/findings.js';

/** A line of code in three parts, of which the middle one is marked. */
export type CodeLine = [before: string, marked?: string, after?: string];

/** A finding as the page shows it. `why` and `fix` are indexes into the shared texts. */
export interface Row {
  rule: string;
  severity: Severity;
  place: string;
  test: string;
  message: string;
  /** The evidence of a mock finding. */
  chain?: [label: string, text: string][];
  why: number;
  fix: number;
  effort: string;
  unsure: boolean;
  baselined: boolean;
  firstLine: number;
  code: CodeLine[];
  /** What a search looks through. The page fills it in when it is first needed. */
  searchText?: string;
}

export interface FindingData {
  rows: Row[];
  texts: string[];
}
