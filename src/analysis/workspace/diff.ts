/** Turns edits of source files into a diff that `git apply` takes. */
import { join } from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import { existingBytes, isLink } from '../../host/bytes.js';
import { decode } from '../../host/decode.js';
import { checksumOf } from '../../host/generated.js';
import { topLevelOf } from '../../host/git.js';
import { shownPath } from '../../host/shown-path.js';
import type { Output } from '../../host/write.js';
import type { Edit } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';
import { countUpTo } from '../../model/sorted.js';
import type { Workspace } from './index.js';

/** Git skips what stands before the first file. */
const SIGNATURE = '# testworth patch, format ';
const BOM = Buffer.from('\uFEFF').toString('latin1');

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

function endsOfNonAscii(text: string): number[] {
  return Array.from(text.matchAll(/\P{ASCII}+/gu), (run) => run.index + run[0].length);
}

/** Makes the edits of a text in its bytes. Whatever the other bytes decode to, the ASCII ones pair up with its characters. */
function editedBytes(bytes: string, text: string, edits: readonly Edit[]): string {
  const bom = bytes.startsWith(BOM) ? BOM : '';
  const body = bytes.slice(bom.length);
  const [inText, inBytes] = [endsOfNonAscii(text), endsOfNonAscii(body)];
  const byteAt = (offset: number): number => {
    const run = countUpTo(inText, offset) - 1;
    return offset + (inBytes[run] ?? 0) - (inText[run] ?? 0);
  };
  const moved = edits.map(({ start, end, text: added }) => ({
    start: byteAt(start),
    end: byteAt(end),
    text: Buffer.from(added).toString('latin1'),
  }));
  return bom + edited(body, moved);
}

/** The diff of one file, with each byte that it does not edit as it was. Throws `UnreadableError` with the reason where none is safe. */
export function diffOf({ layout, linker }: Workspace, file: string, edits: readonly Edit[]): Buffer {
  const path = join(layout.root, file);
  if (isLink(path)) throw new UnreadableError('it is a link');
  const code = linker.sources.parse(file);
  // As Latin-1, each byte is one character and passes through unchanged.
  const from = existingBytes(path)?.toString('latin1');
  if (from === undefined) throw new UnreadableError('its name is not UTF-8');
  const [to, after] = [editedBytes(from, code.text, edits), edited(code.text, edits)];
  if (decode(Buffer.from(to, 'latin1')) !== after) throw new UnreadableError('git takes UTF-16 for binary data');
  if (linker.sources.frontEnd(code).lower(after, file).syntaxErrors.length > code.facts.syntaxErrors.length) {
    throw new UnreadableError('it would no longer parse');
  }
  // With git's own headers and paths from the top level, the diff applies there and in the root alike.
  const name = shownPath(topLevelOf(layout.root) ?? layout.root, path);
  const patch = structuredPatch(`a/${name}`, `b/${name}`, from, to, undefined, undefined, { context: 3 });
  return Buffer.from(formatPatch({ ...patch, isGit: true }), 'latin1');
}

function headerOf(body: Uint8Array): string {
  return `${SIGNATURE}2, checksum ${checksumOf(body).slice(0, 16)}. Review it, then run: git apply <this file>`;
}

function refusal(existing: Buffer): string | undefined {
  const bodyStart = existing.indexOf('\n') + 1;
  const header = existing.toString('latin1', 0, bodyStart).trimEnd();
  if (header === headerOf(existing.subarray(bodyStart))) return undefined;
  return header.startsWith(SIGNATURE)
    ? 'may have been edited after testworth wrote it'
    : 'exists, and testworth did not write it';
}

/** With no diffs the file is empty, so that an earlier patch does not pass for this one. */
export function patchFile(path: string, diffs: readonly Buffer[]): Output {
  const body = Buffer.concat(diffs);
  return { path, content: diffs.length > 0 ? Buffer.concat([Buffer.from(`${headerOf(body)}\n`), body]) : '', refusal };
}
