/** Starts the bundled command and its threads. scripts/bundle writes the chunks, and the files that call this. */
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { Chunks } from '../host/chunks.js';
import { tuneEngine } from '../host/engine.js';
import type * as Command from './run.js';

const USE_CACHE = 'testworth: use the code cache';

export async function launchCommand(folder: string): Promise<void> {
  const args = process.argv.slice(2);
  tuneEngine(args);
  const useCache = !args.includes('--no-cache');
  setEnvironmentData(USE_CACHE, useCache);
  const chunks = new Chunks(folder, { useCache });
  process.exitCode = await (chunks.require('./command.cjs') as typeof Command).run(args);
  chunks.save();
}

export function launchThread(folder: string): void {
  new Chunks(folder, { useCache: getEnvironmentData(USE_CACHE) === true }).require('./thread.cjs');
}
