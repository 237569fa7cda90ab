/** Which files the arguments of a runner take in, as far as they can be read. */
import { globMatcher } from '../../host/globs.js';
import { isWithin, pathFrom } from '../../model/paths.js';
import { namedBy, operandsOf, patternMatcher, valuesOf } from '../arguments.js';
import { pathBelow } from '../selection.js';
import type { Invocation } from './runners.js';

const TAKES_VALUE =
  /^(?:-[crRtgw]|--(?:config|require|import|loader|reporters?|project|selectProjects|exclude|ignore|grep|env|environment|outputFile|testNamePattern|testPathIgnorePatterns|test-reporter|test-name-pattern|browser|mode|file|dir|root))$/;

function matcherOf(runner: string, directory: string, operand: string): (path: string) => boolean {
  const asPath = globMatcher([pathFrom(directory, operand)]);
  const asPattern = patternMatcher(operand, 'i');
  if (runner === 'jest' || runner === 'playwright') return (path) => asPath(path) || asPattern(`/${path}`);
  if (runner !== 'vitest' && runner !== 'bun:test') return asPath;
  return (path) => asPath(path) || pathBelow(directory, path).toLowerCase().includes(operand.toLowerCase());
}

/** Of a runner's files, those that its arguments take in. */
export function takenBy<File extends { file: string }>(
  { runner, args }: Invocation,
  directory: string,
  files: readonly File[],
): File[] {
  const [inner = '.'] = valuesOf(args, /^--(?:root|dir|rootDir)$/);
  const folder = pathFrom(directory, inner);
  const below = files.filter(({ file }) => isWithin(folder, file));
  const operands = [...operandsOf(args, TAKES_VALUE), ...valuesOf(args, /^--testPathPatterns?$/)];
  const specs = valuesOf(args, /^--spec$/).flatMap((list) => list.split(','));
  const matcher = (operand: string): ((path: string) => boolean) => matcherOf(runner, directory, operand);
  const ignored = valuesOf(args, /^--(?:exclude|ignore|testPathIgnorePatterns)$/);
  const left = new Set(namedBy(ignored, below, matcher));
  return (namedBy([...operands, ...specs], below, matcher) ?? below).filter((file) => !left.has(file));
}
