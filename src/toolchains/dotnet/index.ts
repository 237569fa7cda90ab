import { join, posix } from 'node:path';
import { listFolder } from '../../host/files.js';
import type { Outcome, RunFault, TestResult } from '../../model/results.js';
import type { Adapter, Collected, Launch, Plan } from '../adapter.js';
import { noteFault, printedResult, readReports } from '../reports.js';
import { filtersFor } from './only.js';
import { type DotnetSuite, dotnetSuites } from './targets.js';

const COMPILE_ERROR = /^\s*(?<file>\S.*?)\((?<line>\d+)[\d,]*\): error (?<message>\w+: .+?)(?: \[[^\]]+\])?$/;
const BUILD_ERROR = /(?:^| : )error (?<message>(?:NU|MSB|NETSDK)\d+: .+?)(?: \[[^\]]+\])?$/;
const CRASH = /^The active test run was aborted\./;
const FINISHED = /^(?: {2}(Passed|Failed|Skipped)|(passed|failed|skipped)) (.+?)(?: \[[^\]]+s\]| \([\d hms]+s\))?$/;

/** Microsoft.Testing.Platform's exit code for a project in which no test ran. */
const NO_TESTS = 8;

/** The stack starts in the test that crashed, and goes on through the runner. */
function asCrash(fault: RunFault): RunFault {
  if (!CRASH.test(fault.message)) return fault;
  return { ...fault, name: 'crashed', message: fault.message.split(/\n\s*at System\.Reflection\./, 1)[0]! };
}

function optionsOf({ file, setUp }: DotnetSuite, { layout, scratch, coverage, only }: Launch): string[] {
  const name = posix.basename(file);
  const measures = coverage && setUp.hasCoverage;
  const results = ['--results-directory', scratch];
  const filters = only && setUp.filter ? filtersFor(layout, setUp.filter, only) : [];
  if (setUp.mode === 'vstest') {
    const collect = measures ? ['--collect', 'XPlat Code Coverage'] : [];
    return [name, '--logger', 'trx', '--logger', 'console;verbosity=normal', ...collect, ...results, ...filters];
  }
  const target = name.endsWith('.csproj') ? '--project' : '--solution';
  return [
    ...(setUp.mode === 'bridged' ? [name, '--'] : [target, name, '--output', 'Detailed']),
    ...(setUp.report ? [setUp.report] : []),
    ...(measures ? ['--coverage', '--coverage-output-format', 'cobertura'] : []),
    ...results,
    // A solution's other projects have none of the selected tests.
    ...(filters.length > 0 ? ['--ignore-exit-code', String(NO_TESTS), ...filters] : []),
  ];
}

function plan(suite: DotnetSuite, launch: Launch): Plan {
  const { scratch, coverage } = launch;
  const { mode, report, hasCoverage } = suite.setUp;
  const hasReport = mode === 'vstest' || report !== undefined;
  const provider = mode === 'vstest' ? 'coverlet.collector' : 'Microsoft.Testing.Extensions.CodeCoverage';
  const missing = [
    ...(hasReport ? [] : [['result file', 'Microsoft.Testing.Extensions.TrxReport']]),
    ...(coverage && !hasCoverage ? [['coverage', provider]] : []),
  ];
  const faults: RunFault[] = [];
  const printed: TestResult[] = [];
  return {
    command: ['dotnet', 'test', ...optionsOf(suite, launch), ...(launch.args ?? [])],
    // English lines to read, and no build server left behind.
    env: {
      DOTNET_CLI_UI_LANGUAGE: 'en',
      DOTNET_NOLOGO: '1',
      MSBUILDDISABLENODEREUSE: '1',
      UseSharedCompilation: 'false',
    },
    install: 'the .NET SDK',
    warnings: missing.map(([what, name]) => `No ${what}: run \`dotnet add package ${name}\` in each test project.`),
    onLine(line): void {
      for (const pattern of [COMPILE_ERROR, BUILD_ERROR]) noteFault(faults, pattern, line);
      const [, vsTestWord, platformWord, name] = FINISHED.exec(line) ?? [];
      if (name) printed.push(printedResult({ name, status: (vsTestWord ?? platformWord)!.toLowerCase() as Outcome }));
    },
    async collect(ending): Promise<Collected> {
      const written = listFolder(scratch, '').files;
      const read = await readReports(
        written.filter((path) => path.endsWith('.trx')).map((path) => join(scratch, path)),
        ending,
      );
      // A project's TRX is written when its last test ends.
      const tests = (ending.cutShort || !hasReport) && printed.length > read.tests.length ? printed : read.tests;
      // The TRX logger keeps a second copy of each attachment, in a folder named In.
      const reports = written
        .filter((path) => path.endsWith('.cobertura.xml') && !path.includes('/In/'))
        .map((path) => join(scratch, path));
      return {
        tests,
        faults: [...(ending.exitCode === 0 ? [] : faults), ...read.faults.map(asCrash)],
        ...(!hasReport && tests.length === 0 && { uncounted: 'all' }),
        noTests: tests.length === 0 && (ending.exitCode === 0 || ending.exitCode === NO_TESTS),
        coverageFiles: reports,
      };
    },
  };
}

export const ADAPTERS: Adapter<DotnetSuite>[] = [{ runner: 'dotnet', suitesIn: dotnetSuites, plan }];
