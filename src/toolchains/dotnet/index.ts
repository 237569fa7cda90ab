import { join, posix } from 'node:path';
import { listFolder } from '../../host/files.js';
import type { Layout } from '../../model/layout.js';
import type { Outcome, RunFault, TestResult } from '../../model/results.js';
import { folderOf, pathIn, upwardsFrom } from '../../model/paths.js';
import type { Adapter, Collected, Launch, Obstacle, Plan, Suite } from '../adapter.js';
import { noteFault, printedResult, readReports, textOf } from '../reports.js';
import { dotnetSuites, type Target, targetIn } from './targets.js';

const COMPILE_ERROR = /^\s*(?<file>\S.*?)\((?<line>\d+)[\d,]*\): error (?<message>\w+: .+?)(?: \[[^\]]+\])?$/;
const BUILD_ERROR = /(?:^| : )error (?<message>(?:NU|MSB|NETSDK)\d+: .+?)(?: \[[^\]]+\])?$/;
const CRASH = /^(?<message>The active test run was aborted\..*)/;
const FINISHED = /^(?: {2}(Passed|Failed|Skipped)|(passed|failed|skipped)) (.+?)(?: \[[^\]]+s\]| \([\d hms]+s\))?$/;

interface Options {
  options: string[];
  /** The package that coverage needs, where the project lacks it. */
  missing: string | undefined;
}

function vsTest(file: string, packages: string, coverage: boolean): Options {
  const hasCollector = /coverlet\.collector/i.test(packages);
  const collect = coverage && hasCollector ? ['--collect', 'XPlat Code Coverage'] : [];
  return {
    options: [file, '--logger', 'trx', '--logger', 'console;verbosity=normal', ...collect],
    missing: hasCollector ? undefined : 'coverlet.collector',
  };
}

/** Microsoft.Testing.Platform refuses VSTest's options. */
function testingPlatform(file: string, packages: string, coverage: boolean): Options {
  const hasProvider = /Testing\.Extensions\.CodeCoverage|MSTest\.Sdk/i.test(packages);
  const collect = coverage && hasProvider ? ['--coverage', '--coverage-output-format', 'cobertura'] : [];
  const report = /xunit\.v3/i.test(packages) && !/TrxReport/i.test(packages) ? '--report-xunit-trx' : '--report-trx';
  return {
    options: [file.endsWith('.csproj') ? '--project' : '--solution', file, '--output', 'Detailed', report, ...collect],
    missing: hasProvider ? undefined : 'Microsoft.Testing.Extensions.CodeCoverage',
  };
}

function optionsFor({ file, members }: Target, layout: Layout, coverage: boolean): Options {
  const above = (path: string, name: string): string[] =>
    upwardsFrom(folderOf(path))
      .map((folder) => pathIn(folder, name))
      .filter((found) => layout.has(found));
  const read = (paths: string[]): string =>
    [...new Set(paths)].map((path) => textOf(join(layout.root, path))).join('\n');
  const packages = read(
    members.flatMap((member) => [
      member,
      ...above(member, 'Directory.Build.props'),
      ...above(member, 'Directory.Build.targets'),
    ]),
  );
  const isPlatform = /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i.test(
    read(above(file, 'global.json').slice(0, 1)),
  );
  return (isPlatform ? testingPlatform : vsTest)(posix.basename(file), packages, coverage);
}

function plan({ project }: Suite, { layout, scratch, coverage }: Launch): Plan | Obstacle {
  const target = targetIn(layout, project.directory);
  if (!target) return { problem: 'There is no solution or project file for dotnet test.' };
  const { options, missing } = optionsFor(target, layout, coverage);
  const faults: RunFault[] = [];
  const printed: TestResult[] = [];
  return {
    command: ['dotnet', 'test', ...options, '--results-directory', scratch],
    // English lines to read, and no build server left behind.
    env: {
      DOTNET_CLI_UI_LANGUAGE: 'en',
      DOTNET_NOLOGO: '1',
      MSBUILDDISABLENODEREUSE: '1',
      UseSharedCompilation: 'false',
    },
    install: 'the .NET SDK',
    warnings: coverage && missing ? [`No coverage: run \`dotnet add package ${missing}\` in each test project.`] : [],
    onLine(line): void {
      for (const pattern of [COMPILE_ERROR, BUILD_ERROR, CRASH]) noteFault(faults, pattern, line);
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
      const tests = ending.cutShort && printed.length > read.tests.length ? printed : read.tests;
      // The TRX logger keeps a second copy of each attachment, in a folder named In.
      const reports = written.filter((path) => path.endsWith('.cobertura.xml') && !path.includes('/In/'));
      return {
        tests,
        faults: [...(ending.exitCode === 0 ? [] : faults), ...read.faults],
        // 8 is Microsoft.Testing.Platform's code for a run without tests.
        noTests: tests.length === 0 && (ending.exitCode === 0 || ending.exitCode === 8),
        coverageFiles: reports.map((path) => join(scratch, path)),
      };
    },
  };
}

export const ADAPTERS: Adapter[] = [{ runner: 'dotnet', suitesIn: dotnetSuites, plan }];
