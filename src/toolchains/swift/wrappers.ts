/** Sees through the programs that start Swift tests, or says that it cannot. */
import { loadWasmParser } from '../../analysis/syntax/wasm-parser.js';
import { readBinary } from '../../host/binary.js';
import type { Layout } from '../../model/layout.js';
import { isWithin, nameOf, pathFrom, upwardsFrom } from '../../model/paths.js';
import { valuesOf } from '../arguments.js';
import { textOf } from '../read.js';
import type { Command, Script } from '../shell/commands.js';
import { type Build, ownFiles } from './build.js';
import { laneScripts } from './fastlane.js';

/** A command, with what the reader of scripts knows of it. */
export type Step = Command & { isCall?: boolean };
/** Adds the commands of the lanes that a command runs. `isCall` marks the lanes that were found. */
export type LaneReader = (layout: Layout, command: Step) => Step[];

const STARTS_TESTS = /xcodebuild|\bswift["',\s]+test\b|\bfastlane\b|\b(?:tuist|bazel(?:isk)?)["',\s]+test\b/;
const INSTALLS = /^(?:brew|gem|which|command|type|apt(?:-get)?|pip3?)$/;
const INTERPRETER = /^(?:ruby|python3?|node|swift|perl|bash|zsh|sh|source|\.)$/;
const TASK_FILES: Record<string, RegExp> = {
  rake: /(?:^|\/)Rakefile$|\.rake$/,
  just: /(?:^|\/)\.?justfile$/i,
  task: /(?:^|\/)Taskfile\.ya?ml$/,
  mise: /(?:^|\/)\.?mise(?:\.toml$|[-/]tasks\/|\/config\.toml$)/,
  make: /(?:^|\/)Makefile$|\.mk$/,
};

/** The words from the program on, without what only launches it. */
export function programOf(words: readonly string[], program: RegExp): string[] | undefined {
  const start = INSTALLS.test(words[0] ?? '') ? -1 : words.findIndex((word) => program.test(nameOf(word)));
  return start < 0 ? undefined : [nameOf(words[start]!), ...words.slice(start + 1)];
}

export async function loadLaneReader(follow: (layout: Layout, script: Script) => Step[]): Promise<LaneReader> {
  const parse = await loadWasmParser('ruby', readBinary);
  const read = (layout: Layout, command: Step, depth: number): Step[] => {
    const args = depth < 3 && programOf(command.words, /^fastlane$/)?.slice(1);
    const scripts = args && laneScripts(layout, parse, command, args);
    if (!scripts) return [command];
    const inner = scripts.flatMap((script) => follow(layout, script));
    return [{ ...command, isCall: true }, ...inner.flatMap((each) => read(layout, each, depth + 1))];
  };
  return (layout, command) => read(layout, command, 0);
}

/** The repository's files that hold the program which a command starts, where they are not shell scripts. */
function sourcesOf({ layout, packages }: Build, { words, directory }: Command): string[] {
  const swift = programOf(words, /^swift$/);
  if (swift?.[1] === 'run') {
    const start = pathFrom(directory, valuesOf(swift, /^--package-path$/)[0] ?? '');
    const folder = upwardsFrom(start).find((each) => packages.some((one) => one.folder === each));
    return folder === undefined ? [] : ownFiles(layout, /\.swift$/).filter((file) => isWithin(folder, file));
  }
  const [runner] = programOf(words, /^(?:rake|just|task|mise|make)$/) ?? [];
  if (runner)
    return words.some((word) => /test|spec|check|^ci$|\$/i.test(word)) ? ownFiles(layout, TASK_FILES[runner]!) : [];
  const [, ...handed] = programOf(words, INTERPRETER) ?? ['', words[0] ?? ''];
  return handed
    .filter((word) => word[0] !== '-')
    .slice(0, 1)
    .flatMap((word) =>
      word.includes('$') ? layout.files.filter((file) => nameOf(file) === nameOf(word)) : pathFrom(directory, word),
    );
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
    sourcesOf(build, command).some((file) => STARTS_TESTS.test(textOf(build.layout, file)));
  return isUnread ? `"${words.slice(0, 6).join(' ')}" may start them, and is not read` : undefined;
}
