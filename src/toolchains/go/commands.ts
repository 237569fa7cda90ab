/** Recognises `go test` and its wrappers, and says which files they take in. */
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin, nameOf, pathIn, pathFrom } from '../../model/paths.js';
import { operandsOf, patternMatcher, valuesOf } from '../arguments.js';
import { declaredIn } from './declared.js';

const TAKES_VALUE = /^--?(?:run|skip|bench|tags|coverpkg|coverprofile|o|C|exec|ldflags|junitfile|jsonfile)$/;

/** In place of running each test binary, go then says how it would. */
export const BUILD_ONLY = `-exec=${process.platform === 'win32' ? 'cmd /c echo' : 'echo'}`;

/** The arguments that a command hands to `go test`, if it starts that. */
export function argumentsOf(words: string[]): string[] | undefined {
  const [program = '', ...rest] = words.map((word, index) => (index === 0 ? nameOf(word) : word));
  if (/^(?:go|richgo)$/.test(program) && rest[0] === 'test') return rest.includes('-c') ? undefined : rest.slice(1);
  if (program === 'ginkgo') return rest.includes('-r') ? ['./...', ...rest] : rest;
  if (program !== 'gotestsum') return undefined;
  return rest.includes('--') ? [...rest.slice(rest.indexOf('--') + 1), ...valuesOf(rest, /^--packages$/)] : ['./...'];
}

export function takenBy<File extends { file: string; project: string }>(
  layout: Layout,
  args: string[],
  from: string,
  files: readonly File[],
): File[] {
  const directory = pathFrom(from, valuesOf(args, /^-C$/)[0] ?? '.');
  const module = layout.projectOf(pathIn(directory, 'any.go'));
  const patterns = operandsOf(args, TAKES_VALUE).flatMap((word) => {
    // A list that a shell works out is mostly `$(go list ./...)`.
    if (word.includes('$')) return [pathIn(directory, '...')];
    if (module?.name && isWithin(module.name, word))
      return [pathFrom(module.directory, `.${word.slice(module.name.length)}`)];
    return /^\.\.?(?:\/|$)/.test(word) ? [pathFrom(directory, word)] : [];
  });
  const takes = (pattern: string, { file, project }: File): boolean =>
    nameOf(pattern) === '...'
      ? isWithin(folderOf(pattern), file) && isWithin(project, folderOf(pattern))
      : pattern === folderOf(file) || pattern === file;
  const tags = valuesOf(args, /^--?tags$/).flatMap((list) => list.split(/[ ,]/));
  const [run = ''] = valuesOf(args, /^--?run$/).filter((pattern) => !/\$[\w{(]/.test(pattern));
  const matches = patternMatcher(run.split('/')[0] ?? '');
  return files
    .filter((file) => (patterns.length > 0 ? patterns : [directory]).some((pattern) => takes(pattern, file)))
    .filter(({ file }) => {
      const { tags: needed, functions } = declaredIn(layout, file);
      const isBuilt = needed.every((tag) => tags.some((given) => given === tag || given.includes('$')));
      return isBuilt && (functions.length === 0 ? run !== '^$' : functions.some(({ name }) => matches(name)));
    });
}
