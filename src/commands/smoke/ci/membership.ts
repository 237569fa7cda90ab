/** What the platforms share in telling which files a runner's command line takes in. */
import type { InventoryFile } from '../../../model/smoke.js';
import { nameOf } from '../../../model/paths.js';
import type { CiCommand, Membership } from '../platforms/support.js';

/** `runs` gives the runner that a command starts, and the files that it takes in. */
export function membershipOf(
  commands: readonly CiCommand[],
  runs: (command: CiCommand) => { runner: string; files: InventoryFile[] } | undefined,
): Membership {
  const plans = new Map<string, string[]>();
  for (const command of commands) {
    const { runner, files = [] } = runs(command) ?? {};
    const name = `${nameOf(command.source)} (${runner})`;
    for (const { file } of files) plans.set(file, [...new Set([...(plans.get(file) ?? []), name])]);
  }
  return { plans, warnings: [] };
}

/** The values of a flag, whether they follow `=` or a space. */
export function valuesOf(args: readonly string[], flag: RegExp): string[] {
  return args.flatMap((word, index) => {
    const [name = '', ...value] = word.split('=');
    if (!flag.test(name)) return [];
    return value.length > 0 ? [value.join('=')] : args.slice(index + 1, index + 2);
  });
}

export function operandsOf(args: readonly string[], takesValue: RegExp): string[] {
  return args.filter((word, index) => !word.startsWith('-') && !takesValue.test(args[index - 1] ?? ''));
}

/** The files that the operands name. One that names none may be the value of a flag, or unknown, and narrows nothing. */
export function namedBy(
  operands: readonly string[],
  files: InventoryFile[],
  matcherOf: (operand: string) => (path: string) => boolean,
): InventoryFile[] | undefined {
  const matchers = operands.map(matcherOf);
  const named = files.filter(({ file }) => matchers.some((matches) => matches(file)));
  return named.length > 0 ? named : undefined;
}

/** A pattern that JavaScript cannot read is taken to match. */
export function patternMatcher(pattern: string, flags = ''): (text: string) => boolean {
  try {
    const regex = new RegExp(pattern, flags);
    return (text) => regex.test(text);
  } catch {
    return () => true;
  }
}
