import type { Started } from '../entries.js';
import record = require('./record.cjs');

interface Task {
  id: string;
  type: string;
  name: string;
  mode: string;
  filepath?: string;
  file?: Task;
  suite?: Task;
  tasks?: Task[];
  location?: { line: number };
  result?: { state: string; duration?: number; errors?: unknown[]; retryCount?: number };
}

interface Isolation {
  isolate?: boolean;
  singleThread?: boolean;
  singleFork?: boolean;
}

interface Config extends Isolation {
  pool?: string;
  poolOptions?: Record<string, (Isolation & { maxThreads?: number; maxForks?: number }) | undefined>;
  fileParallelism?: boolean;
  maxWorkers?: number;
  browser?: { enabled?: boolean };
}

interface Vitest {
  config: Config;
  projects?: { config: Config }[];
  state: { idMap: Map<string, Task>; getFiles(): Task[]; getUnhandledErrors(): unknown[] };
}

function manner({ config, projects = [] }: Vitest): Omit<Started, 'started'> {
  const configs = [config, ...projects.map((project) => project.config)];
  const all = configs.map((one) => ({ ...one, ...one.poolOptions?.[one.pool ?? ''] }));
  const limits = all.map((one) =>
    one.fileParallelism === false || one.singleThread || one.singleFork
      ? 1
      : Number(one.maxThreads ?? one.maxForks ?? one.maxWorkers) || Number.MAX_SAFE_INTEGER,
  );
  return {
    jobs: Math.min(...limits),
    sharesModules: all.some(({ isolate, pool }) => isolate === false && !pool?.startsWith('vm')),
    usesBrowser: all.some(({ browser }) => browser?.enabled),
  };
}

function writeTest(task: Task): void {
  const { state, duration, errors, retryCount } = task.result ?? {};
  const status = state === 'pass' ? 'passed' : state === 'fail' ? 'failed' : 'skipped';
  const test = {
    name: task.name,
    suite: record.vitestGroups(task),
    file: task.file?.filepath,
    line: task.location?.line,
    milliseconds: duration,
    error: status === 'failed' && errors?.length ? record.thrown(errors[0]) : undefined,
    failedAttempts: retryCount,
  };
  record.write({ group: task.id, tests: [{ ...test, status }], replaces: true });
}

function writeTree(task: Task): void {
  if (!task.tasks) return writeTest(task);
  for (const error of task.result?.errors ?? [])
    record.write({ fault: record.thrown(error), file: task.filepath ?? task.file?.filepath, name: task.name });
  task.tasks.forEach(writeTree);
}

export = class VitestReporter {
  private vitest: Vitest | undefined;
  private hasEnded = false;

  onInit(vitest: Vitest): void {
    this.vitest = vitest;
    record.write({ started: 'vitest', ...manner(vitest) });
  }

  onTaskUpdate(updates: [string, ...unknown[]][]): void {
    for (const [id] of updates) {
      const task = this.vitest?.state.idMap.get(id);
      if (task && !task.tasks && /^(?:pass|fail|skip|todo)$/.test(task.result?.state ?? '')) writeTest(task);
    }
  }

  onTestRunEnd(): void {
    if (this.hasEnded || !this.vitest) return;
    this.hasEnded = true;
    this.vitest.state.getFiles().forEach(writeTree);
    for (const error of this.vitest.state.getUnhandledErrors())
      record.write({ fault: record.thrown(error), name: 'Unhandled error' });
  }

  /** The same event before Vitest 3. */
  onFinished(): void {
    this.onTestRunEnd();
  }
};
