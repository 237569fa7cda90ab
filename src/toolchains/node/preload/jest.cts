import type { ReportedTest } from '../entries.js';
import record = require('./record.cjs');

interface TestFile {
  path: string;
  context?: { config?: { id?: string; name?: string } };
}

interface Case {
  title: string;
  ancestorTitles: string[];
  status: string;
  duration?: number | null;
  failureMessages: string[];
  invocations?: number;
  location?: { line: number } | null;
}

interface FileResult {
  testResults: Case[];
  testExecError?: unknown;
  failureMessage?: string | null;
}

/** Several of Jest's projects may run one file. */
function groupOf({ path, context }: TestFile): string {
  return `${context?.config?.id ?? context?.config?.name} ${path}`;
}

function testOf(one: Case, file: string): ReportedTest {
  const [stack] = one.failureMessages;
  return {
    name: one.title,
    suite: one.ancestorTitles,
    file,
    line: one.location?.line,
    status: one.status === 'passed' || one.status === 'failed' ? one.status : 'skipped',
    milliseconds: one.duration ?? undefined,
    error: stack === undefined ? undefined : record.thrown({ stack }),
    failedAttempts: Math.max((one.invocations ?? 1) - 1, 0),
  };
}

export = class JestReporter {
  constructor(config?: { maxWorkers?: number; runInBand?: boolean }) {
    record.write({ started: 'jest', jobs: config?.runInBand ? 1 : config?.maxWorkers });
  }

  onTestCaseResult(file: TestFile, one: Case): void {
    record.write({ group: groupOf(file), tests: [testOf(one, file.path)], replaces: false });
  }

  onTestResult(file: TestFile, { testResults, testExecError, failureMessage }: FileResult): void {
    record.write({ group: groupOf(file), tests: testResults.map((one) => testOf(one, file.path)), replaces: true });
    if (!testExecError) return;
    const { message, stack } = record.thrown(testExecError);
    const fault = { message: message || undefined, stack: stack || failureMessage || undefined };
    record.write({ fault, file: file.path });
  }
};
