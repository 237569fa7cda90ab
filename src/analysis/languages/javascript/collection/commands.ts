/** What a package's scripts run, where that is not left to a config. */
import { posix } from 'node:path';
import { pathsBelow } from '../../../../model/layout.js';
import type { Project } from '../../../../model/project.js';
import { filesLike } from '../../contract/layout-files.js';
import type { Repository } from '../../contract/names.js';
import { matching, type Run } from './patterns.js';

const COMMANDS: [string, RegExp][] = [
  ['jest', /(?:^|[\s/])jest(?:\.js)?(?=\s|$)/],
  ['vitest', /(?:^|[\s/])vitest(?=\s|$)/],
  ['mocha', /(?:^|[\s/])(?:_|ts-)?mocha(?=\s|$)/],
  ['node:test', /\b(?:node|tsx)\s(?:.*\s)?--test(?=\s|$)/],
  ['playwright', /\bplaywright test\b/],
  ['cypress', /\bcypress (?:run|open)\b/],
  ['jasmine', /(?:^|[\s/])jasmine(?=\s|$)/],
  ['ava', /(?:^|[\s/])ava(?=\s|$)/],
];
/** Tools that find tests in ways that are not read here. */
const OTHER_RUNNER =
  /\b(?:karma|gulp|grunt|make|wtr|web-test-runner|wdio|testem|tape?|uvu|borp|(?:ng|nx|bun|deno|ember|craco|vp|[\w-]+-scripts|vue-cli-service) (?:run-many|test))\b/;
const OWN_PROGRAM = /(?:\b(?:node|tsx|ts-node|bash|sh)\s+(?:-\S+\s+)*|^\s*(?=\.\/))(\S+)/;
const RUNS_NO_TESTS_ITSELF =
  /^\s*(?:npm|pnpm|yarn|turbo|lerna|run-[sp]|npm-run-all|tsc|tsd|\w*lint|xo|standard|prettier|echo|exit|rimraf|rm)\b/;
const MOVES_THE_SEARCH = /--(?:testMatch|testRegex|rootDir|roots|projects|dir|root|config\s+\S*specPattern)\b|[$`]/;
const MOCHA_CONFIG = /(?:^|\/)(?:\.mocharc|mocha\.opts)/;
const NODE_DEFAULTS = ['**/*[._-]test.*', '**/test-*.*', '**/test.*', '**/test/**'];

export interface Commands {
  runs: Run[];
  /** The runners that some script starts, each with the config that it names, if any. */
  started: { runner: string; config?: string }[];
}

function pathsIn(words: string, { directory }: Project, { layout }: Repository): string[] {
  const isThere = (path: string): boolean => layout.has(path) || pathsBelow(layout.files, path).length > 0;
  return words
    .replaceAll(/(?:^|\s)(?:-r|--(?:require|import|loader|config|file|reporter|ignore|exclude))[ =]\S+|["'\\]/g, '')
    .split(/\s+|=/)
    .filter(
      (word) => /^[^-]/.test(word) && (/[*{]/.test(word) || isThere(posix.join(directory, word).replace(/\/$/, ''))),
    );
}

/** Mocha goes into the folders of a folder only when it is told to. */
function mochaPatterns(words: string, paths: string[], project: Project, repository: Repository): string[] | undefined {
  const configs = filesLike(repository.layout, MOCHA_CONFIG);
  const manifest = repository.text(posix.join(project.directory, 'package.json'));
  const settings = [
    words,
    ...configs.map((path) => repository.text(path)),
    /"mocha":\s*\{[^}]*/.exec(manifest ?? ''),
  ].join('\n');
  const specs = project.runnerSettings.spec ?? [];
  if (
    /--(?:config|opts)\b|\bextends\b|\.\.\.|require\(/.test(settings) ||
    (/\bspec"?:/.test(settings) && specs.length === 0)
  )
    return undefined;
  const named = [...paths, ...specs];
  const below = settings.includes('recursive') ? '**' : '*';
  return (named.length > 0 ? named : ['test']).map((path) =>
    /[*{]|\.\w+$/.test(path) ? path : posix.join(path, below),
  );
}

/** Whether a command that starts no known runner may still load tests. */
function mayRunTests(name: string, command: string, { directory }: Project, repository: Repository): boolean {
  if (!/test|spec|e2e/.test(name)) return false;
  if (OTHER_RUNNER.test(command)) return true;
  const program = OWN_PROGRAM.exec(command)?.[1];
  if (!program) return name === 'test' && !RUNS_NO_TESTS_ITSELF.test(command);
  const path = posix.join(directory, program);
  const text = repository.layout.has(path) ? repository.text(path) : undefined;
  return text === undefined || /jest|vitest|mocha|jasmine|playwright|cypress|node:test|--test|glob|readdir/i.test(text);
}

export function readCommands(scripts: Record<string, unknown>, project: Project, repository: Repository): Commands {
  const source = posix.join(project.directory, 'package.json');
  const found: Commands = { runs: [], started: [] };
  for (const [name, script] of Object.entries(scripts)) {
    for (const command of String(script).split(/&&|\|\||;/)) {
      const [runner, pattern] = COMMANDS.find(([, one]) => one.test(command)) ?? [];
      if (!runner || !pattern) {
        if (mayRunTests(name, command, project, repository)) found.runs.push({ source });
        continue;
      }
      const words = command.split(pattern).at(-1) ?? '';
      const paths = pathsIn(words, project, repository);
      const add = (patterns: string[] | undefined): void =>
        void found.runs.push({ runner, source, loads: patterns && matching(project.directory || '.', patterns) });
      if (MOVES_THE_SEARCH.test(words) || /\b(?:cd|xargs|glob)\s/.test(String(script))) add(undefined);
      else if (runner === 'mocha') add(mochaPatterns(words, paths, project, repository));
      else if (runner === 'node:test') add(paths.length > 0 ? paths : NODE_DEFAULTS);
      else {
        // For these two a path on the command line adds files; for the others it only filters.
        if (runner === 'jasmine' || runner === 'ava') add(paths);
        const config = /(?:^|\s)(?:-c|--config(?:-file)?)[ =]["']?([^\s"'=]+)(?:["'\s]|$)/.exec(words)?.[1];
        found.started.push({ runner, config: config && posix.join(project.directory, config) });
      }
    }
  }
  return found;
}
