/** Keeps Jest warm. Its config stays as it is, since that is a part of the key of each cached transform. */
import loops = require('./loop.cjs');
import protocol = require('./protocol.cjs');

interface TestFile {
  path: string;
  context: { config: { runner: string; testRunner: string; globalSetup?: string } };
}

/** A describe block, a test or a hook. */
interface Block {
  name: string;
  type: string;
  mode?: string;
  timeout?: number;
  children?: Block[];
  errors: unknown[];
}

interface State {
  rootDescribeBlock: Block;
  testTimeout: number;
  unhandledErrors: unknown[];
  originalGlobalErrorHandlers: Record<string, unknown[]>;
}

interface Event {
  name: string;
  test?: Block;
  hook?: Block;
  describeBlock?: Block;
  error?: unknown;
}

interface Environment {
  global: { setTimeout: unknown };
  fakeTimers?: { useRealTimers(): void };
  fakeTimersModern?: { useRealTimers(): void };
  handleTestEvent?(event: Event, state: State): unknown;
}

interface Runtime {
  requireInternalModule(...args: unknown[]): unknown;
  clearAllMocks(): void;
}

/** What jest-circus loads into the sandbox. */
interface Circus {
  initialize(options: unknown): Promise<{ snapshotState: { clear(): void } }>;
  runAndTransformResultsToJestFormat(options: unknown): Promise<unknown>;
}

type Framework = (
  global: unknown,
  config: unknown,
  environment: Environment,
  runtime: Runtime,
  file: string,
) => unknown;
type RunTests = (tests: TestFile[], ...rest: unknown[]) => Promise<unknown>;

const STRAYS = ['uncaughtException', 'unhandledRejection'];

function takeError({ errors }: Block): unknown {
  return errors.splice(0).flat()[0];
}

/** Tells the round what jest-circus does, and takes each error before it can be formatted or retried. */
function follow(round: loops.Round<Block>, { name, test, hook, describeBlock, error }: Event, state: State): unknown {
  if (name === 'run_finish') state.unhandledErrors.length = 0;
  else if (name === 'run_describe_start' && round.isOver) describeBlock!.children = [];
  else if (name === 'hook_failure') round.fail(test ?? describeBlock, error);
  else if (name === 'test_fn_failure') round.fail(test, takeError(test!));
  else if (name === 'test_start' && round.isOver) Object.assign(test!, { mode: 'skip', errors: [] });
  else if (name === 'test_start') round.begin(test!);
  else if (name === 'hook_start' || name === 'test_fn_start') {
    const timed = (hook ?? test) as Block & { ownTimeout?: number };
    timed.timeout = round.limit((timed.ownTimeout ??= timed.timeout || state.testTimeout), timed);
  } else if (name === 'test_done') {
    if (test!.errors.length > 0) round.fail(test, takeError(test!));
    else round.pass(test!);
    return round.settle();
  }
  return undefined;
}

async function loopIn(
  loop: loops.Loop,
  load: () => unknown,
  environment: Environment,
  runtime: Runtime,
  file: string,
): Promise<unknown> {
  let state: State;
  let round: loops.Round<Block> | undefined;
  let snapshots: { clear(): void };
  const handle = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = async (event, current): Promise<void> => {
    state = current;
    await handle?.(event, current);
    if (round) await follow(round, event, current);
  };
  const realTimer = environment.global.setTimeout;

  async function serve(runOnce: () => Promise<unknown>): Promise<unknown> {
    const root = state.rootDescribeBlock;
    const modes = new Map<Block, string | undefined>();
    const hasRealTimers = environment.global.setTimeout === realTimer;
    // Each run ends by putting these back.
    const handlers = state.originalGlobalErrorHandlers;
    state.originalGlobalErrorHandlers = Object.fromEntries(Object.keys(handlers).map((name) => [name, []]));
    Object.assign(state, { includeTestLocationInResult: false, randomize: false });
    for (const name of STRAYS) process.on(name, loop.stray);
    await loop.serve<Block>({
      root,
      childrenOf: (block) => modes.set(block, block.mode) && block.children,
      nameOf: ({ name }) => name,
      fileOf: () => file,
      run(next): Promise<unknown> {
        if (round) runtime.clearAllMocks();
        if (hasRealTimers && environment.global.setTimeout !== realTimer) {
          environment.fakeTimersModern?.useRealTimers();
          environment.fakeTimers?.useRealTimers();
        }
        round = next;
        snapshots.clear();
        for (const [block, children] of round.branches) {
          block.children = children;
          for (const child of children) Object.assign(child, { mode: modes.get(child), errors: [], concurrent: false });
        }
        return runOnce();
      },
    });
    root.children = [];
    state.originalGlobalErrorHandlers = handlers;
    return runOnce().finally(() => STRAYS.forEach((name) => process.off(name, loop.stray)));
  }

  const requireInternal = runtime.requireInternalModule.bind(runtime);
  runtime.requireInternalModule = (...args): unknown => {
    const circus = requireInternal(...args) as Circus;
    if (!String(args[1] ?? args[0]).endsWith('jestAdapterInit.js')) return circus;
    return {
      ...circus,
      async initialize(options) {
        const made = await circus.initialize(options);
        snapshots = made.snapshotState;
        return made;
      },
      runAndTransformResultsToJestFormat: (options) => serve(() => circus.runAndTransformResultsToJestFormat(options)),
    } satisfies Circus;
  };
  return load();
}

function takeOver(settings: protocol.Settings, { runner, testRunner }: TestFile['context']['config']): void {
  let loop: loops.Loop;
  const exported = require(testRunner) as Framework & { default?: Framework };
  const framework = exported.default ?? exported;
  const looping: Framework = (global, config, environment, runtime, file) =>
    loopIn(loop, () => framework(global, config, environment, runtime, file), environment, runtime, file);
  require.cache[testRunner]!.exports = looping;

  const loaded = require(runner) as { default?: unknown };
  const { prototype } = (loaded.default ?? loaded) as {
    prototype: { runTests: RunTests; _globalConfig?: { globalSetup?: string } };
  };
  const { runTests } = prototype;
  prototype.runTests = function (tests, ...rest): Promise<void> {
    const isExclusive = [this._globalConfig, ...tests.map(({ context }) => context.config)].some(
      (one) => one?.globalSetup,
    );
    return protocol.drive(settings, { isExclusive }, async (file) => {
      const found = tests.filter(({ path }) => path === file);
      if (found.length !== 1) return;
      loop = new loops.Loop(settings);
      if (!(await loop.awaitLoad())) return;
      const running = runTests.call(this, found, ...rest.slice(0, -1), { serial: true });
      process.env.JEST_WORKER_ID = String(settings.slot);
      await running;
      // The host is still there only if the file did not load.
      await loop.serve(undefined);
    });
  };
}

/** A sequencer is the first to see the files with their configs. */
export function driver(settings: protocol.Settings): unknown {
  return class {
    sort(tests: TestFile[]): TestFile[] {
      const usual = tests.filter(
        ({ context: { config } }) =>
          /[\\/]jest-runner[\\/]/.test(config.runner) && /[\\/]jest-circus[\\/]/.test(config.testRunner),
      );
      if (usual[0]) takeOver(settings, usual[0].context.config);
      return usual;
    }

    cacheResults(): void {}
  };
}
