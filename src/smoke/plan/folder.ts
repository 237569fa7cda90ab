/** The output folder. A manifest of content hashes tells testworth's files from a person's, and from those edited since. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { isRecord } from '../../config/choices.js';
import { writeAtomically } from '../../host/files.js';
import { existingBytes } from '../../host/output.js';
import { InputError } from '../../model/errors.js';
import { compareText } from '../../model/words.js';
import type { GeneratedFile } from '../platforms/support.js';

const MANIFEST = '.testworth-files.json';

/** A checkout may change line endings, which is no edit. */
function hashOf(content: string | Uint8Array): string {
  const bytes = Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n');
  return createHash('sha256').update(bytes, 'latin1').digest('hex');
}

/** The hash of each file that testworth wrote. A manifest that cannot be read vouches for none. */
export function readManifest(folder: string): Map<string, unknown> {
  const text = existingBytes(join(folder, MANIFEST))?.toString() ?? '{}';
  try {
    const data: unknown = JSON.parse(text);
    return new Map(isRecord(data) && data.version === 1 && isRecord(data.files) ? Object.entries(data.files) : []);
  } catch {
    return new Map();
  }
}

/** Writes all the files, or none when any would replace a person's work. */
export function writeFolder(folder: string, files: readonly GeneratedFile[], force: boolean): void {
  const hashes = readManifest(folder);
  const refusals = files.flatMap(({ path, content }) => {
    const existing = existingBytes(join(folder, path));
    if (force || !existing?.length || [hashes.get(path), hashOf(content)].includes(hashOf(existing))) return [];
    return [
      `${join(folder, path)} ${hashes.has(path) ? 'was edited after testworth wrote it' : 'exists, and testworth did not write it'}.`,
    ];
  });
  if (refusals.length > 0) {
    throw new InputError([...refusals, 'Nothing was written. Choose another --out-dir, or pass --force.'].join('\n'));
  }
  for (const { path, content } of files) {
    writeAtomically(join(folder, path), content);
    hashes.set(path, hashOf(content));
  }
  const manifest = { version: 1, files: Object.fromEntries([...hashes].toSorted(([a], [b]) => compareText(a, b))) };
  writeAtomically(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
}
