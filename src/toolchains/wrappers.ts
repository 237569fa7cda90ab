/** The programs that may start tests out of sight: task runners, and the repository's own. */
import type { Layout } from '../model/layout.js';
import { nameOf, pathFrom } from '../model/paths.js';
import { runsNoTests } from './node/runners.js';
import type { Command } from './shell/commands.js';

/** A command, with what the reader of scripts knows of it. */
export type Step = Command & { isCall?: boolean };

const UTILITY =
  /^(?:\[\[|local|read|declare|unset|return|which|type|chmod|chown|ln|sed|awk|jq|tee|head|tail|sort|diff|tar|zip|unzip|curl|wget|gh|brew|apt(?:-get)?|pip3?|ruff|mypy|black|flake8|codecov|sha\d*sum)$/;
const SCRIPT = /(?:\.(?:[cm]?[jt]s|py|rb|pl|sh|bash|ps1|bat|cmd|swift|kts)|(?:^|\/)[^./]+)$/;
/** They run what a file of their own says. */
const TASK_RUNNER =
  /^(?:fastlane|rake|just|task|mage|nox|hatch|poe|invoke|mise|bazel(?:isk)?|buck2?|pants|sbt|ant|earthly|dagger|make|turbo|lerna|gulp|grunt|flank|marathon|karma|eval|ssh)$/;
const TASK_FILES: Record<string, RegExp> = {
  rake: /(?:^|\/)Rakefile$|\.rake$/,
  just: /(?:^|\/)\.?justfile$/i,
  task: /(?:^|\/)Taskfile\.ya?ml$/,
  mise: /(?:^|\/)\.?mise(?:\.toml$|[-/]tasks\/|\/config\.toml$)/,
  make: /(?:^|\/)Makefile$|\.mk$/,
};

/** It at most mentions the programs and files that it is given. */
export function startsNothing(words: readonly string[]): boolean {
  return runsNoTests(words) || UTILITY.test(nameOf(words[0] ?? ''));
}

/** The words from the program on, without what only launches it. */
export function programOf(words: readonly string[], program: RegExp): string[] | undefined {
  const isMentioned = UTILITY.test(words[0] ?? '') || /^(?:command|gem)$/.test(words[0] ?? '');
  const start = isMentioned ? -1 : words.findIndex((word) => program.test(nameOf(word)));
  return start < 0 ? undefined : [nameOf(words[start]!), ...words.slice(start + 1)];
}

/** `files` matches those that hold its tasks, where they are known. */
export function taskRunnerOf(words: readonly string[]): { files: RegExp | undefined } | undefined {
  const runner = startsNothing(words) ? undefined : words.map(nameOf).find((name) => TASK_RUNNER.test(name));
  return runner === undefined ? undefined : { files: TASK_FILES[runner] };
}

/** The repository's own scripts and modules that a command names. Behind a variable, any file of the name may be meant. */
export function scriptsNamedBy(layout: Layout, { words, directory }: Command): string[] {
  return (startsNothing(words) ? [] : words).flatMap((word, index) => {
    const [module, own] = [word.replaceAll('.', '/'), nameOf(word)];
    const names = words[index - 1] === '-m' ? [`${module}.py`, `${module}/__main__.py`] : [word];
    const paths = word.includes('$')
      ? layout.files.filter((file) => file.endsWith(own) && nameOf(file) === own)
      : names.map((name) => pathFrom(directory, name));
    return paths.filter((path) => (index === 0 || SCRIPT.test(path)) && layout.has(path));
  });
}
