/** Databases that run inside the process and load no addon, so that the recorder cannot see their calls. */
import { existingBytes } from '../../host/bytes.js';
import { DATABASE, type Trace } from '../../model/reach.js';

const IMPORTS_ONE =
  /(?:from|require\(|import\()\s*['"](?:node:sqlite|sql\.js|@electric-sql\/pglite|@sqlite\.org|pg-mem|(?:io)?redis-mock|(?:@seald-io\/)?nedb)/;
const STORE = `${DATABASE}#embedded`;

/** Each test that loads one may read and write it. */
export function withEmbeddedDatabase(traces: Trace[], files: readonly string[]): Trace[] {
  const clients = files.filter((file) => IMPORTS_ONE.test(existingBytes(file)?.toString() ?? ''));
  const loading = traces.filter(({ hits }) => clients.some((file) => hits.has(file)));
  const testFiles = new Set(loading.flatMap(({ test, testFiles: own }) => own ?? (test ? [] : [undefined])));
  return traces.map((trace) => {
    const { test, written = [], found = [] } = trace;
    const isUser = test && (testFiles.has(undefined) || testFiles.has(test.file ?? ''));
    return isUser ? { ...trace, written: [...written, STORE], found: [...found, STORE] } : trace;
  });
}
