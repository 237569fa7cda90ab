import { readLines } from '../../../host/stream.js';
import { UnreadableError } from '../../../model/errors.js';
import { keyOf } from '../points.js';
import { FileRecord, type Sink } from '../record.js';
import { count, ran, whole } from '../../../model/values.js';

const SUMS = new Set(['LF', 'LH', 'BRF', 'BRH', 'FNF', 'FNH']);

/** One section, from `SF` to `end_of_record`. */
class Section extends FileRecord {
  private readonly sums: Record<string, string> = {};
  private hasLines = false;
  private readonly branchIds = new Map<number, Map<string, number>>();
  /** Functions can share a name: the nth `FNDA` of a name belongs to its nth `FN`. */
  private readonly seen = { FN: new Map<string, number>(), FNDA: new Map<string, number>() };
  private readonly functionPlaces = new Map<string, number>();

  take(tag: string, value: string): void {
    const comma = value.indexOf(',');
    const [first, rest] = comma < 0 ? [value, ''] : [value.slice(0, comma), value.slice(comma + 1)];
    if (tag === 'DA') {
      this.hasLines = true;
      this.lines.add(whole(first), ran(rest.includes(',') ? rest.split(',')[0] : rest));
    } else if (tag === 'BRDA') this.takeBranch(first, rest);
    else if (tag === 'FN') this.takeFunction(tag, rest.replace(/^\d+,/, ''), false);
    else if (tag === 'FNDA') this.takeFunction(tag, rest, ran(first));
    else if (tag === 'FNL') this.functionPlaces.set(first, keyOf(rest));
    else if (tag === 'FNA') this.functions.add(this.functionPlaces.get(first) ?? keyOf(first), ran(rest.split(',')[0]));
    else if (SUMS.has(tag)) this.sums[tag] = value;
  }

  finish(): FileRecord {
    const { LF, LH, BRF, BRH, FNF, FNH } = this.sums;
    if (!this.hasLines && LF && LH) this.stated.lines = count(LH, LF);
    if (this.branchIds.size === 0 && BRF && BRH) this.stated.branches = count(BRH, BRF);
    // LLVM lists each instance of a generic function, and counts the function once.
    if (FNF && FNH && whole(FNH) <= whole(FNF)) this.stated.functions = count(FNH, FNF);
    return this;
  }

  private takeBranch(place: string, rest: string): void {
    // Istanbul writes this for a branch that its source map cannot place.
    const line = place === 'undefined' ? 0 : whole(place);
    const last = rest.lastIndexOf(',');
    const id = rest.slice(0, last);
    const ids = this.branchIds.get(line) ?? new Map<string, number>();
    this.branchIds.set(line, ids);
    if (!ids.has(id)) ids.set(id, ids.size);
    this.branches.addBranch(line, ids.get(id)!, ran(rest.slice(last + 1)));
  }

  private takeFunction(tag: 'FN' | 'FNDA', name: string, hasRun: boolean): void {
    const earlier = this.seen[tag].get(name) ?? 0;
    this.seen[tag].set(name, earlier + 1);
    this.functions.add(keyOf(name) + earlier, hasRun);
  }
}

export function read(path: string, sink: Sink): void {
  let section: Section | undefined;
  let fault: UnreadableError | undefined;
  const take = (line: string): void => {
    // Files that were joined without a line break between them go on after the end mark.
    if (line.startsWith('end_of_record')) {
      if (section) sink(section.finish());
      section = undefined;
      const rest = line.slice('end_of_record'.length).trim();
      return rest === '' ? undefined : take(rest);
    }
    const colon = line.indexOf(':');
    if (colon < 0) {
      if (line.startsWith('#')) return;
      throw new UnreadableError('it is truncated or malformed: this is no lcov record');
    }
    const tag = line.slice(0, colon);
    if (tag !== 'SF') return section?.take(tag, line.slice(colon + 1));
    if (section) throw new UnreadableError(`it is truncated: the record of ${section.path} has no end_of_record`);
    section = new Section(line.slice(colon + 1).trim());
  };
  readLines(path, (line, number) => {
    // A fault waits for the next line, because on the last one it means that the file was cut.
    if (fault) throw fault;
    try {
      take(line);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      fault = new UnreadableError(`${error.message} (line ${number})`);
    }
  });
  if (section) throw new UnreadableError(`it is truncated: the record of ${section.path} has no end_of_record`);
  if (fault) throw fault;
}
