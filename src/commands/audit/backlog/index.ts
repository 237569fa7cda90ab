/** Adds chosen findings to a team's backlog file. */
import { join, resolve } from 'node:path';
import { existingBytes } from '../../../host/bytes.js';
import { checkWritable, type Target, writeFiles } from '../../../host/write.js';
import { type Finding, isAsSevereAs, isShown } from '../../../model/findings.js';
import type { AuditReport } from '../../../model/reports.js';
import { shownPath } from '../../../host/shown-path.js';
import { BacklogDocument, isBacklog } from './document.js';

export { parseSelection } from './selection.js';

const DEFAULT_FILE = 'docs/refactoring-backlog.md';

export interface Backlog {
  file: string;
  /** Numbered from 1. One that the file holds has an `id`, and keeps its number, so a selection means the same twice. */
  candidates: { finding: Finding; id: string | undefined }[];
  /** Writes those of the numbered findings that the file lacks, and returns their ids. */
  add(numbers: readonly number[]): string[];
}

interface BacklogOptions {
  root: string;
  /** Relative to the current folder. */
  file?: string;
  force?: boolean;
}

function targetOf({ root, file }: BacklogOptions): Target {
  const path = file === undefined ? join(root, DEFAULT_FILE) : resolve(file);
  // Added Markdown would break any other kind of file.
  const takesMarkdown = (existing: Buffer): boolean => /\.(?:md|markdown)$/i.test(path) || isBacklog(existing);
  return { path, refusal: (existing) => (takesMarkdown(existing) ? undefined : 'is no Markdown file, and no backlog') };
}

export function checkBacklog(options: BacklogOptions): void {
  checkWritable([targetOf(options)], options);
}

export function openBacklog(report: AuditReport, options: BacklogOptions): Backlog {
  const { path, refusal } = targetOf(options);
  const file = shownPath(options.root, path);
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
      writeFiles([{ path, content: bytes, refusal }], options);
      return ids;
    },
  };
}
