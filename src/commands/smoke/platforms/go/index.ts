/** `go test`, in each module. */
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { folderOf, isWithin, nameOf, pathIn, pathFrom } from '../../../../model/paths.js';
import { membershipOf } from '../../ci/membership.js';
import { operandsOf, patternMatcher, valuesOf } from '../../../../toolchains/arguments.js';
import { scriptedTiers } from '../../ci/selection.js';
import type { CiCommand, PlatformSupport } from '../support.js';
import { declaredIn } from './declared.js';
import { goLaunches } from './select.js';

const TAKES_VALUE = /^--?(?:run|skip|bench|tags|coverpkg|coverprofile|o|C|exec|ldflags|junitfile|jsonfile)$/;

function argumentsOf(words: string[]): string[] | undefined {
  const [program = '', ...rest] = words.map((word, index) => (index === 0 ? nameOf(word) : word));
  if (/^(?:go|richgo)$/.test(program) && rest[0] === 'test') return rest.includes('-c') ? undefined : rest.slice(1);
  if (program === 'ginkgo') return rest.includes('-r') ? ['./...', ...rest] : rest;
  if (program !== 'gotestsum') return undefined;
  return rest.includes('--') ? [...rest.slice(rest.indexOf('--') + 1), ...valuesOf(rest, /^--packages$/)] : ['./...'];
}

function runBy(layout: Layout, files: readonly InventoryFile[], args: string[], command: CiCommand): InventoryFile[] {
  const directory = pathFrom(command.directory, valuesOf(args, /^-C$/)[0] ?? '.');
  const module = layout.projectOf(pathIn(directory, 'any.go'));
  const patterns = operandsOf(args, TAKES_VALUE).flatMap((word) => {
    // A list that a shell works out is mostly `$(go list ./...)`.
    if (word.includes('$')) return [pathIn(directory, '...')];
    if (module?.name && isWithin(module.name, word))
      return [pathFrom(module.directory, `.${word.slice(module.name.length)}`)];
    return /^\.\.?(?:\/|$)/.test(word) ? [pathFrom(directory, word)] : [];
  });
  const takes = (pattern: string, { file, project }: InventoryFile): boolean =>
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

export const go: PlatformSupport = {
  membership: (layout, files, commands) =>
    membershipOf(commands, (command) => {
      const args = argumentsOf(command.words);
      return args && { runner: 'go test', files: runBy(layout, files, args, command) };
    }),
  generate(files, generation) {
    const { layout } = generation;
    const manifest = ['', ...files.map(({ project }) => project)]
      .map((folder) => pathIn(folder, 'go.mod'))
      .find((path) => layout.has(path) && !path.includes('${{'));
    const version: Record<string, string> = manifest ? { 'go-version-file': manifest } : { 'go-version': 'stable' };
    return {
      ...scriptedTiers('go', files, generation, (selected) => goLaunches(layout, selected, files)),
      setUp: [{ uses: 'actions/setup-go@v6', with: version }],
      notes: ['Commit the scripts in go/. They name test functions, so generate them again when one is added.'],
    };
  },
};
