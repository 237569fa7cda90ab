/** The command with which a project runs its tests: `make test`, else tox's. */
import type { Layout } from '../../model/layout.js';
import { nameOf, pathIn } from '../../model/paths.js';
import { commandsOf, type Followed } from '../follow.js';
import { textOf } from '../read.js';
import { makeTargets } from '../shell/make.js';
import { type Start, startOf } from './commands.js';
import { toxBase } from './tox.js';

export interface OwnCommand {
  name: string;
  start: Start;
  /** Those of its variables whose values are known. */
  variables: Record<string, string>;
  /** It installs nothing and starts no container, so `name` can run as it is. */
  runsWhole: boolean;
  /** `start` and `variables` are all that it does to set the tests up. */
  isPlain: boolean;
  startsOnce: boolean;
}

const INSTALLS =
  /^(?:\w*install|\w*-?sync|--with\S*|docker(?:-compose)?|podman|tox|nox|hatch|uvx|pipx|venv|virtualenv|develop)$/;
/** These fetch what they need, and their tests are suites of their own. */
const OTHER_BUILD = /^(?:np[mx]|yarn|pnpm|go|cargo|mvnw?|gradlew?|bundle|dotnet)$/;
const ONLY_STARTS = /^(?:-.*|python[\d.]*|coverage|uv|poetry|pdm|pipenv|run)$/;
const UNKNOWN = /[$`{]/;
/** What the tests do never depends on these. */
const IDLE_VARIABLE = /^(?:COVERAGE|PIP|UV|VIRTUALENV)_/;
const IDLE_COMMAND =
  /^(?:coverage|ruff|flake8|mypy|black|isort|pylint|pyright|pre-commit|rm|mkdir|activate|--version|-V|freeze|list)$/;
const HIDDEN_IN_TOX = /^(?:change_?dir|commands_pre)\b|\bfile\|/m;
const HIDDEN_IN_MAKE = /^(?:export|-?include|\.EXPORT_ALL)|: *export /m;

function installs(layout: Layout, { words, directory }: Followed): boolean {
  if (OTHER_BUILD.test(nameOf(words[0]!))) return true;
  if (words[0] !== 'make') return words.some((word) => INSTALLS.test(nameOf(word)));
  // A prerequisite whose rule cannot be read mostly makes the environment.
  return words.slice(1).some((word) => !/^-|=/.test(word) && makeTargets(layout, [word], directory).length === 0);
}

/** A command before the tests that may prepare something for them. Installing is the user's part. */
function prepares(layout: Layout, command: Followed): boolean {
  return (
    !command.isCall && !installs(layout, command) && !command.words.some((word) => IDLE_COMMAND.test(nameOf(word)))
  );
}

function read(layout: Layout, directory: string, name: string): OwnCommand | undefined {
  const commands = commandsOf(layout, { text: name, directory, variables: {} });
  const starts = commands.flatMap((command, index) => {
    const start = command.isCall ? undefined : startOf(layout, command);
    const given = Object.entries(command.variables).filter(([key]) => /^[A-Za-z_]/.test(key));
    return start ? [{ start, given, index }] : [];
  });
  const projectOf = (folder: string): unknown => layout.projectOf(pathIn(folder, 'any.py'));
  if (!starts[0] || starts.some(({ start }) => projectOf(start.directory) !== projectOf(directory))) return undefined;
  const [{ start, given, index }] = starts;
  const hasOtherSetUp =
    (name === 'tox'
      ? HIDDEN_IN_TOX.test(toxBase(layout, directory))
      : HIDDEN_IN_MAKE.test(textOf(layout, pathIn(directory, 'Makefile')))) ||
    commands.some(
      ({ words: [program, path = ''] }) => /^(?:source|\.)$/.test(program!) && nameOf(path) !== 'activate',
    ) ||
    commands.slice(0, index).some((command) => prepares(layout, command));
  const startsOnce = starts.length === 1;
  return {
    name,
    start,
    variables: Object.fromEntries(given.filter(([, value]) => !UNKNOWN.test(value))),
    runsWhole: !commands.some((command) => installs(layout, command)),
    startsOnce,
    isPlain:
      startsOnce &&
      !hasOtherSetUp &&
      given.every(([key, value]) => IDLE_VARIABLE.test(key) || !UNKNOWN.test(value)) &&
      start.before.every((word) => ONLY_STARTS.test(nameOf(word))) &&
      !start.args.some((word) => UNKNOWN.test(word)),
  };
}

export function ownCommandOf(layout: Layout, directory: string): OwnCommand | undefined {
  return read(layout, directory, 'make test') ?? read(layout, directory, 'tox');
}
