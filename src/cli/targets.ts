/** The spellings of an audit's scope that prompts for coding agents use. */
import { exists } from '../host/exists.js';
import { InputError } from '../model/errors.js';
import type { Flags } from './flags.js';

const SPELLINGS = 'target:path:<dir>, target:file:<glob>, target:coverage:<path> or mode:all';

/** Turns them into the paths and flags that they stand for. A file that has such a name stays a path. */
export function withTargets(operands: readonly string[], flags: Flags): [paths: string[], flags: Flags] {
  const given = { path: [] as string[], file: flags.files ?? [], coverage: flags.coverageFile ?? [] };
  for (const operand of operands) {
    const [, kind, value] = /^target:(path|file|coverage):(.+)$/s.exec(operand) ?? [];
    if (!/^(?:target|mode):/.test(operand) || exists(operand)) given.path.push(operand);
    else if (value) given[kind as keyof typeof given].push(value);
    else if (operand !== 'mode:all') throw new InputError(`"${operand}" is no scope. Write ${SPELLINGS}.`);
    else if (flags.changed) throw new InputError('mode:all asks for every file, and --changed for some. Drop one.');
  }
  return [given.path, { ...flags, files: given.file, coverageFile: given.coverage }];
}
