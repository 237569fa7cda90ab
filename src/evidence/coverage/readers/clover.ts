import { type Attributes, readXml } from '../../../host/xml.js';
import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';
import { count, ran, text, whole } from '../../../model/values.js';

const SUMS = [
  ['lines', 'statements'],
  ['branches', 'conditionals'],
  ['functions', 'methods'],
] as const;

function addLine(record: FileRecord, attributes: Attributes, conditions: Map<number, number>): void {
  const { type, count: hits, truecount, falsecount } = attributes;
  const line = whole(attributes.num);
  if (type === 'method')
    return record.functions.add(keyOf(`${line} ${attributes.name ?? attributes.signature}`), ran(hits));
  if (hits !== undefined) record.lines.add(line, ran(hits));
  if (type !== 'cond' || truecount === undefined) return;
  // Istanbul's condition is also a statement, and counts branches taken and not. OpenClover's counts the hits of two.
  if (hits !== undefined)
    return record.branches.addBranches(line, whole(truecount), whole(truecount) + whole(falsecount));
  const earlier = conditions.get(line) ?? 0;
  conditions.set(line, earlier + 2);
  record.branches.addBranch(line, earlier, ran(truecount));
  record.branches.addBranch(line, earlier + 1, ran(falsecount));
}

function addSums(record: FileRecord, attributes: Attributes): void {
  for (const [metric, name] of SUMS) {
    const [covered, total] = [attributes[`covered${name}`], attributes[name]];
    if (covered && total) record.stated[metric] = count(covered, total);
  }
}

export function read(path: string, sink: Sink): void {
  const conditions = new Map<number, number>();
  let record: FileRecord | undefined;
  readXml(path, {
    open(name, attributes, parents) {
      if (name === 'file' && parents[1] === 'project')
        record = new FileRecord(text(attributes.path ?? attributes.name));
      if (!record || parents.at(-1) !== 'file') return;
      if (name === 'line') addLine(record, attributes, conditions);
      else if (name === 'metrics') addSums(record, attributes);
    },
    close(name) {
      if (name !== 'file' || !record) return;
      sink(record);
      record = undefined;
      conditions.clear();
    },
  });
}
