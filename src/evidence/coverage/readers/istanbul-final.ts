/** Istanbul's coverage-final.json, and the same map inside Jest's results. */
import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';
import { isObject, type JsonObject, list, object, ran, whole } from '../../../model/values.js';

/** Ids differ between two runs that transform a file differently, so a point is known by its place. */
function keysByPlace(): (range: unknown) => number {
  const seen = new Map<string, number>();
  return (range) => {
    const { line, column } = isObject(range) && isObject(range.start) ? range.start : ({} as JsonObject);
    const place = `${line}:${column}`;
    seen.set(place, (seen.get(place) ?? 0) + 1);
    return keyOf(`${place} ${seen.get(place)}`);
  };
}

function recordOf(path: string, file: JsonObject): FileRecord {
  const record = new FileRecord(typeof file.path === 'string' ? file.path : path);
  const [statementKey, functionKey, branchKey] = [keysByPlace(), keysByPlace(), keysByPlace()];
  const locationOf = (map: unknown, id: string): unknown => {
    const entry = isObject(map) ? map[id] : undefined;
    return isObject(entry) ? entry.loc : undefined;
  };
  for (const [id, hits] of Object.entries(object(file.s))) {
    const range = object(file.statementMap)[id];
    record.statements.add(statementKey(range), ran(hits));
    if (range !== undefined) record.lines.add(whole(object(object(range).start).line), ran(hits));
  }
  for (const [id, hits] of Object.entries(object(file.f ?? {}))) {
    record.functions.add(functionKey(locationOf(file.fnMap, id)), ran(hits));
  }
  for (const [id, arms] of Object.entries(object(file.b ?? {}))) {
    const key = branchKey(locationOf(file.branchMap, id));
    for (const [arm, hits] of list(arms).entries()) record.branches.add(key + arm, ran(hits));
  }
  return record;
}

export function read(data: unknown, sink: Sink): void {
  for (const [path, entry] of Object.entries(object(object(data).coverageMap ?? data))) {
    sink(recordOf(path, object(object(entry).data ?? entry)));
  }
}
