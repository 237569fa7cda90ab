import { ALL_FILES, FileRecord, type Sink } from '../record.js';
import { count, type JsonObject, list, object, objects, ran, text, whole } from '../../../model/values.js';

/** No region is longer: the lines between two segments are unfolded one by one. */
const MAX_REGION_LINES = 1_000_000;

/** A segment is `[line, column, count, hasCount, startsRegion, isGap]`, and holds until the next one. */
function addLines(record: FileRecord, segments: unknown[][]): void {
  for (const [index, [start, , hits, hasCount, startsRegion, isGap]] of segments.entries()) {
    if (!hasCount) continue;
    const line = whole(start);
    if (startsRegion && !isGap) record.lines.add(line, ran(hits));
    const [nextStart = line, , , nextHasCount, nextStartsRegion] = segments[index + 1] ?? [];
    // A line that opens with a skipped region is not code.
    const end = Math.min(whole(nextStart) - (nextStartsRegion && !nextHasCount ? 1 : 0), line + MAX_REGION_LINES);
    for (let at = line + 1; at <= end; at++) record.lines.add(at, ran(hits));
  }
}

function recordOf(path: string, summary: JsonObject): FileRecord {
  const record = new FileRecord(path);
  for (const metric of ['lines', 'branches', 'functions'] as const) {
    const sums = summary[metric];
    if (sums !== undefined) record.stated[metric] = count(object(sums).covered, object(sums).count);
  }
  return record;
}

export function read(data: unknown, sink: Sink): void {
  for (const run of objects(object(data).data)) {
    const files = objects(run.files ?? []);
    if (files.length === 0) sink(recordOf(ALL_FILES, object(run.totals)));
    for (const { filename, summary, segments = [] } of files) {
      const record = recordOf(text(filename), object(summary));
      addLines(record, list(segments).map(list));
      sink(record);
    }
  }
}
