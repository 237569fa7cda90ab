import { join } from 'node:path';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { RunFault, TestResult } from '../../model/results.js';
import { isWithin, nameOf, pathIn } from '../../model/paths.js';
import type { Adapter, Collected, Launch, Plan, Suite } from '../adapter.js';
import { suitesOf } from '../suites.js';
import { filesIn, noteFault, readReports, watchFiles } from '../reports.js';
import { SwiftOutput } from './output.js';

const COMPILE_ERROR = /^(?<file>.+?\.swift):(?<line>\d+):\d+: error: (?<message>.+)/;

/** Swift prints a file as a path, as `Module/File.swift` or as a bare name, perhaps after a test's own output. */
function placer(layout: Layout, directory: string): <Item extends TestResult | RunFault>(item: Item) => Item {
  const sources = layout.files.filter((path) => path.endsWith('.swift') && isWithin(directory, path));
  const byName = groupBy(sources, nameOf);
  return (item) => {
    if (item.file === null) return item;
    const printed = item.file.replaceAll('\\', '/');
    const named = byName.get(nameOf(printed)) ?? [];
    const [file, another] =
      [
        named.filter((path) => printed.endsWith(join(layout.root, path).replaceAll('\\', '/'))),
        named.filter((path) => `/${path}`.includes(`/${printed.split('/').at(-2)}/`)),
        named,
      ].find(({ length }) => length > 0) ?? [];
    return { ...item, ...(file && !another ? { file: join(layout.root, file) } : { file: null, line: null }) };
  };
}

async function plan({ project }: Suite, launch: Launch): Promise<Plan> {
  const { layout, directory, scratch, coverage, only } = launch;
  const manifest = pathIn(project.directory, 'Package.swift');
  const filters = only ? await (await import('./only.js')).filtersFor(layout, manifest, only) : [];
  const output = new SwiftOutput();
  const buildFaults: RunFault[] = [];
  const newCoverage = watchFiles(() => filesIn(join(directory, '.build', 'debug', 'codecov'), /\.json$/));
  return {
    command: [
      'swift',
      'test',
      '--xunit-output',
      join(scratch, 'results.xml'),
      ...(coverage ? ['--enable-code-coverage'] : []),
      ...filters,
      ...(launch.args ?? []),
    ],
    env: { NSUnbufferedIO: 'YES' },
    install: 'a Swift toolchain, or Xcode',
    onLine(line): void {
      output.add(line);
      noteFault(buildFaults, COMPILE_ERROR, line);
    },
    async collect(ending): Promise<Collected> {
      const crashed = ending.cutShort ? { tests: [], faults: [] } : output.crashed();
      // Without --parallel only Swift Testing writes XML, under a name that depends on the version.
      const reports = filesIn(scratch, output.xctest.length > 0 ? /-swift-testing\.xml$/ : /\.xml$/);
      const read = await readReports(reports, { ...ending, cutShort: ending.cutShort || crashed.faults.length > 0 });
      // With several test bundles, each can overwrite the file of the one before.
      const testing = output.testing.length > read.tests.length ? output.testing : read.tests;
      const place = placer(layout, project.directory);
      const tests = [...output.xctest, ...testing.map((test) => output.withIssue(test)), ...crashed.tests].map(place);
      const hasFailed = ending.exitCode !== 0;
      const hasRun = tests.length > 0;
      const written = coverage ? newCoverage() : [];
      const isWithheld = coverage && hasRun && hasFailed && !ending.cutShort && written.length === 0;
      return {
        tests,
        // Once tests run, the build has passed, and what looks like its error is their output.
        faults: [...(hasFailed && !hasRun ? buildFaults : []), ...crashed.faults.map(place), ...read.faults],
        noTests: !hasRun && (!hasFailed || /^error: no tests found/m.test(ending.tail)),
        coverageFiles: written,
        warnings: isWithheld ? ['No coverage: swift test writes its report only when every test passes.'] : [],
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
