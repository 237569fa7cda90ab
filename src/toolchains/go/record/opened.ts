/** Reads the log that Go's testing package keeps of the files that are opened. */
import { dirname, resolve } from 'node:path';
import { exists } from '../../../host/exists.js';
import { namesIn } from '../../../host/files.js';
import { temporaryFolder } from '../../../host/scratch.js';
import { readLines } from '../../../host/stream.js';
import { append } from '../../../model/group.js';
import { LOG_VARIABLE } from './runtime.js';

interface Uses {
  opened: string[];
  /** Opened, or only asked about. */
  named: string[];
  /** The folders that were opened. */
  listed: string[];
}

/** By top-level test, and under `between` for no test. `folder` is where the binary starts. */
export function usesIn(log: string, folder: string, between: string): Map<string, Uses> {
  const lines = new Map<string, [action: string, path: string][]>();
  const paths = new Set<string>();
  const running = new Set<string>();
  if (!exists(log)) return new Map();
  readLines(log, (line) => {
    const [, action, subject = ''] = /^(\w+) (.*)/.exec(line) ?? [];
    const [variable, event, name = ''] = subject.split(' ');
    if (action === 'chdir') folder = resolve(folder, subject);
    else if (action === 'open' || action === 'stat') {
      const path = resolve(folder, subject);
      paths.add(path);
      for (const one of running.size > 0 ? running : [between]) append(lines, one.split('/')[0]!, [action, path]);
    } else if (variable === LOG_VARIABLE && event === 'begin') running.add(name);
    else if (variable === LOG_VARIABLE && event === 'end') running.delete(name);
  });
  const parents = new Set([...paths].map((path) => dirname(path)));
  const files = new Set([...paths].filter((path) => !parents.has(path) && !namesIn(path)));
  const filesOf = (own: [string, string][]): string[] =>
    [...new Set(own.map(([, path]) => path))].filter((path) => files.has(path));
  const temporary = temporaryFolder();
  return new Map(
    [...lines].map(([name, own]) => {
      const opened = own.filter(([action]) => action === 'open');
      // Removing a temporary folder opens the one above it.
      const listed = opened.map(([, path]) => path).filter((path) => !files.has(path) && path !== temporary);
      return [name, { opened: filesOf(opened), named: filesOf(own), listed: [...new Set(listed)] }];
    }),
  );
}
