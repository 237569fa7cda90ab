import { FileRecord, type Sink } from '../record.js';
import { count, list, object, objects, ran, text, whole } from '../../../model/values.js';

/** The path is a list of its parts, in which the root is a part too: `["/", "src"]`, `["C:", "\\", "src"]`. */
function pathOf(path: unknown): string {
  return typeof path === 'string'
    ? path
    : list(path)
        .map(text)
        .join('/')
        .replaceAll(/[/\\]+/g, '/');
}

export function read(data: unknown, sink: Sink): void {
  for (const { path, covered, coverable, traces = [] } of objects(object(data).files)) {
    const record = new FileRecord(pathOf(path));
    record.stated.lines = count(covered, coverable);
    for (const { line, stats } of objects(traces)) {
      const hits = object(stats).Line;
      if (hits !== undefined) record.lines.add(whole(line), ran(hits));
    }
    sink(record);
  }
}
