/** Starts the bundled command and its threads. scripts/bundle writes the chunks, and the files that call this. */
import { Chunks } from '../host/chunks.js';
import { tuneEngine } from '../host/engine.js';
import type * as Command from './run.js';

function chunksIn(folder: string): Chunks {
  return new Chunks(folder, { useCache: !process.argv.includes('--no-cache') });
}

export async function launchCommand(folder: string): Promise<void> {
  const args = process.argv.slice(2);
  tuneEngine(args);
  const chunks = chunksIn(folder);
  process.exitCode = await (chunks.require('./command.cjs') as typeof Command).run(args);
  chunks.save();
}

export function launchThread(folder: string): void {
  chunksIn(folder).require('./thread.cjs');
}
