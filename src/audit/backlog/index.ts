/** Adds chosen findings to a team's backlog file. */
import { join, resolve } from 'node:path';
import { writeAtomically } from '../../host/files.js';
import { existingBytes } from '../../host/output.js';
import { locate } from '../../host/root.js';
import { type Finding, isAsSevereAs, isShown } from '../../model/findings.js';
import type { AuditReport } from '../../model/reports.js';
import type { ScopeOptions } from '../../workspace/options.js';
import { shownPath } from '../../host/shown-path.js';
import { BacklogDocument } from './document.js';

export { parseSelection } from './selection.js';

const DEFAULT_FILE = 'docs/refactoring-backlog.md';

export interface Backlog {
  file: string;
  /** Numbered from 1. One that the file holds has an `id`, and keeps its number, so a selection means the same twice. */
  candidates: { finding: Finding; id: string | undefined }[];
  /** Writes those of the numbered findings that the file lacks, and returns their ids. */
  add(numbers: readonly number[]): string[];
}

/** `options` are those of the audit that gave the report, and the backlog's `file` relative to `cwd`. */
export function openBacklog(report: AuditReport, options: ScopeOptions & { file?: string }): Backlog {
  const cwd = resolve(options.cwd ?? '.');
  const { root } = locate(options.paths ?? [], { cwd, root: options.root });
  const path = options.file === undefined ? join(root, DEFAULT_FILE) : resolve(cwd, options.file);
  const file = shownPath(root, path);
  const read = (): BacklogDocument => new BacklogDocument(file, existingBytes(path));
  const findings = report.findings.filter(
    (finding) => isShown(finding, report.gate.minConfidence) && isAsSevereAs(finding.severity, 'medium'),
  );
  const listed = read().recorded();
  return {
    file,
    candidates: findings.map((finding) => ({ finding, id: listed.get(finding.fingerprint) })),
    add(numbers): string[] {
      // It may have been edited while the question was open.
      const document = read();
      const [recorded, chosen] = [document.recorded(), new Set(numbers)];
      const fresh = findings.filter(({ fingerprint }, index) => chosen.has(index + 1) && !recorded.has(fingerprint));
      if (fresh.length === 0) return [];
      const { bytes, ids } = document.adding(fresh);
      writeAtomically(path, bytes);
      return ids;
    },
  };
}
