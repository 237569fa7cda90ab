/** Runs a package's test script as the project does, and listens to the runners that it starts. */
import { basename, delimiter, join } from 'node:path';
import { destinationOf } from '../../host/confine.js';
import type { Layout } from '../../model/layout.js';
import { isWithin } from '../../model/paths.js';
import type { Adapter, Launch, Obstacle, Plan, SelectedTest } from '../adapter.js';
import { textOf } from '../read.js';
import { pathBelow } from '../selection.js';
import { collect } from './collect.js';
import { binFolders, isInstalled, isPlugAndPlay } from './installed.js';
import { journalIn } from './journal.js';
import { addCommand, managerOf } from './packages.js';
import { divide, steeringHooks, trailingArguments } from './parts.js';
import { loadPreload, preloadFile } from './preload-file.js';
import type * as Inject from './preload/inject.cjs';
import type { Only } from './preload/only.cjs';
import type * as Recorder from './preload/reach/index.cjs';
import type { Reporting } from './preload/report.cjs';
import { readRecording } from './recording.js';
import { RUNNERS } from './runners.js';
import { packageScripts } from './scripts.js';
import { commandOf, filesByRunner } from './select.js';
import { type NodeSuite, nodeSuites } from './suites.js';
import { nameableOf, titlePattern } from './titles.js';

export interface NodeLaunch extends Launch {
  /** They come after the launch's own. */
  hooks?: Inject.Hook[];
  env?: Record<string, string>;
}

/** A script must not fetch what is missing, nor look for updates. */
const INSTALLS_NOTHING = {
  npm_config_yes: 'false',
  npm_config_update_notifier: 'false',
  pnpm_config_verify_deps_before_run: 'false',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  COREPACK_ENABLE_NETWORK: '0',
  COREPACK_ENABLE_AUTO_PIN: '0',
};

function obstacleOf({ project, script, starts, runner }: NodeSuite, layout: Layout): Obstacle | undefined {
  const manager = managerOf(layout, project.directory);
  // A wrapper may start it somewhere else, as in a container.
  const missing = starts.find(
    ({ before, directory, program }) => before.length === 0 && !isInstalled(join(layout.root, directory), program[0]!),
  );
  if (missing) {
    const [program = ''] = missing.program;
    const name =
      program === missing.runner ? (RUNNERS.find(({ id }) => id === program)?.packages[0] ?? program) : program;
    return {
      problem: `${name} is not installed. Run \`${manager.name} install\`, or add it: ${addCommand(manager, name)}`,
    };
  }
  const setsUp = packageScripts(layout, project.directory).find((one) =>
    one.starts.some((start) => start.runner === runner && !start.isBare),
  );
  if (script !== undefined || !setsUp) return undefined;
  return {
    problem: `Only the script "${setsUp.name}" sets ${runner} up, and it is not meant for an unattended test run. Add a "test" script, or give this suite a command in the config.`,
  };
}

function onlyOf(suite: NodeSuite, layout: Layout, tests: readonly SelectedTest[]): Only {
  const paths = [...new Set(tests.map(({ file }) => file))];
  const texts = new Map(paths.map((file) => [file, textOf(layout, file)]));
  const byRunner = filesByRunner(layout, suite, paths);
  const files = [...byRunner].map(([runner, own]) => [runner, own.map((file) => join(layout.root, file))]);
  const titles = titlePattern(tests, (file) => texts.get(file)!, !byRunner.has('node:test'));
  return { files: Object.fromEntries(files), titles };
}

/** For a runner that no script starts. */
function directCommand(suite: NodeSuite, { layout, directory, args = [] }: Launch): string[] {
  const namesFiles = args.some((word) => suite.testFiles.some((file) => basename(file) === basename(word)));
  // Left to itself, Node would also load the files of the package's other runners.
  const files =
    suite.runner === 'node:test' && !namesFiles
      ? suite.testFiles.map((file) => `./${pathBelow(suite.project.directory, file)}`)
      : [];
  return [...(isPlugAndPlay(directory) ? ['yarn', 'exec'] : []), ...commandOf(layout, suite), ...files];
}

function plan(suite: NodeSuite, launch: NodeLaunch): Plan | Obstacle {
  const { layout, directory, scratch, seed, only } = launch;
  const obstacle = obstacleOf(suite, layout);
  if (obstacle) return obstacle;
  const isDirect = suite.script === undefined;
  const own = suite.project.directory;
  const inner = nodeSuites(layout).filter(
    ({ project }) => isDirect && project.directory !== own && isWithin(own, project.directory),
  );
  const reporting: Reporting = {
    journal: journalIn(scratch),
    seed,
    coverage: launch.coverage ? join(scratch, 'coverage') : undefined,
    members: inner.map(({ project }) => pathBelow(own, project.directory)),
  };
  const hooks: Inject.Hook[] = [[preloadFile('report.cjs'), reporting]];
  if (only) hooks.unshift([preloadFile('only.cjs'), onlyOf(suite, layout, only)]);
  const recorder = launch.record && { root: destinationOf(layout.root), folder: join(scratch, 'reach') };
  if (recorder) hooks.push([preloadFile('reach/index.cjs'), recorder]);
  hooks.push(...(launch.hooks ?? []));
  const command = isDirect ? directCommand(suite, launch) : commandOf(layout, suite);
  command.push(...trailingArguments(suite, command, launch));
  hooks.unshift(...steeringHooks(launch));
  const env = {
    ...launch.env,
    ...INSTALLS_NOTHING,
    ...(isDirect && { PATH: [...binFolders(directory), process.env.PATH].join(delimiter) }),
  };
  return {
    command,
    env,
    install: `Install ${command[0] === 'npm' ? 'Node.js' : command[0]}.`,
    prepare(): void {
      if (recorder) Object.assign(env, loadPreload<typeof Recorder>('reach/index.cjs').install(recorder, process.env));
      const { install } = loadPreload<typeof Inject>('inject.cjs');
      Object.assign(env, install(join(scratch, 'preload'), hooks, { ...process.env, ...env }));
    },
    collect: (ending) => {
      const collected = collect(suite, launch, reporting.journal, ending);
      return recorder ? { ...collected, recording: readRecording(recorder, layout.root, collected.tests) } : collected;
    },
  };
}

const adapter: Adapter<NodeSuite> = {
  runner: 'node',
  suitesIn: nodeSuites,
  divide,
  plan,
  nameableOf,

  takesWholeFiles: true,
};

export const ADAPTERS: Adapter[] = [adapter];
