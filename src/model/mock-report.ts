import type { Finding, MockDetail, Priority } from './findings.js';
import type { Layer } from './project.js';
import type { AuditReport } from './reports.js';
import { compareText } from './words.js';

/** What every command that runs rules reports. */
export type FindingsReport = Omit<AuditReport, 'assessment' | 'pyramid' | 'coverage' | 'coverageHints'>;

export interface MockFinding extends Finding {
  mock: MockDetail;
  /** The verification lines in its own scopes. */
  affectedLines: number;
}

export interface Effectiveness {
  verificationLines: number;
  /** Those in the scope of a finding that is sure enough, each counted once. */
  affectedLines: number;
  /** The percentage that is not affected, from 0 to 100. Null with no verification lines. */
  effectiveness: number | null;
}

export interface MockFile extends Effectiveness {
  file: string;
  /** The most urgent among those findings. */
  priority: Priority | null;
  rewriteRequired: boolean;
  /** The layers of its tests. */
  layers: Layer[];
}

export interface MockReport extends FindingsReport, Effectiveness {
  findings: MockFinding[];
  /** The findings that are sure enough, in the baseline or not. */
  priorities: Record<Priority, number>;
  rewriteRequired: boolean;
  /** The files to rewrite: by priority, then lowest effectiveness. */
  rewrite: string[];
  /** For each file that mixes layers. */
  advice: { file: string; message: string }[];
  /** Every test file that was parsed, in path order. */
  files: MockFile[];
}

/** By priority, then lowest effectiveness. For files that have a finding. */
export function mostUrgentFirst(a: MockFile, b: MockFile): number {
  const byScore = (a.effectiveness ?? 100) - (b.effectiveness ?? 100);
  return compareText(a.priority ?? '', b.priority ?? '') || byScore || compareText(a.file, b.file);
}
