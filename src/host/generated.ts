/** A folder of generated files. A manifest of content hashes tells testworth's from a person's, and from those edited since. */
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { compareText } from '../model/words.js';
import { existingBytes } from './bytes.js';
import { decode } from './decode.js';
import { losesNothing, type Output } from './write.js';

const MANIFEST = '.testworth-files.json';

export interface GeneratedFile {
  /** Relative to the folder. */
  path: string;
  content: string | Uint8Array;
}

/** A checkout may change line endings, which is no edit. */
export function checksumOf(content: string | Uint8Array): string {
  const bytes = Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n');
  return createHash('sha256').update(bytes, 'latin1').digest('hex');
}

/** The checksum of each file that testworth wrote. A manifest that cannot be read vouches for none. */
export function readManifest(folder: string): Map<string, unknown> {
  const bytes = existingBytes(join(folder, MANIFEST));
  try {
    const { version, files } = JSON.parse(bytes ? decode(bytes) : '{}') as { version: unknown; files: object };
    return new Map(version === 1 ? Object.entries(files) : []);
  } catch {
    return new Map();
  }
}

/** For a file that lies directly in such a folder. */
export function isAsGenerated(path: string, bytes: Buffer): boolean {
  return readManifest(dirname(path)).get(basename(path)) === checksumOf(bytes);
}

/** What to write for these files: themselves, and the manifest with their checksums. */
export function generatedIn(folder: string, files: readonly GeneratedFile[]): Output[] {
  const earlier = readManifest(folder);
  const checksums = new Map([...earlier, ...files.map(({ path, content }) => [path, checksumOf(content)] as const)]);
  const manifest = { version: 1, files: Object.fromEntries([...checksums].toSorted(([a], [b]) => compareText(a, b))) };
  return [
    ...files.map(({ path, content }) => ({
      path: join(folder, path),
      content,
      refusal(existing: Buffer): string | undefined {
        if ([earlier.get(path), checksums.get(path)].includes(checksumOf(existing))) return undefined;
        return earlier.has(path)
          ? 'was edited after testworth wrote it'
          : 'exists, and is not known to be as testworth wrote it';
      },
    })),
    { path: join(folder, MANIFEST), content: `${JSON.stringify(manifest, null, 2)}\n`, refusal: losesNothing },
  ];
}
