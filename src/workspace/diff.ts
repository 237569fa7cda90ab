/** Turns edits of source files into a diff that `git apply` takes. */
import { join } from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import { topLevelOf } from '../host/git.js';
import { existingBytes, isLink, writeGenerated } from '../host/output.js';
import type { Edit } from '../model/code.js';
import { UnreadableError } from '../model/errors.js';
import type { Workspace } from './index.js';
import { shownPath } from '../host/shown-path.js';

/** Git skips what stands before the first file. */
const SIGNATURE = '# testworth patch, format ';
const HEADER = `${SIGNATURE}1. Review it, then run: git apply <this file>\n`;
const BOM = '\uFEFF';

/** Of edits that overlap, the first is made. */
function edited(text: string, edits: readonly Edit[]): string {
  let result = '';
  let last: Edit | undefined;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (last && (edit.start < last.end || edit.start === last.start)) continue;
    result += text.slice(last?.end ?? 0, edit.start) + edit.text;
    last = edit;
  }
  return result + text.slice(last?.end ?? 0);
}

/** The way from a file's text back to its bytes, where there is one that git reads as text. */
function encoderOf(text: string, bytes: Buffer): ((text: string) => Buffer) | undefined {
  const encoders = [
    (given: string): Buffer => Buffer.from(given),
    (given: string): Buffer => Buffer.from(BOM + given),
    (given: string): Buffer => Buffer.from(given, 'latin1'),
  ];
  return encoders.find((encode) => encode(text).equals(bytes));
}

/** The diff of one file, in that file's own encoding. Throws `UnreadableError` with the reason where none is safe. */
export function diffOf({ layout, linker }: Workspace, file: string, edits: readonly Edit[]): Buffer {
  const path = join(layout.root, file);
  if (isLink(path)) throw new UnreadableError('it is a link');
  const code = linker.sources.parse(file);
  const bytes = existingBytes(path);
  const encode = bytes && encoderOf(code.text, bytes);
  if (!encode) throw new UnreadableError('a diff can hold only UTF-8 and Latin-1');
  const after = edited(code.text, edits);
  if (linker.sources.frontEnd(code).lower(after, file).syntaxErrors.length > code.facts.syntaxErrors.length) {
    throw new UnreadableError('it would no longer parse');
  }
  // With git's own headers and paths from the top level, the diff applies there and in the root alike.
  const name = shownPath(topLevelOf(layout.root) ?? layout.root, path);
  // As Latin-1, each byte is one character and passes through unchanged.
  const [from, to] = [bytes.toString('latin1'), encode(after).toString('latin1')];
  const patch = structuredPatch(`a/${name}`, `b/${name}`, from, to, undefined, undefined, { context: 3 });
  return Buffer.from(formatPatch({ ...patch, isGit: true }), 'latin1');
}

/** With no diffs the file is empty, so that an earlier patch does not pass for this one. */
export function writeDiffs(path: string, diffs: readonly Buffer[], force: boolean | undefined): void {
  const content = diffs.length > 0 ? Buffer.concat([Buffer.from(HEADER), ...diffs]) : '';
  const isOurs = (existing: Buffer): boolean => existing.toString('latin1', 0, SIGNATURE.length) === SIGNATURE;
  writeGenerated(path, content, { isOurs, force });
}
