/** Keeps Vitest warm: a reporter runs files on demand, and a custom runner loops inside the worker. */
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import inject = require('../inject.cjs');
import loops = require('./loop.cjs');
import protocol = require('./protocol.cjs');

interface Project {
  config: {
    runner?: string;
    pool?: string;
    isolate?: boolean;
    globalSetup?: string | string[];
    browser?: { enabled?: boolean };
    poolOptions?: Record<string, object>;
    experimental?: { viteModuleRunner?: boolean };
  };
}

/** A pair before Vitest 3. */
interface Specification {
  0?: Project;
  1?: string;
  project?: Project;
  moduleId?: string;
  pool?: string;
}

interface Vitest extends Project {
  projects: Project[];
  reporters: unknown[];
  runFiles(specifications: Specification[], isWhole: boolean): Promise<unknown>;
}

/** The others run the tests in a vm context or a browser, which the loop cannot reach. */
function canLoopIn({ runner, pool = 'forks', browser, experimental }: Project['config']): boolean {
  return !runner && /^(?:forks|threads)$/.test(pool) && !browser?.enabled && experimental?.viteModuleRunner !== false;
}

export function driver(settings: protocol.Settings, entry: string, folder: string): unknown {
  const call = `createRequire(import.meta.url)(${JSON.stringify(__filename)}).runner(...${JSON.stringify([settings, entry])})`;
  const text = `import { createRequire } from 'node:module';\nexport default await ${call};\n`;
  return class {
    onInit(vitest: Vitest): void {
      const runFiles = vitest.runFiles.bind(vitest);
      vitest.runFiles = async (specifications): Promise<unknown> => {
        const own = inject.writeIn(folder, 'node_modules/warm-runner.mjs', text);
        vitest.reporters = [];
        for (const { config } of [...vitest.projects, vitest]) {
          if (canLoopIn(config)) config.runner = own;
          // Each run of a file is to get a new worker.
          config.isolate = true;
          for (const options of Object.values(config.poolOptions ?? {})) Object.assign(options, { isolate: true });
        }
        const isExclusive = [vitest, ...vitest.projects].some(({ config }) => config.globalSetup?.length);
        await protocol.drive(settings, { isExclusive }, async (file) => {
          const found = specifications.filter((one) => path.resolve(one.moduleId ?? one[1]!) === file);
          // The loop has told the host all that counts.
          if (found.length === 1 && (found[0]!.project ?? found[0]![0])!.config.runner === own)
            await runFiles(found, false).catch(() => {});
        });
        return { testModules: [], unhandledErrors: [] };
      };
    }
  };
}

interface Task {
  name: string;
  mode: string;
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] };
  context?: { _local?: boolean; expect: { setState(state: object): void } };
}

interface Runner {
  snapshotClient: { clear(): void; snapshotState?: unknown };
  moduleRunner?: { mocker?: { reset?(): void } };
  __vitest_executor?: Runner['moduleRunner'];
  importFile(...args: unknown[]): unknown;
  onBeforeRunSuite(suite: Task): unknown;
  onAfterRunSuite(suite: Task): unknown;
  onBeforeRunTask(test: Task): unknown;
  onAfterRunTask(test: Task): unknown;
}

interface Library {
  TestRunner?: new () => Runner;
  VitestTestRunner?: new () => Runner;
  startTests(files: unknown[], runner: Runner): Promise<unknown>;
  chai: { config: { showDiff: boolean } };
  vi: Record<(typeof BEFORE_RELOAD)[number] | 'clearAllMocks' | 'isFakeTimers', () => unknown>;
}

interface WorkerState {
  rpc: object;
  config: { snapshotOptions: { updateSnapshot: string } };
  ctx: { files: unknown[] };
}

const BEFORE_RELOAD = [
  'useRealTimers',
  'restoreAllMocks',
  'unstubAllEnvs',
  'unstubAllGlobals',
  'resetConfig',
  'resetModules',
] as const;
/** Vitest wraps these, to report to its main process. */
const REPORTING = ['onTaskUpdate', 'onCollectStart', 'onCollected', 'onAfterRunFiles', 'onAfterRunTask'];
const NO_ASSERTIONS = { assertionCalls: 0, isExpectingAssertions: false, expectedAssertionsNumber: null };

async function libraryOf(entry: string): Promise<Library> {
  const dist = path.join(entry.replace(/[\\/](?:dist[\\/])?[^\\/]+$/, ''), 'dist');
  const load = (name: string): Promise<object> => import(url.pathToFileURL(path.join(dist, name)).href);
  const own = { ...(await load('browser.js')), ...(await load('index.js')) } as Library;
  return own.TestRunner || !fs.existsSync(path.join(dist, 'runners.js'))
    ? own
    : { ...own, ...(await load('runners.js')) };
}

/** Nothing is reported, and an error that nothing caught goes to the loop. */
function mute(state: WorkerState, loop: loops.Loop): void {
  const { rpc } = state;
  const paths = new Map<string, unknown>();
  const own: Record<string | symbol, unknown> = {
    onUnhandledError: loop.stray,
    onUserConsoleLog(): void {},
    async resolveSnapshotPath(file: string): Promise<unknown> {
      if (!paths.has(file)) paths.set(file, await Reflect.get(rpc, 'resolveSnapshotPath')(file));
      return paths.get(file);
    },
  };
  state.rpc = new Proxy(rpc, { get: (target, name) => own[name] ?? Reflect.get(target, name) });
  state.config.snapshotOptions.updateSnapshot = 'none';
}

/**
 * Vitest runs each file of a list, so a file that joins the list again as it ends runs again. Between two rounds the run
 * waits in `rest`, and a reload leaves it there for good.
 */
export async function runner(settings: protocol.Settings, entry: string): Promise<unknown> {
  const { TestRunner, VitestTestRunner, startTests, vi, chai } = await libraryOf(entry);
  const state = (globalThis as Record<string, unknown>)['__vitest_worker__'] as WorkerState;
  let [hasBegun, hasEnded] = [false, false];
  let files: Task[] = [];
  let round: loops.Round<Task>;
  let [resume, rested] = [(): void => {}, (): void => {}];
  const rest = (): Promise<void> =>
    new Promise((resolve) => {
      resume = resolve;
      rested();
    });
  const untilRest = (start: () => unknown): Promise<void> =>
    new Promise((resolve, reject) => {
      rested = resolve;
      Promise.resolve(start()).catch(reject);
    });

  function treeOf(own: Runner, file: string): loops.Tree<Task> | undefined {
    const root = files.pop();
    if (!root || root.result?.state === 'fail') return undefined;
    const modes = new Map<Task, string>();
    const hasRealTimers = !vi.isFakeTimers();
    let isUsed = false;
    return {
      root,
      childrenOf: (task) => modes.set(task, task.mode) && task.tasks,
      nameOf: ({ name }) => name,
      fileOf: () => file,
      run(next): Promise<void> {
        round = next;
        if (isUsed) vi.clearAllMocks();
        if (isUsed && hasRealTimers) vi.useRealTimers();
        isUsed = true;
        own.snapshotClient.clear();
        own.snapshotClient.snapshotState = undefined;
        for (const [suite, tasks] of round.branches) suite.tasks = tasks;
        for (const task of [root, ...[...round.branches.values()].flat()]) {
          const mode = modes.get(task);
          Object.assign(task, { mode, result: undefined, pending: false, retry: 0, concurrent: false, shuffle: false });
          if (task.context?._local) task.context.expect.setState(NO_ASSERTIONS);
        }
        files.push(root);
        return untilRest(resume);
      },
    };
  }

  async function serve(own: Runner, loop: loops.Loop, file: string): Promise<void> {
    const env = { ...process.env };
    for (let isFirst = true; await loop.awaitLoad(); isFirst = false) {
      if (!isFirst) {
        for (const name of BEFORE_RELOAD) vi[name]();
        (own.moduleRunner ?? own.__vitest_executor)?.mocker?.reset?.();
        for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
        Object.assign(process.env, env);
      }
      await untilRest(() => startTests([state.ctx.files[0]], own));
      await loop.serve(treeOf(own, file));
    }
  }

  return class extends (TestRunner ?? VitestTestRunner!) {
    async onBeforeCollect([file]: string[]): Promise<void> {
      if (hasBegun) return;
      hasBegun = true;
      const loop = new loops.Loop(settings);
      for (const name of REPORTING) Reflect.deleteProperty(this, name);
      mute(state, loop);
      chai.config.showDiff = false;
      process.env.VITEST_POOL_ID = String(settings.slot);
      await Promise.race([serve(this, loop, file!), loop.closed]);
      hasEnded = true;
    }

    override importFile(...args: unknown[]): unknown {
      return hasEnded ? undefined : super.importFile(...args);
    }

    async onBeforeRunFiles(collected: Task[]): Promise<void> {
      files = collected;
      if (hasEnded) files.length = 0;
      else await rest();
    }

    override onBeforeRunSuite(suite: Task): unknown {
      if (round.isOver) suite.mode = 'skip';
      return super.onBeforeRunSuite(suite);
    }

    override onBeforeRunTask(test: Task): unknown {
      if (round.isOver) test.mode = 'skip';
      else round.begin(test);
      return super.onBeforeRunTask(test);
    }

    override async onAfterRunTask(test: Task): Promise<void> {
      await super.onAfterRunTask(test);
      if (test.result?.state === 'fail') return round.fail(test, test.result.errors?.[0]);
      if (test.result?.state === 'pass') round.pass(test);
      await round.settle();
    }

    override onAfterRunSuite(suite: Task): unknown {
      if (suite.result?.errors?.length) round.fail(suite, suite.result.errors[0]);
      // For a file, Vitest's own would save the snapshots.
      return suite === files.at(-1) ? rest() : super.onAfterRunSuite(suite);
    }
  };
}
