/** Which CI steps may run tests that no platform can name. A wrong yes only keeps files in the release plan. */
import { type Layout, pathsBelow } from '../../../model/layout.js';
import { nameOf, pathFrom } from '../../../model/paths.js';
import { wordsOf } from '../../../model/words.js';
import type { Followed } from '../../../toolchains/follow.js';
import { argumentsOf } from '../../../toolchains/go/commands.js';
import { invocationOf, runsNoTests } from '../../../toolchains/node/runners.js';
import { startOf } from '../../../toolchains/python/commands.js';
import { textOf } from '../../../toolchains/read.js';
import { listedIn } from './selection.js';

const UTILITY =
  /^(?:\[\[|local|read|declare|unset|return|chmod|chown|ln|sed|awk|jq|tee|head|tail|sort|diff|tar|zip|unzip|curl|wget|gh|brew|apt(?:-get)?|pip3?|ruff|mypy|black|flake8|codecov|sha\d*sum)$/;
const INSTALLS = /^(?:install|sync|add)$/;
/** They run what a file of their own says. Of tox's and Nx's, only a part is read. */
const TASK_RUNNER =
  /^(?:fastlane|rake|just|task|mage|nox|hatch|poe|invoke|mise|bazel(?:isk)?|buck2?|pants|sbt|ant|earthly|dagger|make|turbo|lerna|gulp|grunt|flank|marathon|karma|eval|ssh)$/;
const PARTLY_READ = /^(?:tox|nx)$/;
const RUNS_UNREAD_CODE =
  /(?:^| )(?:(?:swift|go|cargo|dart|npm|pnpm|yarn) run|(?:docker|podman)(?:-compose| compose| buildx)? (?:\S+ )*?(?:run|exec|up|build))(?: |$)/;
const SHELL = /^(?:(?:ba|z)?sh|pwsh|powershell)$/;
const SCRIPT = /(?:\.(?:[cm]?[jt]s|py|rb|pl|sh|bash|ps1|bat|cmd|swift|kts)|(?:^|\/)[^./]+)$/;
const MAY_START_TESTS =
  /(?<!la)test|subprocess|child_process|\b(?:exec|spawn|system|popen|zx|Process)|from \.|['"]\.\.?\//;
const ABOUT_TESTS = /\b(?!latest)(?:\w*tests?|testing|specs?|e2e|coverage)\b/;
const UNEXPANDED = /[$`]/;
const HARMLESS_ACTION =
  /^(?:actions|github|gradle|cypress-io)\/|setup|install|toolchain|cache|checkout|load|report|result|publish|release|pages|label|lint|comment|issue|pull-request|commit|login|credentials|slack|discord|notify|codecov|coveralls|stale|lock|filter|disk-space/i;

export function actionMayRunTests(uses: string): boolean {
  return uses.startsWith('./') || !HARMLESS_ACTION.test(uses.replace(/@.*/, ''));
}

function startsRunner(layout: Layout, command: Followed): boolean {
  const { words } = command;
  const isBuild = words.some((word) => /^(?:gradlew?|mvn[wd]?)(?:\.bat|\.cmd)?$/.test(nameOf(word)));
  return isBuild || Boolean(invocationOf(words) ?? startOf(layout, command) ?? argumentsOf(words));
}

/** A program of the repository's own, which is no shell script that was followed. */
function startsOwnProgram(layout: Layout, { words, directory }: Followed): boolean {
  return words.some((word, index) => {
    const module = word.replaceAll('.', '/');
    const names = words[index - 1] === '-m' ? [`${module}.py`, `${module}/__main__.py`] : [word];
    const path = names.map((name) => pathFrom(directory, name)).find((each) => SCRIPT.test(each) && layout.has(each));
    if (path === undefined) return index === 0 && /^[^/~].*\//.test(word) && !/(?:^|\/)\.?bin\//.test(word);
    return MAY_START_TESTS.test(textOf(layout, path) || 'test');
  });
}

export function commandMayHideTests(layout: Layout, command: Followed): boolean {
  const { words, directory, isCall, isMisplaced = false } = command;
  const names = words.map(nameOf);
  const [program = ''] = names;
  if (runsNoTests(words) || UTILITY.test(program) || listedIn(command)) return false;
  const isRunner = startsRunner(layout, command);
  if (!isRunner && words.slice(0, 4).some((word) => INSTALLS.test(word))) return false;
  if (names.some((name) => PARTLY_READ.test(name))) return true;
  if (isCall) return isMisplaced;
  // The iOS platform says for itself what it cannot follow in these.
  if (names.includes('xcodebuild') || /(?:^| )swift test\b/.test(names.join(' '))) return false;
  if (isRunner) {
    const isElsewhere = isMisplaced || (directory !== '' && pathsBelow(layout.files, directory).length === 0);
    const hasUnknownOperand = words.some((word) => !word.startsWith('-') && UNEXPANDED.test(word));
    return isElsewhere || hasUnknownOperand || /^(?:docker|podman)/.test(program);
  }
  return (
    UNEXPANDED.test(program) ||
    SHELL.test(program) ||
    (/^(?:npm|pnpm|yarn|bun)$/.test(program) && UNEXPANDED.test(words[1] ?? '')) ||
    names.some((name) => TASK_RUNNER.test(name)) ||
    RUNS_UNREAD_CODE.test(names.join(' ')) ||
    ABOUT_TESTS.test(wordsOf(words.join(' '))) ||
    startsOwnProgram(layout, command)
  );
}
