/** The tests that no adapter runs. They become suites that say so. */
import { isNamedLikeTest } from '../model/file-names.js';
import { isWithin } from '../model/paths.js';
import type { Suite } from '../toolchains/adapter.js';
import { testFilesOf } from '../toolchains/suites.js';
import { type Context, suiteNameOf, type Task } from '../execution/task.js';
import { declaredIn } from './declared.js';

const RESULTS = 'results.xml';

const XCODE = { command: ['xcodebuild', 'test', '-scheme', 'SCHEME', '-destination', 'DESTINATION'] };

/** Languages that are not parsed, in which a file with a test's name is a test that no supported build runs. */
const FOREIGN_TEST = /\.(bats|clj|cr|dart|elm|erl|exs|hs|jl|lua|nim|php|zig)$/;

interface Stray {
  file: string;
  directory: string;
  framework: string;
}

function problemOf({ directory, framework }: Stray, files: readonly string[]): string {
  const name = suiteNameOf(directory, framework);
  const suite = { name, ...(framework === 'xcode' ? XCODE : { command: ['PROGRAM', 'ARGUMENT'], results: [RESULTS] }) };
  const others = files.length > 1 ? ` and ${files.length - 1} more` : '';
  return [
    `testworth knows no command that runs the tests in ${files[0]}${others}.`,
    'To run them, give a command and any result files that it writes in testworth.config.json:',
    `  ${JSON.stringify({ run: { suites: [suite] } })}`,
    'To leave them out:',
    `  ${JSON.stringify({ run: { exclude: [name] } })}`,
  ].join('\n');
}

/** Reads only the files in doubt, so that a helper in a test folder is not taken for a suite. */
async function straysAmong(context: Context, suites: readonly Suite[]): Promise<Stray[]> {
  const { layout } = context;
  const claimed = new Set(suites.flatMap(({ testFiles }) => testFiles));
  const paths = [...testFilesOf(layout).values()]
    .flat()
    .filter((file) => layout.languageOf(file) && !claimed.has(file));
  return (await declaredIn(context, paths)).map(({ file, framework }) => {
    const project = layout.projectOf(file);
    return { file, directory: project?.directory ?? '', framework: project?.stack === 'swift' ? 'xcode' : framework };
  });
}

export async function unclaimedTasks(context: Context, suites: readonly Suite[]): Promise<Task[]> {
  const foreign = (testFilesOf(context.layout).get(undefined) ?? []).flatMap((file) => {
    const framework = FOREIGN_TEST.exec(file)?.[1];
    return framework && isNamedLikeTest(file) ? [{ file, directory: '', framework }] : [];
  });
  const groups = new Map<string, { first: Stray; files: Set<string> }>();
  for (const stray of [...(await straysAmong(context, suites)), ...foreign]) {
    const name = suiteNameOf(stray.directory, stray.framework);
    if (!groups.has(name)) groups.set(name, { first: stray, files: new Set() });
    groups.get(name)!.files.add(stray.file);
  }
  return [...groups].map(([name, { first, files }]) => ({
    name,
    framework: first.framework,
    directory: first.directory,
    testFiles: [...files],
    plan: () => ({ problem: problemOf(first, [...files]) }),
  }));
}

/**
 * C, Scala, shell and the like. Another build may run them, or they may be fixtures, so they get a warning and no
 * suite with an error.
 */
export function unrunWarnings({ layout }: Context, found: readonly Task[], target: string): string[] {
  const claimed = new Set(found.flatMap(({ testFiles }) => testFiles ?? []));
  const files = [...testFilesOf(layout).values()]
    .flat()
    .filter((file) => !layout.languageOf(file) && isNamedLikeTest(file) && !claimed.has(file))
    .filter((file) => isWithin(target, file));
  if (files.length === 0) return [];
  const others = files.length > 1 ? ` and ${files.length - 1} more` : '';
  return [
    `No suite was made for ${files[0]}${others}: testworth knows no runner for the language. ` +
      'If no other suite runs these tests, add their command under run.suites in the config.',
  ];
}
