import { type Count, type MeasuredFile, addUp } from '../../model/coverage.js';
import { compareText } from '../../model/words.js';
import { groupBy } from '../../model/group.js';
import { plural } from '../terminal/text.js';

export interface Folder<File = MeasuredFile> extends Count {
  name: string;
  files: File[];
}

/** A folder with more of the code than this is shown by its subfolders; those with less than the other are pooled. */
const SPLIT_SHARE = 0.3;
const POOL_SHARE = 0.012;

function folder<File extends MeasuredFile>(name: string, files: File[]): Folder<File> {
  return { name, files, ...addUp(files) };
}

function split<File extends MeasuredFile>(prefix: string, files: File[], whole: number): Folder<File>[] {
  const here = folder(prefix || './', files);
  if (here.total <= whole * SPLIT_SHARE) return [here];
  const groups = groupBy(files, ({ file }) => file.slice(0, file.indexOf('/', prefix.length) + 1));
  const parts = [...groups].flatMap(([inner, held]) => (inner ? split(inner, held, whole) : [folder(here.name, held)]));
  return parts.some(({ total }) => total >= whole * POOL_SHARE) ? parts : [here];
}

/** Sorts files into few enough folders to label, largest first. Files with nothing to run are left out. */
export function foldersOf<File extends MeasuredFile>(files: readonly File[]): Folder<File>[] {
  const measured = files.filter(({ total }) => total > 0).toSorted((a, b) => compareText(a.file, b.file));
  if (measured.length === 0) return [];
  const whole = addUp(measured).total;
  const all = split('', measured, whole).toSorted((a, b) => b.total - a.total);
  const small = all.filter(({ total }) => total < whole * POOL_SHARE);
  if (small.length < 2) return all;
  const pooled = small.flatMap((each) => each.files);
  return [...all.slice(0, -small.length), folder(plural(small.length, 'smaller folder'), pooled)];
}
