/** What the results and the exit code say together. */
import type { Exit } from '../host/spawn.js';
import type { ResultSet, RunFault } from '../model/results.js';
import type { RunStatus } from '../model/run-report.js';
import type { Collected } from '../toolchains/adapter.js';
import { lastLines, suiteFault } from '../toolchains/faults.js';

/** What the way a process ended adds to its results: nothing, where they explain it. */
export function endingFaults(exit: Exit, { tests, faults, noTests }: Collected, timeout: number): RunFault[] {
  const output = lastLines(exit.tail);
  const fault = (name: string, message: string): RunFault[] => [
    suiteFault(name, output === '' ? message : `${message} Its output ended:\n${output}`),
  ];
  if (exit.stoppedFor === 'abort') return [suiteFault('interrupted', 'The run was interrupted.')];
  if (exit.stoppedFor === 'timeout') {
    return fault('timed out', `The suite was ended after ${timeout} s. If it needs longer, raise --timeout.`);
  }
  if (exit.exitCode === null) return fault('crashed', `The runner was killed by ${exit.killedBy}.`);
  const explained = faults.length > 0 || (noTests && tests.length === 0) || hasFailed({ tests });
  if (exit.exitCode === 0 || explained) return [];
  return fault(
    `exit code ${exit.exitCode}`,
    `The runner exited with code ${exit.exitCode}, and reported no failed test.`,
  );
}

function hasFailed({ tests }: Pick<ResultSet, 'tests'>): boolean {
  return tests.some(({ status }) => status === 'failed');
}

export function statusOf(results: ResultSet): RunStatus {
  if (results.faults.length > 0) return 'error';
  return hasFailed(results) ? 'failed' : 'passed';
}

export function worstOf(statuses: readonly RunStatus[]): RunStatus {
  return (['error', 'failed'] as const).find((status) => statuses.includes(status)) ?? 'passed';
}
