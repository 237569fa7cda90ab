/** Each way in which a package looks for test files: by a runner's config, or by the arguments in a script. */
import { posix } from 'node:path';
import { pathFrom, pathIn, upwardsFrom } from '../../model/paths.js';
import type { TestSearch } from '../../model/project.js';
import { operandsOf, valuesOf } from '../arguments.js';
import { type Manifests, recordOf } from '../manifests.js';
import { commandsIn } from '../shell/commands.js';
import { COMPUTED, isSettings } from './config-data.js';
import { type Config, configsAmong, configsIn, isForTests, readConfig, readManifest } from './configs.js';
import { matching, mochaPatterns, READERS, searchesOfConfig } from './patterns.js';
import { type Invocation, invocationOf, mentionsARunner, runsNoTests } from './runners.js';

interface Package {
  directory: string;
  manifest: Record<string, unknown>;
  configs: Config[];
  manifests: Manifests;
}

/** Tools that find tests in ways that are not read here. */
const OTHER_RUNNER =
  /\b(?:karma|gulp|grunt|make|wtr|web-test-runner|wdio|testem|borp|(?:ng|nx|ember|vp|[\w-]+-scripts|vue-cli-service) (?:run-many|test))\b/;
const FOR_TESTS = /test|spec|e2e/;
const OWN_PROGRAM = /(?:\b(?:node|tsx|ts-node|bash|sh) (?:-\S+ )*|^(?=\.\/))(\S+)/;
const CALLS_SCRIPTS = /^(?:npm|pnpm|yarn|turbo|lerna|run-[sp]|npm-run-all)/;
const MOVES_THE_SEARCH =
  /--(?:testMatch|testRegex|testPathIgnorePatterns|rootDir|roots|projects|dir|root|config\s+\S*specPattern)\b|[$`]/;
const NAMES_NO_TESTS = /^(?:-r|--(?:require|import|loader|config|file|reporter|ignore|exclude))$/;
const NODE_DEFAULTS = ['**/*[._-]test.*', '**/test-*.*', '**/test.*', '**/test/**'];

/** With those that a wrapper is given as one word: `start-test 3000 'cypress run'`. */
function commandsOf(text: string): string[][] {
  return commandsIn({ text, directory: '', variables: {} }).flatMap(({ words }) => {
    const isWrapper = !invocationOf(words) && !runsNoTests(words);
    const inner = words.filter((word) => isWrapper && word !== text && word.includes(' ') && mentionsARunner(word));
    return [words, ...inner.flatMap(commandsOf)];
  });
}

function pathsIn({ args }: Invocation, { directory, manifests: { tree } }: Package): string[] {
  const isThere = (path: string): boolean => tree.has(path) || tree.hasFolder(path);
  const words = args.flatMap((word) => (word.startsWith('-') ? word.split('=') : word.replaceAll(/["'\\]/g, '')));
  return operandsOf(words, NAMES_NO_TESTS).filter((word) => /[*{]/.test(word) || isThere(pathFrom(directory, word)));
}

/** Mocha merges its arguments with the manifest's settings and a config, which may be in any folder above. */
function mochaSettings(invocation: Invocation, own: Package): unknown[] {
  const { directory, manifest, manifests } = own;
  const above = upwardsFrom(directory)
    .slice(1)
    .flatMap((folder) => configsIn(folder, manifests));
  const configs = [...own.configs, ...above].filter(({ runner }) => runner === 'mocha');
  const ofArguments = (args: string[]): unknown =>
    valuesOf(args, /^--(?:config|opts)$/).length > 0
      ? COMPUTED
      : { spec: pathsIn({ ...invocation, args }, own), recursive: args.some((word) => word.startsWith('--recursive')) };
  const ofFile = ({ path }: Config): unknown =>
    path.endsWith('.opts')
      ? ofArguments(manifests.text(path).match(/\S+/g) ?? [])
      : readConfig(path, manifests).settings;
  return [ofArguments(invocation.args), manifest.mocha ?? {}, ...configs.map(ofFile)];
}

/** Whether a command that starts no runner whose patterns are read may still load tests. */
function mayRunTests(name: string, words: string[], { directory, manifests }: Package): boolean {
  if (!FOR_TESTS.test(name)) return false;
  const command = words.join(' ');
  if (invocationOf(words) || OTHER_RUNNER.test(command)) return true;
  const program = OWN_PROGRAM.exec(command)?.[1];
  if (!program) return name === 'test' && !runsNoTests(words) && !CALLS_SCRIPTS.test(command);
  const path = posix.join(directory, program);
  const mayStartOne = /jest|vitest|mocha|jasmine|playwright|cypress|node:test|--test|glob|readdir/i;
  return manifests.read(path, (text) => mayStartOne.test(text)) ?? true;
}

/** `react-scripts test` starts Jest with patterns of its own. */
function isRead({ runner, program }: Invocation): boolean {
  return runner === 'mocha' || runner === 'node:test' || (runner in READERS && program[0] === runner);
}

/** `started` are the runners that leave the search to a config, each with the one that it names, if any. */
function readScripts(own: Package): { searches: TestSearch[]; started: { runner: string; config?: string }[] } {
  const { directory, manifest } = own;
  const source = pathIn(directory, 'package.json');
  const found: ReturnType<typeof readScripts> = { searches: [], started: [] };
  for (const [name, value] of Object.entries(recordOf(manifest.scripts))) {
    const script = String(value);
    for (const words of FOR_TESTS.test(name) || mentionsARunner(script) ? commandsOf(script) : []) {
      const invocation = invocationOf(words);
      if (!invocation || !isRead(invocation)) {
        if (mayRunTests(name, words, own)) found.searches.push({ source });
        continue;
      }
      const { runner, args } = invocation;
      const paths = pathsIn(invocation, own);
      const add = (patterns: unknown[] | undefined): void =>
        void found.searches.push({ runner, source, loads: patterns && matching(directory || '.', patterns) });
      if (MOVES_THE_SEARCH.test(args.join(' ')) || /\b(?:cd|xargs|glob)\s/.test(script)) add(undefined);
      else if (runner === 'mocha') add(mochaPatterns(mochaSettings(invocation, own)));
      else if (runner === 'node:test') add(paths.length > 0 ? paths : NODE_DEFAULTS);
      else {
        // For these two a path on the command line adds files; for the others it only filters.
        if (runner === 'jasmine' || runner === 'ava') add(paths);
        const config = valuesOf(args, /^(?:-c|--config(?:-file)?)$/).find((word) => !word.includes('='));
        found.started.push({ runner, config: config && posix.join(directory, config) });
      }
    }
  }
  return found;
}

/** `owns` tells the package's own files from those of the packages below it. */
export function searchesOf(directory: string, manifests: Manifests, owns: (path: string) => boolean): TestSearch[] {
  const source = pathIn(directory, 'package.json');
  if (!isSettings(manifests.json(source))) return [{ source }];
  const manifest = readManifest(directory, manifests);
  const configs = configsAmong(manifests.tree.filesBelow(directory), directory).filter(
    (config) => owns(posix.join(config.path, '../index.js')) && isForTests(config, directory, manifests),
  );
  const { searches, started } = readScripts({ directory, manifest, configs, manifests });
  const runnerByPath = new Map([
    ...started.flatMap(({ runner, config }) => (config ? [[config, runner] as const] : [])),
    ...configs.filter(({ runner }) => runner !== 'mocha').map(({ path, runner }) => [path, runner] as const),
  ]);
  for (const [path, runner] of runnerByPath) {
    searches.push(
      ...(runner in READERS
        ? searchesOfConfig(runner, readConfig(path, manifests).settings, path)
        : [{ source: path }]),
    );
  }
  for (const runner of Object.keys(READERS)) {
    const isStarted = started.some((one) => one.runner === runner && !one.config);
    const hasConfig = configs.some((config) => config.runner === runner && config.isUsual);
    if (manifest[runner] || (isStarted && !hasConfig))
      searches.push(...searchesOfConfig(runner, manifest[runner] ?? {}, source));
  }
  return searches;
}
