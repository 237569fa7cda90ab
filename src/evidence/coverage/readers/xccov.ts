import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';
import { count, type JsonObject, object, objects, ran, text } from '../../../model/values.js';

function recordOf({ path, name, coveredLines, executableLines, functions = [] }: JsonObject): FileRecord {
  const record = new FileRecord(text(path ?? name));
  record.stated.lines = count(coveredLines, executableLines);
  for (const routine of objects(functions)) {
    record.functions.add(keyOf(`${routine.lineNumber} ${routine.name}`), ran(routine.executionCount));
  }
  return record;
}

/** `--only-targets` gives a bare list of targets without files. Each then stands for its files. */
export function read(data: unknown, sink: Sink): void {
  for (const target of objects(Array.isArray(data) ? data : object(data).targets)) {
    for (const file of objects(target.files ?? [target])) sink(recordOf(file));
  }
}
