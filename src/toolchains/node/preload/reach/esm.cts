/** Node's hooks for ES modules. Before Node 22.15 they run on a thread of their own. */
import instrument = require('./instrument.cjs');
import type { Settings } from './log.cjs';
import probes = require('./probes.cjs');

export interface Loaded {
  format?: string | null;
  source?: string | ArrayBuffer | Uint8Array | null;
}

let settings: Settings;

export function initialize(given: Settings): void {
  settings = given;
}

export function instrumented(url: string, loaded: Loaded): Loaded {
  const { format, source } = loaded;
  const file = instrument.ownFile(settings, url);
  if (!file || !source || !format?.startsWith('module')) return loaded;
  const text = typeof source === 'string' ? source : Buffer.from(source as Uint8Array).toString();
  const code = instrument.instrument(settings, file, text);
  // A loader that comes after this one may check types.
  const isTyped = /\.m?tsx?$/.test(file) && !text.includes('//# sourceMappingURL=');
  return { ...loaded, source: isTyped ? `${code}\ndeclare var ${probes.PROBE}: any;` : code };
}

export async function load(
  url: string,
  context: unknown,
  next: (url: string, context: unknown) => Promise<Loaded>,
): Promise<Loaded> {
  return instrumented(url, await next(url, context));
}
