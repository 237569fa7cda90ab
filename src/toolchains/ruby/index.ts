import { join } from 'node:path';
import { exists } from '../../host/exists.js';
import { writeScratch } from '../../host/scratch.js';
import type { Layout } from '../../model/layout.js';
import type { RunFault, TestResult } from '../../model/results.js';
import { pathIn } from '../../model/paths.js';
import type { Adapter, Collected, Ending, Launch, Obstacle, Plan, Suite } from '../adapter.js';
import { shellLine } from '../shell/quote.js';
import { textOf } from '../read.js';
import { readJsonLines } from '../reports.js';
import { type RakeTask, rakeTaskOf } from './rakefile.js';
import { MAIN, MINITEST, RSPEC, SHARED, TEST_UNIT, UNDER_RAKE } from './scripts.js';
import { isLoaded, rubySuites } from './suites.js';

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
function writeReporter(path: string, body: string, suite: Suite, launch: Launch): void {
  const { layout, scratch, coverage, only } = launch;
  const list = (name: string, paths: readonly string[]): void =>
    writeScratch(join(scratch, name), paths.map((file) => join(layout.root, file)).join('\0'));
  list('files.txt', suite.testFiles.filter(isLoaded));
  if (only)
    list(
      'only.txt',
      only.map(({ file, line }) => `${file}:${line}`),
    );
  const startsItself = HELPERS.some((name) =>
    /^[^#\n]*SimpleCov\.start/m.test(textOf(layout, pathIn(suite.project.directory, name))),
  );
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

function collect(launch: Launch, { exitCode, cutShort, tail }: Ending): Collected {
  const events = readJsonLines<Event>(join(launch.scratch, 'events.jsonl'));
  const tests = events.flatMap(({ test }) => test ?? []);
  const faults = events.flatMap(({ fault, message }) => fault ?? rspecFaults(message ?? ''));
  const isEmpty = tests.length === 0 && faults.length === 0;
  return {
    tests,
    faults: isEmpty && exitCode !== 0 ? startFaults(tail) : faults,
    noTests: isEmpty && exitCode === 0,
    coverageFiles: cutShort ? [] : [join(launch.scratch, 'coverage', '.resultset.json')].filter(exists),
    warnings: events.flatMap(({ warning }) => warning ?? []),
  };
}

function common(launch: Launch, gem: string): Pick<Plan, 'env' | 'install' | 'collect'> {
  return {
    // Helpers commonly start SimpleCov only where COVERAGE is set.
    env: launch.coverage ? { COVERAGE: 'true' } : {},
    install: `Ruby, then \`gem install bundler\` and \`bundle install\`, or \`gem install ${gem}\``,
    collect: (ending) => collect(launch, ending),
  };
}

function rspecOptions({ seed, args = [] }: Launch): string[] {
  const order = seed === undefined ? [] : ['--order', `rand:${seed}`];
  return ['--no-color', '--format', 'progress', '--format', 'TestworthFormatter', ...order, ...args];
}

function planRspec(suite: Suite, launch: Launch): Plan {
  const reporter = join(launch.scratch, 'reporter.rb');
  // Coverage has to start before the helper that .rspec requires.
  const start = launch.coverage ? ['ruby', '-r', reporter, '-S', 'rspec'] : ['rspec', '--require', reporter];
  return {
    ...common(launch, 'rspec'),
    command: [...bundleExec(suite, launch.layout), ...start, ...rspecOptions(launch)],
    prepare: () => writeReporter(reporter, RSPEC, suite, launch),
  };
}

/** Minitest and test-unit. */
function planClasses(suite: Suite, launch: Launch): Plan {
  const { layout, scratch, seed } = launch;
  const isMinitest = suite.runner === 'minitest';
  const [reporter, main] = [join(scratch, 'reporter.rb'), join(scratch, 'run_tests.rb')];
  const isRails = isMinitest && fileIn(suite, layout, 'bin/rails');
  const start = isRails ? ['bin/rails', 'test'] : ['-Ilib', '-Itest', '-Ispec', main];
  const order = seed === undefined ? [] : ['--seed', String(seed)];
  const plan = common(launch, suite.runner);
  return {
    ...plan,
    // Spring would run the tests in a server that has no reporter, and that stays.
    env: { ...plan.env, DISABLE_SPRING: '1' },
    command: [...bundleExec(suite, layout), 'ruby', '-r', reporter, ...start, ...order, ...(launch.args ?? [])],
    prepare(): void {
      writeReporter(
        reporter,
        `require '${isMinitest ? 'minitest' : 'test/unit'}'\n${isRails ? MINITEST : ''}`,
        suite,
        launch,
      );
      writeScratch(main, MAIN);
    },
  };
}

/** The task runs whole, and each Ruby process that it starts loads the reporter. */
function planRake(suite: Suite, launch: Launch, { name, mayInstall }: RakeTask): Plan | Obstacle {
  const { layout, scratch, seed } = launch;
  if (mayInstall) {
    return {
      problem: `\`rake ${name}\` sets these tests up, and may also install packages or start containers, which testworth does not do. Give this suite a command and its result files in the config.`,
    };
  }
  const [reporter, starter] = [join(scratch, 'testworth_reporter.rb'), join(scratch, 'under_rake.rb')];
  const body = { rspec: RSPEC, minitest: `require 'minitest'\n${MINITEST}` }[suite.runner] ?? TEST_UNIT;
  const plan = common(launch, `rake ${suite.runner}`);
  return {
    ...plan,
    env: {
      ...plan.env,
      DISABLE_SPRING: '1',
      ...(suite.runner === 'rspec' && { SPEC_OPTS: shellLine(rspecOptions(launch)) }),
      ...(suite.runner !== 'rspec' && launch.args?.length && { TESTOPTS: shellLine([...launch.args]) }),
      ...(seed !== undefined && { SEED: String(seed) }),
    },
    command: [...bundleExec(suite, layout), 'ruby', '-r', starter, '-S', 'rake', name],
    prepare(): void {
      writeReporter(reporter, body, suite, launch);
      writeScratch(starter, UNDER_RAKE);
    },
  };
}

function planSuite(suite: Suite, launch: Launch): Plan | Obstacle {
  const task = rakeTaskOf(launch.layout, suite.project.directory, suite.runner);
  if (task) return planRake(suite, launch, task);
  return (suite.runner === 'rspec' ? planRspec : planClasses)(suite, launch);
}

export const ADAPTERS: Adapter[] = ['rspec', 'minitest', 'test-unit'].map((runner) => ({
  runner,
  suitesIn: (layout) => rubySuites(layout).filter((suite) => suite.runner === runner),
  plan: planSuite,
}));
