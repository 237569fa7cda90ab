import { type Attributes, readXml } from '../../../host/xml.js';
import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';
import { ran, text, whole } from '../../../model/values.js';

/** The line that .NET compilers give to code of their own making. */
const HIDDEN_LINE = 0xfeefee;

interface Method {
  name: string;
  file: string | undefined;
  points: number;
}

function addPoint(record: FileRecord, kind: string, attributes: Attributes, method: Method): void {
  const [key, hasRun] = [keyOf(method.name), ran(attributes.vc)];
  const position = ++method.points;
  if (kind === 'BranchPoint') return record.branches.add(key + position, hasRun);
  const line = whole(attributes.sl);
  if (line === HIDDEN_LINE) return;
  record.lines.add(line, hasRun);
  record.statements.add(key + position, hasRun);
  record.functions.add(key, hasRun);
}

export function read(path: string, sink: Sink): void {
  /** By uid, which holds within one module. */
  const files = new Map<string | undefined, FileRecord>();
  let method: Method = { name: '', file: undefined, points: 0 };
  let isSkipped = false;
  readXml(path, {
    open(name, attributes) {
      if (name === 'Module') isSkipped = attributes.skippedDueTo !== undefined;
      else if (isSkipped) return;
      else if (name === 'File') files.set(attributes.uid, new FileRecord(text(attributes.fullPath)));
      else if (name === 'Method') method = { name: '', file: undefined, points: 0 };
      else if (name === 'FileRef') method.file = attributes.uid;
      else if (name === 'SequencePoint' || name === 'BranchPoint') {
        const record = files.get(attributes.fileid) ?? files.get(method.file);
        if (record) addPoint(record, name, attributes, method);
      }
    },
    text(piece, parents) {
      if (parents.at(-1) === 'Name') method.name += piece;
    },
    close(name) {
      if (name !== 'Module') return;
      for (const record of files.values()) sink(record);
      files.clear();
    },
  });
}
