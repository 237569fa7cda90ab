import { keyOf } from '../points.js';
import { ALL_FILES, FileRecord, type Sink } from '../record.js';
import { count, type JsonObject, list, object, whole } from '../../../model/values.js';

function recordOf(path: string, file: JsonObject): FileRecord {
  const record = new FileRecord(path);
  const summary = object(file.summary);
  // The executed lines can hold docstrings and excluded lines, which the summary does not count.
  record.stated.lines = count(summary.covered_lines, summary.num_statements);
  if (summary.num_branches !== undefined)
    record.stated.branches = count(summary.covered_branches, summary.num_branches);
  const excluded = new Set(list(file.excluded_lines ?? []));
  for (const [kind, hasRun] of [
    ['executed', true],
    ['missing', false],
  ] as const) {
    for (const line of list(file[`${kind}_lines`] ?? []))
      if (!excluded.has(line)) record.lines.add(whole(line), hasRun);
    for (const arc of list(file[`${kind}_branches`] ?? [])) record.branches.add(keyOf(String(arc)), hasRun);
  }
  return record;
}

export function read(data: unknown, sink: Sink): void {
  const { files = {}, totals } = object(data);
  const entries = Object.entries(object(files));
  for (const [path, file] of entries) sink(recordOf(path, object(file)));
  if (entries.length === 0) sink(recordOf(ALL_FILES, { summary: totals }));
}
