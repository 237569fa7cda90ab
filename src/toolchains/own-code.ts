/** Keeps tests, environments and vendored code out of a coverage report. */
import { relative, resolve, sep } from 'node:path';
import { exists } from '../host/exists.js';
import { writeScratch } from '../host/scratch.js';
import { readChunks } from '../host/stream.js';
import type { Launch } from './adapter.js';

/** The path from the root, if the file is the project's own source. `file` is absolute, or relative to the launch. */
export function ownSource({ layout, directory }: Launch, file: string): string | undefined {
  const path = relative(layout.root, resolve(directory, file)).split(sep).join('/');
  return layout.has(path) && layout.roleOf(path) === 'source' ? path : undefined;
}

export function ownEntries(launch: Launch, byFile: object): object {
  return Object.fromEntries(Object.entries(byFile).filter(([file]) => ownSource(launch, file)));
}

/** Rewrites a report in the scratch folder, and lists it unless nothing is left of it. */
export function narrowed(report: string, narrow: (text: string) => string | undefined): string[] {
  if (!exists(report)) return [];
  const text = narrow([...readChunks(report)].join(''));
  if (text === undefined) return [];
  writeScratch(report, text);
  return [report];
}
