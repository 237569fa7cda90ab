/** Reads a process's output in bounded memory. */
import { stripVTControlCharacters } from 'node:util';

const LONGEST_LINE_BYTES = 1 << 20;
const TAIL_BYTES = 32_768;
const NEWLINE = 10;

function plain(bytes: Buffer): string {
  const text = bytes.toString();
  return text.includes('\u001B') ? stripVTControlCharacters(text) : text;
}

/** Each line is decoded by itself, so one that is kept holds no chunk in memory. */
export function lineSplitter(take: (line: string) => void): { add(chunk: Buffer): void; end(): void } {
  let pieces: Buffer[] = [];
  let length = 0;
  const keep = (piece: Buffer): void => {
    if (piece.length === 0 || length >= LONGEST_LINE_BYTES) return;
    pieces.push(piece.subarray(0, LONGEST_LINE_BYTES - length));
    length += piece.length;
  };
  const flush = (): void => {
    const line = plain(pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces));
    [pieces, length] = [[], 0];
    take(line.endsWith('\r') ? line.slice(0, -1) : line);
  };
  return {
    add(chunk): void {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        keep(chunk.subarray(start, end));
        flush();
        start = end + 1;
      }
      keep(chunk.subarray(start));
    },
    end(): void {
      if (length > 0) flush();
    },
  };
}

export class Tail {
  #chunks: Buffer[] = [];
  #length = 0;

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    while (this.#length - this.#chunks[0]!.length >= TAIL_BYTES) this.#length -= this.#chunks.shift()!.length;
  }

  text(): string {
    return plain(Buffer.concat(this.#chunks).subarray(-TAIL_BYTES)).replaceAll('\r\n', '\n');
  }
}
