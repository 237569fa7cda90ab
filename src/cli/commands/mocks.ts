import { join, resolve } from 'node:path';
import { currentTime } from '../../host/clock.js';
import { writeLogs } from '../../host/logs.js';
import { mocks } from '../../commands/mocks/index.js';
import type { MockReport } from '../../model/mock-report.js';
import { MOCKS_FORMATS } from '../../report/formats.js';
import { findingOptionsOf, type Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  const report = await inScope(paths, flags, (scope) => mocks({ ...scope, ...findingOptionsOf(flags) }));
  const time = currentTime();
  await emit(report, MOCKS_FORMATS, flags, time);
  if (flags.logDir !== undefined) await log(report, flags.rootOf(), resolve(flags.logDir), time);
  return report.gate.passed;
}

async function log(report: MockReport, root: string, folder: string, time: Date): Promise<void> {
  const { logName, renderDiagnostics, renderYaml } = await import('../../report/yaml.js');
  const logs = [
    { folder, content: renderYaml(report, { time }) },
    { folder: join(folder, 'diagnostics'), content: renderDiagnostics(report, { time }) },
  ];
  writeLogs(root, logs, (attempt) => logName(time, attempt));
}
