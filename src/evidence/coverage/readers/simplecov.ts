/** SimpleCov's .resultset.json, and the coverage.json of its JSON formatter. */
import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';
import { type JsonObject, list, object, objects, ran } from '../../../model/values.js';

function addBranches(record: FileRecord, branches: unknown): void {
  if (Array.isArray(branches)) {
    for (const [index, { start_line, coverage }] of objects(branches).entries()) {
      if (coverage !== 'ignored') record.branches.add(keyOf(`${start_line} ${index}`), ran(coverage));
    }
    return;
  }
  for (const [condition, arms] of Object.entries(object(branches))) {
    for (const [arm, hits] of Object.entries(object(arms))) record.branches.add(keyOf(condition + arm), ran(hits));
  }
}

/** A command that never loaded a file guesses its lines, so a line that another command calls no code stays so. */
function recordOf(path: string, runs: JsonObject[]): FileRecord {
  const record = new FileRecord(path);
  const lines = runs.map((run) => list(run.lines ?? []));
  for (const own of lines) {
    for (const [index, hits] of own.entries()) {
      if (hits === null || hits === 'ignored') continue;
      if (ran(hits) || !lines.some((other) => other[index] === null)) record.lines.add(index + 1, ran(hits));
    }
  }
  for (const { branches } of runs) addBranches(record, branches ?? []);
  return record;
}

export function read(data: unknown, sink: Sink): void {
  const top = object(data);
  const runsByPath = new Map<string, JsonObject[]>();
  for (const command of 'meta' in top && 'coverage' in top ? [top] : Object.values(top)) {
    for (const [path, file] of Object.entries(object(object(command).coverage))) {
      runsByPath.set(path, [...(runsByPath.get(path) ?? []), Array.isArray(file) ? { lines: file } : object(file)]);
    }
  }
  for (const [path, runs] of runsByPath) sink(recordOf(path, runs));
}
