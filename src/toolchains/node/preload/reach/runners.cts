/** Learns from each runner when a test begins and ends. None gets a hook or a set-up file that the tests could notice. */
import hooks = require('node:async_hooks');
import path = require('node:path');
import url = require('node:url');
import record = require('../record.cjs');
import runtime = require('./runtime.cjs');

/** A fixture that outlives the test that first asks for it. */
const VITEST_SHARES = /\bscope["']?:\s*["'](?:file|worker)["']/;
/** Jest starts these before it announces them. */
const JEST_SHARES = /\.concurrent\b/;
const followed = new WeakSet<object>();
let sandbox: object | undefined;

/** Calls back whenever the runner sets a field of its state. */
function follow<State extends object, Key extends keyof State>(
  state: State,
  key: Key,
  listener: (value: State[Key]) => void,
): void {
  if (followed.has(state)) return;
  followed.add(state);
  let value = state[key];
  Object.defineProperty(state, key, {
    enumerable: true,
    configurable: true,
    get: () => value,
    set(next: State[Key]): void {
      value = next;
      listener(next);
    },
  });
  // A module may be the first to load in the middle of a test.
  listener(value);
}

interface VitestTask {
  type: string;
  mode: string;
  name: string;
  filepath?: string;
  file?: VitestTask;
  suite?: VitestTask;
  result?: { state: string; duration?: number };
}

interface VitestState {
  filepath?: string;
  current?: VitestTask;
  evaluatedModules?: { getModuleById(id: unknown): { meta?: { sourceMap?: unknown } } | undefined };
}

/** Vitest 5 keeps a module's source map apart from its code. */
export function sourceMapOf(id: unknown): string | undefined {
  const state = (globalThis as Globals)['__vitest_worker__'] as VitestState | undefined;
  const sourceMap = state?.evaluatedModules?.getModuleById(id)?.meta?.sourceMap;
  return typeof sourceMap === 'string' ? sourceMap : undefined;
}

function followVitest(state: VitestState, code: string): void {
  if (VITEST_SHARES.test(code)) runtime.shareAll();
  if (state.filepath) runtime.serve(state.filepath);
  follow(state, 'current', (task) => {
    runtime.end<VitestTask>(({ result }) => result?.duration !== undefined || result?.state === 'skip');
    if (!task?.file?.filepath) return;
    runtime.serve(task.file.filepath);
    if (task.type === 'suite' || !/^(?:run|queued)$/.test(task.mode)) return;
    runtime.begin(task, { file: task.file.filepath, suite: record.vitestGroups(task), name: task.name });
    // A test that skips itself stays the current one.
    follow(task, 'result', (result) => result?.state === 'skip' && runtime.end((one) => one === task));
  });
}

interface Nested {
  name: string;
  parent?: Nested | null;
}

/** Without the root, which has no name of the project's. */
function groupsAround({ parent }: Nested): string[] {
  return parent?.parent ? [...groupsAround(parent), parent.name] : [];
}

type Globals = Record<string | symbol, unknown>;

function followJest(globals: Globals, code: string): void {
  if (globals !== sandbox) runtime.newScope();
  sandbox = globals;
  if (JEST_SHARES.test(code)) runtime.shareAll();
  const matchers = globals[Symbol.for('$$jest-matchers-object')] as { state: { testPath?: string } } | undefined;
  const file = matchers?.state.testPath;
  const symbol = Object.getOwnPropertySymbols(globals).find((one) => one.description === 'JEST_STATE_SYMBOL');
  if (!file || !symbol) return;
  runtime.serve(file);
  follow(globals[symbol] as { currentlyRunningTest: Nested | null }, 'currentlyRunningTest', (test) => {
    runtime.end();
    if (!test) return;
    runtime.begin(test, { file, suite: groupsAround(test), name: test.name });
    // A test that is skipped stays the running one.
    follow(test as Nested & { status?: string }, 'status', (status) => status && runtime.end());
  });
}

/** Vitest and Jest keep their state among the globals of the modules that they run. */
export function beforeModule(globals: object, code: string): void {
  const state = (globals as Globals)['__vitest_worker__'];
  if (state) followVitest(state, code);
  else if (Symbol.for('jest-native-promise') in globals) followJest(globals as Globals, code);
}

interface MochaRunnable {
  title: string;
  file?: string;
  titlePath(): string[];
}

interface MochaRunner {
  emit(event: string, subject: MochaRunnable, ...rest: unknown[]): boolean;
  isParallelMode?(): boolean;
}

/** For a module that Mocha is told to require, in its parallel workers too. */
export function followMocha(entry: string): void {
  const loaded = require(path.join(entry, '../..')) as { default?: unknown };
  const { prototype } = ((loaded.default ?? loaded) as { Runner: { prototype: MochaRunner } }).Runner;
  const { emit } = prototype;
  // A test may start a Mocha of its own, while the outer one runs.
  const runs: MochaRunner[] = [];
  prototype.emit = function (event, ...args): boolean {
    const [subject] = args;
    if (event === 'start' && !this.isParallelMode?.()) runs.push(this);
    if (this === runs[0]) {
      runtime.serve(null);
      // `test end` comes before the test's afterEach hooks.
      const isOver = event === 'hook' ? /^"\w+ all"/.test(subject.title) : /^(?:test|suite|suite end)$/.test(event);
      if (isOver) runtime.end();
      if (event === 'test')
        runtime.begin(subject, {
          file: subject.file ?? null,
          suite: subject.titlePath().slice(0, -1),
          name: subject.title,
        });
      if (event === 'end') runs.length = 0;
    }
    return emit.call(this, event, ...args);
  };
}

interface NodeTest extends Nested {
  loc?: { file?: string };
  run(...args: unknown[]): unknown;
  postRun(...args: unknown[]): unknown;
  runHook(kind: string, ...args: unknown[]): Promise<unknown>;
  hooks?: Record<string, unknown[]>;
}

function patchNodeTest(prototype: NodeTest): void {
  const { run, postRun, runHook } = prototype;
  prototype.run = function (...args): unknown {
    const place = this.loc?.file;
    if (this.constructor.name === 'Test' && this.parent && place) {
      const file = place.startsWith('file:') ? url.fileURLToPath(place) : place;
      runtime.begin(this, { file, suite: groupsAround(this), name: this.name });
    }
    return run.apply(this, args);
  };
  prototype.postRun = function (...args): unknown {
    runtime.end((test) => test === this);
    return postRun.apply(this, args);
  };
  prototype.runHook = function (kind, ...args): Promise<unknown> {
    // The first test runs its group's `before`.
    if (kind !== 'before' || !this.hooks?.before?.length) return runHook.call(this, kind, ...args);
    runtime.countSetUp(1);
    return runHook.call(this, kind, ...args).finally(() => runtime.countSetUp(-1));
  };
}

/** node:test does not export its class of tests, but each is an async resource. */
export function followNodeTest(file: string | null): void {
  runtime.serve(file);
  const hook = hooks.createHook({
    init(_id, type, _trigger, resource): void {
      if (type !== 'Test' || resource.constructor.name !== 'Test') return;
      hook.disable();
      patchNodeTest(Object.getPrototypeOf(resource) as NodeTest);
    },
  });
  hook.enable();
}
