/** Keeps Mocha warm: the suite is loaded once, and each round has a Runner of its own. */
import path = require('node:path');
import loops = require('./loop.cjs');
import protocol = require('./protocol.cjs');

/** A suite, a test or a hook. */
interface Runnable {
  title: string;
  type?: string;
  file?: string;
  pending: boolean;
  parent?: Runnable;
  suites?: Runnable[];
  tests?: Runnable[];
  ownTimeout?: number;
  timeout(milliseconds?: number): number;
  retries(count: number): void;
  reset(): void;
}

interface Runner {
  suite: Runnable;
  test?: Runnable;
  on(event: string, listener: (subject: Runnable, error?: unknown) => void): void;
  run(done: (failures: number) => void): unknown;
  globals(names?: string[]): string[];
  abort(): void;
  dispose?(): void;
  _opts?: { delay?: boolean };
}

type RunnerClass = { new (suite: Runnable, options: object): Runner; prototype: Runner };

const OPTIONS = ['checkLeaks', 'asyncOnly', 'forbidPending'];

function runRound(runner: Runner, round: loops.Round<Runnable>): Promise<unknown> {
  const limit = (one: Runnable): unknown => one.timeout(round.limit((one.ownTimeout ??= one.timeout()), one));
  runner.on('hook', limit);
  runner.on('test', (test) => {
    test.retries(0);
    limit(test);
    round.begin(test);
  });
  runner.on('pass', (test) => round.pass(test));
  runner.on('fail', (one, error) => {
    round.fail(one.type === 'hook' ? one.parent : one, error);
    runner.abort();
  });
  return new Promise((resolve) => runner.run(resolve));
}

function treeOf(Own: RunnerClass, model: Runner): loops.Tree<Runnable> {
  const skipped = new Set<Runnable>();
  let last: Runner | undefined;
  return {
    root: model.suite,
    childrenOf(one): Runnable[] | undefined {
      if (one.pending) skipped.add(one);
      return one.suites && [...one.tests!, ...one.suites];
    },
    nameOf: ({ title }) => title,
    fileOf: ({ file, parent }) => file ?? parent?.file,
    async run(round): Promise<void> {
      for (const [suite, children] of round.branches) {
        suite.suites = children.filter((one) => one.suites);
        suite.tests = children.filter((one) => !one.suites);
        Object.assign(suite, { _onlyTests: [], _onlySuites: [] });
      }
      model.suite.reset();
      for (const one of [model.suite, ...[...round.branches.values()].flat()]) one.pending = skipped.has(one);
      last?.dispose?.();
      const runner = (last = new Own(model.suite, {}));
      for (const name of OPTIONS) Reflect.set(runner, name, Reflect.get(model, name));
      // It would spend time on each error's stack.
      Reflect.set(runner, 'fullStackTrace', true);
      runner.globals(model.globals());
      await runRound(runner, round);
      runner.dispose?.();
    },
  };
}

/** For a module that Mocha is told to require. The first run is the project's, and has had its global set-up. */
export function driver(settings: protocol.Settings, entry: string): void {
  const loaded = require(path.join(entry, '../..')) as { default?: unknown };
  const Mocha = (loaded.default ?? loaded) as { Runner: RunnerClass };
  const { prototype } = Mocha.Runner;
  const { run } = prototype;
  prototype.run = function (done): unknown {
    prototype.run = run;
    if (this._opts?.delay || !this.suite.reset) process.exit(1);
    // Any hook of the whole run may hold a port or a database.
    const driving = protocol.drive(settings, { isExclusive: true }, async () => {
      const loop = new loops.Loop(settings);
      for (const name of ['uncaughtException', 'unhandledRejection']) {
        process.removeAllListeners(name).on(name, loop.stray);
      }
      if (await loop.awaitLoad()) await Promise.race([loop.serve(treeOf(Mocha.Runner, this)), loop.closed]);
    });
    void driving.then(() => done(0));
    return this;
  };
}
