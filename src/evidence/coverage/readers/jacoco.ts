/** JaCoCo, and Kover, which writes the same format. */
import { type Attributes, readXml } from '../../../host/xml.js';
import { keyOf } from '../points.js';
import { ALL_FILES, FileRecord, type Metric, type Sink } from '../record.js';
import { count, ran, text, whole } from '../../../model/values.js';

const COUNTERS = new Map<unknown, Metric>([
  ['LINE', 'lines'],
  ['BRANCH', 'branches'],
  ['METHOD', 'functions'],
]);

function addCounter(record: FileRecord, { type, covered, missed }: Attributes): void {
  const metric = COUNTERS.get(type);
  if (metric) record.stated[metric] = count(covered, whole(covered) + whole(missed));
}

function addLine(record: FileRecord, { nr, ci, cb = '0', mb = '0' }: Attributes): void {
  record.lines.add(whole(nr), ran(ci));
  record.branches.addBranches(whole(nr), whole(cb), whole(cb) + whole(mb));
}

/** A title is its module's name. Kover's ends in the path of a Gradle project. */
function namesInTitle(title: string): string[] {
  return / for :(\S+)$/.exec(title)?.[1]?.split(':') ?? [title];
}

export function read(path: string, sink: Sink): void {
  const groups: string[] = [];
  const totals = new FileRecord(ALL_FILES);
  /** The classes of a package come before its source files, and name them. */
  const inPackage = new Map<string, FileRecord>();
  let record: FileRecord | undefined;
  let hints: string[] = [];
  let [folder, className, method, hasFiles] = ['', '', 0, false];
  const recordOf = (file: string): FileRecord => {
    const known = inPackage.get(file) ?? new FileRecord(folder === '' ? file : `${folder}/${file}`);
    known.groups = [...groups];
    known.hints = hints;
    inPackage.set(file, known);
    return known;
  };
  readXml(path, {
    open(name, attributes, parents) {
      const parent = parents.at(-1);
      if (name === 'line' && record) addLine(record, attributes);
      else if (name === 'counter') {
        if (parent === 'report') addCounter(totals, attributes);
        else if (parent === 'sourcefile' && record) addCounter(record, attributes);
        else if (parent === 'method' && attributes.type !== 'COMPLEXITY')
          record?.functions.add(method, ran(attributes.covered));
      } else if (name === 'method') method = keyOf(`${className} ${attributes.name} ${attributes.desc}`);
      else if (name === 'class') {
        className = attributes.name ?? '';
        record = attributes.sourcefilename ? recordOf(attributes.sourcefilename) : undefined;
      } else if (name === 'sourcefile') {
        record = recordOf(text(attributes.name));
        hasFiles = true;
      } else if (name === 'package') folder = attributes.name ?? '';
      else if (name === 'group') groups.push(attributes.name ?? '');
      else if (name === 'report') hints = namesInTitle(attributes.name ?? '');
    },
    close(name) {
      if (name === 'group') groups.pop();
      if (name !== 'package') return;
      if (hasFiles) for (const file of inPackage.values()) sink(file);
      inPackage.clear();
    },
  });
  if (!hasFiles) sink(totals);
}
