import { join, posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import type { RunFault, TestResult } from '../../model/results.js';
import { pathIn } from '../../model/paths.js';
import type { Adapter, Collected, Launch, Plan, Suite } from '../adapter.js';
import { suitesOf } from '../suites.js';
import { filesIn, noteFault, readReports, watchFiles } from '../reports.js';
import { SwiftOutput } from './output.js';

const COMPILE_ERROR = /^(?<file>.+?\.swift):(?<line>\d+):\d+: error: (?<message>.+)/;
const CRASH = /^(?:error: |\S+:\d+: )(?<message>Fatal error.*|.*[Ee]xited with (?:unexpected )?signal.*)/;

function plan({ testFiles }: Suite, { layout, directory, scratch, coverage }: Launch): Plan {
  const output = new SwiftOutput();
  const faults: RunFault[] = [];
  const newCoverage = watchFiles(() => filesIn(join(directory, '.build', 'debug', 'codecov'), /\.json$/));
  const withIssue = (test: TestResult, _index: number, all: TestResult[]): TestResult => {
    const issue = test.status === 'failed' ? output.issues.get(test.name) : undefined;
    if (!issue || all.some((other) => other !== test && other.name === test.name && other.status === 'failed'))
      return test;
    const [file, another] = testFiles.filter((path) => posix.basename(path) === issue.file);
    const place = file && !another ? { file: join(layout.root, file), line: issue.line } : {};
    return { ...test, message: test.message ?? issue.message, ...place };
  };
  return {
    command: [
      'swift',
      'test',
      '--xunit-output',
      join(scratch, 'results.xml'),
      ...(coverage ? ['--enable-code-coverage'] : []),
    ],
    env: { NSUnbufferedIO: 'YES' },
    install: 'a Swift toolchain, or Xcode',
    onLine(line): void {
      output.add(line);
      noteFault(faults, COMPILE_ERROR, line);
      noteFault(faults, CRASH, line);
    },
    async collect(ending): Promise<Collected> {
      // Without --parallel only Swift Testing writes XML, under a name that depends on the version.
      const reports = filesIn(scratch, output.xctest.length > 0 ? /-swift-testing\.xml$/ : /\.xml$/);
      const read = await readReports(reports, ending);
      // With several test bundles, each can overwrite the file of the one before.
      const testing = output.testing.length > read.tests.length ? output.testing : read.tests;
      const tests = [...output.xctest, ...testing.map(withIssue)];
      return {
        tests,
        faults: ending.exitCode === 0 ? [] : [...faults, ...read.faults],
        noTests: tests.length === 0 && (ending.exitCode === 0 || /^error: no tests found/m.test(ending.tail)),
        coverageFiles: coverage ? newCoverage() : [],
      };
    },
  };
}

function suitesIn(layout: Layout): Suite[] {
  return suitesOf(
    layout,
    'swift',
    ({ stack, directory }) => stack === 'swift' && layout.has(pathIn(directory, 'Package.swift')),
  );
}

export const ADAPTERS: Adapter[] = [{ runner: 'swift', suitesIn, plan }];
