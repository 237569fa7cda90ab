/** Keeps what was parsed from a text, under the text's hash. */
import { buildId } from '../../../host/build.js';
import { hashOf, readCached, writeCached } from '../../../host/cache.js';
import type { Parses } from '../../../model/layout.js';

const FOLDER = 'parses';

export const keptParse: Parses = (kind, text, parse) => {
  const name = hashOf([buildId(), kind, text].join('\0'));
  const known = readCached(FOLDER, name);
  if (known) return JSON.parse(known.toString()) as ReturnType<typeof parse>;
  const value = parse();
  writeCached(FOLDER, name, Buffer.from(JSON.stringify(value)));
  return value;
};
