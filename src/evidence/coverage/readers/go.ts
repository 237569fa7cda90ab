import { readLines } from '../../../host/stream.js';
import { UnreadableError } from '../../../model/errors.js';
import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';

/** The digits are bounded, because a block is unfolded into its lines and statements. */
const BLOCK = /^(.+):((\d{1,7})\.\d+,(\d{1,7})\.(\d+)) (\d{1,6}) (\d+)$/;

export function read(path: string, sink: Sink): void {
  let record: FileRecord | undefined;
  readLines(path, (line, number) => {
    if (line.startsWith('mode:')) return;
    const [, file, place, first, last, endColumn, statements, hits] = BLOCK.exec(line) ?? [];
    if (file === undefined)
      throw new UnreadableError(`it is truncated or malformed: line ${number} is no block of a Go profile`);
    if (record?.path !== file) {
      if (record) sink(record);
      record = new FileRecord(file);
      // The lines of blocks tell what a change touched, but Go has no count of lines.
      record.stated.lines = { covered: 0, total: 0 };
    }
    const [key, size, hasRun] = [keyOf(place!), Number(statements), Number(hits) > 0];
    if (size === 0) return;
    for (let index = 0; index < size; index++) record.statements.add(key + index, hasRun);
    const end = Math.max(Number(first), Number(last) - (endColumn === '1' ? 1 : 0));
    for (let at = Number(first); at <= end; at++) record.lines.add(at, hasRun);
  });
  if (record) sink(record);
}
