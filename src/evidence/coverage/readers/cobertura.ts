import { type Attributes, readXml } from '../../../host/xml.js';
import { keyOf } from '../points.js';
import { ALL_FILES, FileRecord, type Sink } from '../record.js';
import { count, ran, text, whole } from '../../../model/values.js';

function addLine(record: FileRecord, attributes: Attributes): void {
  const line = whole(attributes.number);
  record.lines.add(line, ran(attributes.hits));
  const [, covered, total] = /\((\d+)\/(\d+)\)/.exec(attributes['condition-coverage'] ?? '') ?? [];
  if (total !== undefined) record.branches.addBranches(line, whole(covered), whole(total));
}

function bareTotals(root: Attributes): FileRecord {
  const record = new FileRecord(ALL_FILES);
  for (const metric of ['lines', 'branches'] as const) {
    const [covered, total] = [root[`${metric}-covered`], root[`${metric}-valid`]];
    if (covered && total) record.stated[metric] = count(covered, total);
  }
  return record;
}

/** .NET names a package after its assembly. Most other tools only repeat the folder of the file. */
function repeatsFolder(packageName: string, path: string): boolean {
  return `.${path.replaceAll(/[/\\]/g, '.')}`.includes(`.${packageName}.`);
}

export function read(path: string, sink: Sink): void {
  const sources: string[] = [];
  let sourceRoots: string[] = [];
  let root: Attributes = {};
  let record: FileRecord | undefined;
  let [packageName, className, method, hasClasses] = ['', '', 0, false];
  readXml(path, {
    open(name, attributes, parents) {
      if (name === 'line' && record) {
        // A method's lines repeat those of its class.
        if (parents.at(-2) === 'method') record.functions.add(method, ran(attributes.hits));
        else addLine(record, attributes);
      } else if (name === 'method') method = keyOf(`${className} ${attributes.name} ${attributes.signature}`);
      else if (name === 'class') {
        record = new FileRecord(text(attributes.filename));
        record.sourceRoots = sourceRoots;
        record.hints = repeatsFolder(packageName, record.path) ? [] : [packageName];
        className = attributes.name ?? '';
        hasClasses = true;
      } else if (name === 'package') packageName = attributes.name ?? '';
      else if (name === 'source') sources.push('');
      else if (parents.length === 0) root = attributes;
    },
    text(piece, parents) {
      if (parents.at(-1) === 'source') sources[sources.length - 1] += piece;
    },
    close(name) {
      if (name === 'sources') sourceRoots = sources.map((source) => source.trim()).filter(Boolean);
      if (name !== 'class' || !record) return;
      sink(record);
      record = undefined;
    },
  });
  if (!hasClasses) sink(bareTotals(root));
}
