import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { modifiedAt } from './stat.js';

let build: string | undefined;

/** Differs whenever the running code does. A build from source keeps its version, so the time of its code counts too. */
export function buildId(): string {
  if (build === undefined) {
    const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
    build = `${version} ${process.version} ${modifiedAt(fileURLToPath(import.meta.url))}`;
  }
  return build;
}
