import { join, posix } from 'node:path';
import { writeScratch } from '../../host/scratch.js';
import type { Layout } from '../../model/layout.js';
import type { RunFault, TestResult } from '../../model/results.js';
import { pathIn } from '../../model/paths.js';
import type { Adapter, Collected, Ending, Launch, Plan, Suite } from '../adapter.js';
import { suitesOf } from '../suites.js';
import { filesIn, readJsonLines, textOf } from '../reports.js';
import { MINITEST, MINITEST_MAIN, RSPEC, SHARED } from './scripts.js';

interface Event {
  test?: TestResult;
  fault?: RunFault;
  warning?: string;
  /** Whatever RSpec says outside an example. */
  message?: string;
}

const HELPERS = ['.simplecov', 'spec/spec_helper.rb', 'spec/rails_helper.rb', 'test/test_helper.rb', 'test/helper.rb'];
const RSPEC_ERROR = /^(An error occurred .+|While loading .+)\n([^]*?)(?=^(?:No examples found|Finished in)|(?![^]))/m;
const MISSING_GEM = /^.*(?:Could not find (?:gem )?.+ in |bundler: command not found|Bundler::GemNotFound).*/m;

function fileIn({ project }: Suite, layout: Layout, ...names: string[]): boolean {
  return names.some((name) => layout.has(pathIn(project.directory, name)));
}

function bundleExec(suite: Suite, layout: Layout): string[] {
  return fileIn(suite, layout, 'Gemfile', 'gems.rb') ? ['bundle', 'exec'] : [];
}

/** A project that starts SimpleCov itself keeps its own filters. */
function writeReporter(path: string, body: string, { coverage, directory }: Launch): void {
  const startsItself = HELPERS.some((name) => /^[^#\n]*SimpleCov\.start/m.test(textOf(join(directory, name))));
  writeScratch(path, SHARED + (coverage ? `Testworth.cover(${!startsItself})\n` : '') + body);
}

function rspecFaults(text: string): RunFault[] {
  const [, name, message = ''] = RSPEC_ERROR.exec(text) ?? [];
  if (name === undefined) return [];
  const [, file = null, line] =
    /^[ \t]*(?:# )?(\.\/[^:\n]+):(\d+)/m.exec(message) ??
    /(?:^|[:\s])[^:\s/]*(\/[^:\s]+\.rb):(\d+): /.exec(message) ??
    [];
  return [{ name, message: message.trim(), file, line: line === undefined ? null : Number(line) }];
}

/** For a run that ended before our reporter was loaded. */
function startFaults(tail: string): RunFault[] {
  const [missing] = MISSING_GEM.exec(tail) ?? [];
  if (missing === undefined) return rspecFaults(tail);
  return [{ name: 'Missing gem', message: `${missing.trim()}\nRun \`bundle install\`.`, file: null, line: null }];
}

function collect(scratch: string, { exitCode, tail }: Ending): Collected {
  const events = readJsonLines<Event>(join(scratch, 'events.jsonl'));
  const tests = events.flatMap(({ test }) => test ?? []);
  const faults = events.flatMap(({ fault, message }) => fault ?? rspecFaults(message ?? ''));
  const isEmpty = tests.length === 0 && faults.length === 0;
  return {
    tests,
    faults: isEmpty && exitCode !== 0 ? startFaults(tail) : faults,
    noTests: isEmpty && exitCode === 0,
    coverageFiles: filesIn(join(scratch, 'coverage'), /^\.resultset\.json$/),
    warnings: events.flatMap(({ warning }) => warning ?? []),
  };
}

function common({ coverage, scratch }: Launch, gem: string): Pick<Plan, 'env' | 'install' | 'collect'> {
  return {
    // Helpers commonly start SimpleCov only where COVERAGE is set.
    env: coverage ? { COVERAGE: 'true' } : {},
    install: `Ruby, then \`gem install bundler\` and \`bundle install\`, or \`gem install ${gem}\``,
    collect: (ending) => collect(scratch, ending),
  };
}

function planRspec(suite: Suite, launch: Launch): Plan {
  const reporter = join(launch.scratch, 'reporter.rb');
  // Coverage has to start before the helper that .rspec requires.
  const start = launch.coverage ? ['ruby', '-r', reporter, '-S', 'rspec'] : ['rspec', '--require', reporter];
  const order = launch.seed === undefined ? [] : ['--order', `rand:${launch.seed}`];
  const formats = ['--no-color', '--format', 'progress', '--format', 'TestworthFormatter'];
  return {
    ...common(launch, 'rspec'),
    command: [...bundleExec(suite, launch.layout), ...start, ...formats, ...order],
    prepare: () => writeReporter(reporter, RSPEC, launch),
  };
}

function planMinitest(suite: Suite, launch: Launch): Plan {
  const { layout, scratch, seed } = launch;
  const [reporter, main] = [join(scratch, 'reporter.rb'), join(scratch, 'run_minitest.rb')];
  const start = fileIn(suite, layout, 'bin/rails') ? ['bin/rails', 'test'] : ['-Ilib', '-Itest', '-Ispec', main];
  const order = seed === undefined ? [] : ['--seed', String(seed)];
  const plan = common(launch, 'minitest');
  return {
    ...plan,
    // Spring would run the tests in a server that has no reporter, and that stays.
    env: { ...plan.env, DISABLE_SPRING: '1' },
    command: [...bundleExec(suite, layout), 'ruby', '-r', reporter, ...start, ...order],
    prepare(): void {
      writeReporter(reporter, MINITEST, launch);
      writeScratch(main, MINITEST_MAIN);
      writeScratch(join(scratch, 'files.txt'), suite.testFiles.map((path) => join(layout.root, path)).join('\0'));
    },
  };
}

/** Where a project has both runners, specs are RSpec's, and a runner without files is only some gem's dependency. */
function rubySuites(layout: Layout, runner: 'rspec' | 'minitest'): Suite[] {
  return suitesOf(layout, runner, ({ stack, frameworks }) => stack === 'ruby' && frameworks.includes(runner)).flatMap(
    (suite) => {
      const hasBoth = suite.project.frameworks.length > 1;
      const named = suite.testFiles.filter((path) =>
        /^(?:test|spec)_(?!helper\.)|_(?:test|spec)\.rb$/.test(posix.basename(path)),
      );
      const testFiles = named.filter((path) => !hasBoth || path.endsWith('_spec.rb') === (runner === 'rspec'));
      const isIdle = hasBoth && testFiles.length === 0 && (named.length > 0 || runner === 'minitest');
      return isIdle ? [] : [{ ...suite, testFiles }];
    },
  );
}

export const ADAPTERS: Adapter[] = [
  { runner: 'rspec', suitesIn: (layout) => rubySuites(layout, 'rspec'), plan: planRspec },
  { runner: 'minitest', suitesIn: (layout) => rubySuites(layout, 'minitest'), plan: planMinitest },
];
