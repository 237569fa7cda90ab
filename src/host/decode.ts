/** Bytes to text: UTF-8, or the encoding that a BOM names. A byte that fits neither becomes U+FFFD. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** For text that comes in pieces, by its first one. With `fatal` it throws at a byte that it would lose. */
export function decoderFor(start: Uint8Array, options?: { fatal: boolean }): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? 'utf-8', options);
}

/** For a file that is written back from its text. Undefined where that would lose a byte. */
export function decodeExactly(bytes: Uint8Array): string | undefined {
  try {
    return decoderFor(bytes, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
