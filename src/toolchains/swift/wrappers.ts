/** Which of the programs that are not read may start Swift tests. */
import type { Layout } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import { isWithin, pathFrom, upwardsFrom } from '../../model/paths.js';
import { valuesOf } from '../arguments.js';
import { textOf } from '../read.js';
import { programOf, scriptsNamedBy, type Step, taskRunnerOf } from '../wrappers.js';
import { type Build, ownFiles } from './build.js';

const STARTS_TESTS = /xcodebuild|\bswift["',\s]+test\b|\bfastlane\b|\b(?:tuist|bazel(?:isk)?)["',\s]+test\b/;

const startsTests = memoised((layout: Layout, file: string): boolean => STARTS_TESTS.test(textOf(layout, file)));

/** The repository's files that hold the program which a command starts, where they are not shell scripts. */
function sourcesOf({ layout, packages }: Build, command: Step): string[] {
  const { words, directory } = command;
  const swift = programOf(words, /^swift$/);
  if (swift?.[1] === 'run') {
    const start = pathFrom(directory, valuesOf(swift, /^--package-path$/)[0] ?? '');
    const folder = upwardsFrom(start).find((each) => packages.some((one) => one.folder === each));
    return folder === undefined ? [] : ownFiles(layout, /\.swift$/).filter((file) => isWithin(folder, file));
  }
  const files = taskRunnerOf(words)?.files;
  if (!files) return scriptsNamedBy(layout, command);
  return words.some((word) => /test|spec|check|^ci$|\$/i.test(word)) ? ownFiles(layout, files) : [];
}

/** Why a command that is neither xcodebuild nor `swift test` may still run Swift tests. */
export function hiddenTests(build: Build, command: Step): string | undefined {
  const { words, isCall } = command;
  if (isCall) return undefined;
  const [, ...lane] = programOf(words, /^fastlane$/) ?? [];
  if (lane.length > 0) {
    const isOther = /^(?:android|-.*|install_plugins|update_plugins|match|sigh|gym|pilot|deliver|env|lanes)$/.test(
      lane[0]!,
    );
    return isOther ? undefined : `fastlane's "${lane.join(' ')}" is in no Fastfile here`;
  }
  // The program may also be a variable, as in `$XCODEBUILD test`.
  const tool = programOf(words, /^(?:tuist|bazel(?:isk)?|xctool)$/) ?? (words[0]?.includes('$') ? words : undefined);
  const isUnread =
    tool?.some((word) => /^(?:test|test-without-building|run-tests)$/.test(word)) ||
    (words[0] === 'eval' && words.some((word) => STARTS_TESTS.test(word))) ||
    sourcesOf(build, command).some((file) => startsTests(build.layout, file));
  return isUnread ? `"${words.slice(0, 6).join(' ')}" may start them, and is not read` : undefined;
}
