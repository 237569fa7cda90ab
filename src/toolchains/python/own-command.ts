/** The command with which a project runs its tests: `make test`, else tox's. */
import type { Layout } from '../../model/layout.js';
import { nameOf, pathIn } from '../../model/paths.js';
import { commandsOf, type Followed } from '../follow.js';
import { textOf } from '../read.js';
import { makeTargets } from '../shell/make.js';
import { type Start, startOf } from './commands.js';

export interface OwnCommand {
  name: string;
  start: Start;
  /** Those of its variables whose values are known. */
  variables: Record<string, string>;
  /** It installs nothing and starts no container, so `name` can run as it is. */
  runsWhole: boolean;
  /** `start` and `variables` are all that it does to set the tests up. */
  isPlain: boolean;
}

const INSTALLS =
  /^(?:\w*install|\w*-?sync|--with\S*|docker(?:-compose)?|podman|tox|nox|hatch|uvx|pipx|venv|virtualenv|develop)$/;
/** These fetch what they need, and their tests are suites of their own. */
const OTHER_BUILD = /^(?:np[mx]|yarn|pnpm|go|cargo|mvnw?|gradlew?|bundle|dotnet)$/;
const ONLY_STARTS = /^(?:-.*|python[\d.]*|coverage|uv|poetry|pdm|pipenv|run)$/;
const UNKNOWN = /[$`{]/;

function installs(layout: Layout, { words, directory }: Followed): boolean {
  if (OTHER_BUILD.test(nameOf(words[0]!))) return true;
  if (words[0] !== 'make') return words.some((word) => INSTALLS.test(nameOf(word)));
  // A prerequisite whose rule cannot be read mostly makes the environment.
  return words.slice(1).some((word) => !/^-|=/.test(word) && makeTargets(layout, [word], directory).length === 0);
}

function read(layout: Layout, directory: string, name: string): OwnCommand | undefined {
  const commands = commandsOf(layout, { text: name, directory, variables: {} });
  const starts = commands.flatMap((command) => {
    const start = command.isCall ? undefined : startOf(layout, command);
    return start ? [{ start, given: Object.entries(command.variables).filter(([key]) => /^[A-Za-z_]/.test(key)) }] : [];
  });
  const projectOf = (folder: string): unknown => layout.projectOf(pathIn(folder, 'any.py'));
  if (!starts[0] || starts.some(({ start }) => projectOf(start.directory) !== projectOf(directory))) return undefined;
  const [{ start, given }] = starts;
  const known = given.filter(([, value]) => !UNKNOWN.test(value));
  const hidden = name === 'tox' ? /^(?:change_?dir|commands_pre)\b/m : /^(?:export|-?include|\.EXPORT_ALL)|: *export /m;
  const hasHiddenSetUp =
    hidden.test(textOf(layout, pathIn(directory, name === 'tox' ? 'tox.ini' : 'Makefile'))) ||
    commands.some(({ words: [program, file = ''] }) => /^(?:source|\.)$/.test(program!) && nameOf(file) !== 'activate');
  return {
    name,
    start,
    variables: Object.fromEntries(known),
    runsWhole: !commands.some((command) => installs(layout, command)),
    isPlain:
      starts.length === 1 &&
      !hasHiddenSetUp &&
      known.length === given.length &&
      start.before.every((word) => ONLY_STARTS.test(nameOf(word))) &&
      !start.args.some((word) => UNKNOWN.test(word)),
  };
}

export function ownCommandOf(layout: Layout, directory: string): OwnCommand | undefined {
  return read(layout, directory, 'make test') ?? read(layout, directory, 'tox');
}
