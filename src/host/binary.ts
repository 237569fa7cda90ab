import { readFileSync } from 'node:fs';

/** Reads a file that is installed with testworth, such as a grammar. */
export function readBinary(absolutePath: string): Uint8Array {
  return readFileSync(absolutePath);
}
