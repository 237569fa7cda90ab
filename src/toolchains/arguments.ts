/** Reads a runner's command line, to tell which files it takes in. */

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
export function namedBy<File extends { file: string }>(
  operands: readonly string[],
  files: readonly File[],
  matcherOf: (operand: string) => (path: string) => boolean,
): File[] | undefined {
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
