/** Which CI steps may run tests that no platform can name. A wrong yes only keeps files in the release plan. */
import { type Layout, pathsBelow } from '../../../model/layout.js';
import { nameOf, pathFrom } from '../../../model/paths.js';
import { wordsOf } from '../../../model/words.js';
import type { Followed } from '../../../toolchains/follow.js';
import { argumentsOf } from '../../../toolchains/go/commands.js';
import { invocationOf } from '../../../toolchains/node/runners.js';
import { startOf } from '../../../toolchains/python/commands.js';
import { textOf } from '../../../toolchains/read.js';
import { scriptsNamedBy, startsNothing, taskRunnerOf } from '../../../toolchains/wrappers.js';
import { listedIn } from './selection.js';

const INSTALLS = /^(?:install|sync|add)$/;
/** Of what their own files say, only a part is read. */
const PARTLY_READ = /^(?:tox|nx)$/;
const RUNS_UNREAD_CODE =
  /(?:^| )(?:(?:swift|go|cargo|dart|npm|pnpm|yarn) run|(?:docker|podman)(?:-compose| compose| buildx)? (?:\S+ )*?(?:run|exec|up|build))(?: |$)/;
const SHELL = /^(?:(?:ba|z)?sh|pwsh|powershell)$/;
const MAY_START_TESTS =
  /(?<!la)test|subprocess|child_process|\b(?:exec|spawn|system|popen|zx|Process)|from \.|['"]\.\.?\//;
const ABOUT_TESTS = /\b(?!latest)(?:\w*tests?|testing|specs?|e2e|coverage)\b/;
const UNEXPANDED = /[$`]/;
const HARMLESS_ACTION =
  /^(?:actions|github|gradle|cypress-io)\/|setup|install|toolchain|cache|checkout|load|report|result|publish|release|pages|label|lint|comment|issue|pull-request|commit|login|credentials|slack|discord|notify|codecov|coveralls|stale|lock|filter|disk-space/i;

export function actionMayRunTests(uses: string): boolean {
  return uses.startsWith('./') || !HARMLESS_ACTION.test(uses.replace(/@.*/, ''));
}

export function startsRunner(layout: Layout, command: Followed): boolean {
  const { words } = command;
  const isBuild = words.some((word) => /^(?:gradlew?|mvn[wd]?)(?:\.bat|\.cmd)?$/.test(nameOf(word)));
  return isBuild || Boolean(invocationOf(words) ?? startOf(layout, command) ?? argumentsOf(words));
}

/** A program of the repository's own, which is no shell script that was followed. */
function startsOwnProgram(layout: Layout, command: Followed): boolean {
  const [program = ''] = command.words;
  const isMissing =
    /^[^/~].*\//.test(program) &&
    !/(?:^|\/)\.?bin\//.test(program) &&
    !layout.has(pathFrom(command.directory, program));
  return (
    isMissing || scriptsNamedBy(layout, command).some((path) => MAY_START_TESTS.test(textOf(layout, path) || 'test'))
  );
}

export function commandMayHideTests(layout: Layout, command: Followed): boolean {
  const { words, directory, isCall, isMisplaced = false } = command;
  const names = words.map(nameOf);
  const [program = ''] = names;
  if (startsNothing(words) || listedIn(command)) return false;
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
    taskRunnerOf(words) !== undefined ||
    RUNS_UNREAD_CODE.test(names.join(' ')) ||
    ABOUT_TESTS.test(wordsOf(words.join(' '))) ||
    startsOwnProgram(layout, command)
  );
}
