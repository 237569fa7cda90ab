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

interface Vitest {
  state: { idMap: Map<string, Task>; getFiles(): Task[]; getUnhandledErrors(): unknown[] };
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
    record.write({ started: 'vitest' });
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
