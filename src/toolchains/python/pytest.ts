import { findProgram } from '../../host/programs.js';
import type { RunFault } from '../../model/results.js';
import { isWithin } from '../../model/paths.js';
import type { Launch, Plan } from '../adapter.js';
import { suiteFault } from '../faults.js';
import { manifestsOf } from '../manifests-of.js';
import { pathBelow } from '../selection.js';
import { shellLine } from '../shell/quote.js';
import { pytestSection, wordsOf } from './config.js';
import type { Environment } from './environment.js';
import { PLUGIN } from './reporters/pytest.js';
import { reportedIn, withReporters } from './reporting.js';
import { type PythonSuite, pythonSuites } from './suites.js';

const NO_TESTS = 5;
const PLUGIN_NAME = 'testworth_pytest';

export function planPytest(suite: PythonSuite, launch: Launch, environment: Environment): Plan {
  const { start, own } = suite;
  const program = !environment.isOwn && findProgram('pytest') ? ['pytest'] : [...environment.python, ...start.entry];
  const flags = ['-p', PLUGIN_NAME, ...ignores(suite, launch), ...coverageFlags(suite, launch)];
  const { env, prepare } = withReporters({ [PLUGIN_NAME]: PLUGIN }, suite, launch, environment);
  const added = shellLine([...flags, ...(launch.args ?? [])]);
  const fromOutside = { PYTEST_ADDOPTS: `${process.env.PYTEST_ADDOPTS ?? ''} ${added}`, TESTWORTH_ADDOPTS: added };
  return {
    command: [...program, ...flags, ...start.args],
    env: { ...env, ...(own?.runsWhole && fromOutside) },
    install: 'Install Python 3.',
    prepare,
    collect(ending) {
      const reported = reportedIn(launch, ending, environment);
      if (reported.tests.length + reported.faults.length === 0) reported.faults = startFaults(ending.tail, environment);
      return { ...reported, noTests: ending.exitCode === NO_TESTS };
    },
  };
}

/** Projects below this one that are suites of their own. */
function ignores({ project: { directory } }: PythonSuite, { layout }: Launch): string[] {
  return pythonSuites(layout)
    .filter(({ project, testFiles }) => testFiles.length > 0 && project.directory !== directory)
    .filter(({ project }) => isWithin(directory, project.directory))
    .map(({ project }) => `--ignore=${pathBelow(directory, project.directory)}`);
}

/** A bare `--cov` would override the sources that the project's own `--cov=...` names. */
function coverageFlags({ project, start, own }: PythonSuite, { layout, coverage }: Launch): string[] {
  if (!coverage) return [];
  const { args } = own?.runsWhole ? own.start : start;
  const options = [...wordsOf(pytestSection(project.directory, manifestsOf(layout))?.addopts), ...args];
  // `make test` may start pytest several times.
  const flags = options.some((word) => /^--cov(?![\w-])/.test(word))
    ? []
    : ['--cov', '--cov-report=', '--cov-fail-under=0'];
  return own?.runsWhole ? [...flags, '--cov-append'] : flags;
}

/** What stops pytest before it tells any plugin. */
function startFaults(tail: string, { advice }: Environment): RunFault[] {
  if (/No module named '?pytest'?$|pytest: (?:command not found|not found|No such file)|spawn: `pytest`/m.test(tail)) {
    return [suiteFault('pytest', `pytest is not installed. ${advice('pytest')}`)];
  }
  const conftest = /while loading conftest '(.+)'/.exec(tail)?.[1];
  if (!conftest) return [];
  const line = /conftest\.py(?::|", line )(\d+)/.exec(tail)?.[1];
  const message = [...tail.matchAll(/^E {3}(\S.*)/gm)].at(-1)?.[1] ?? tail;
  return [{ name: 'conftest.py', message, file: conftest, line: line ? Number(line) : null }];
}
