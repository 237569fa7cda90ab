import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';
import { checkWritable, losesNothing, type Output, writeFiles } from './write.js';

/** Creating a file only if it is new holds against another run too. */
function claim(folder: string, name: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), '', { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    throw new InputError(`Cannot write a log in ${folder}: ${reasonOf(error)}. Choose another folder.`);
  }
}

/** Writes all the logs or none, under the first name that is free in each of their folders, and returns that name. */
export function writeLogs(
  root: string,
  logs: { folder: string; content: string }[],
  nameOf: (attempt: number) => string,
): string {
  for (let attempt = 1; ; attempt += 1) {
    const name = nameOf(attempt);
    const files = logs.map(({ folder, content }): Output => ({
      path: join(folder, name),
      content,
      refusal: losesNothing,
    }));
    checkWritable(files, { root });
    let unfinished: string[] = [];
    try {
      for (const { folder } of logs) if (claim(folder, name)) unfinished.push(join(folder, name));
      if (unfinished.length < logs.length) continue;
      writeFiles(files, { root });
      unfinished = [];
      return name;
    } finally {
      for (const path of unfinished) rmSync(path, { force: true });
    }
  }
}
