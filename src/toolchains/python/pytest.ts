import { posix } from 'node:path';
import { findProgram } from '../../host/programs.js';
import type { RunFault } from '../../model/results.js';
import { isWithin, pathIn } from '../../model/paths.js';
import type { Adapter, Launch, Suite } from '../adapter.js';
import { manifestsOf } from '../manifests-of.js';
import { activated, ownPython, systemPython } from './environment.js';
import { PYTEST_PLUGIN } from './reporters.js';
import { reportedIn, withReporter } from './reporting.js';
import { pythonSuites } from './suites.js';

const NO_TESTS = 5;
const CONFIGS = ['pytest.toml', '.pytest.toml', 'pytest.ini', '.pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const ADDOPTS = /^addopts\s*[=:].*(?:\r?\n[ \t]+.*)*/m;

export const pytest: Adapter = {
  runner: 'pytest',
  suitesIn: (layout) => pythonSuites(layout).filter(({ runner }) => runner === 'pytest'),
  plan(suite, launch) {
    const python = ownPython(launch.layout, suite.project.directory);
    const program = !python && findProgram('pytest') ? ['pytest'] : [...(python ?? systemPython()), '-m', 'pytest'];
    const install = `Install pytest: ${(python ?? systemPython()).join(' ')} -m pip install pytest`;
    const { env, prepare } = withReporter(PYTEST_PLUGIN, launch);
    return {
      command: [...program, '-p', PYTEST_PLUGIN, ...ignores(suite, launch), ...coverageFlags(suite, launch)],
      env: { ...env, ...activated(program) },
      install,
      prepare,
      collect(ending) {
        const reported = reportedIn(launch.scratch, ending);
        if (reported.tests.length + reported.faults.length === 0) reported.faults = startFaults(ending.tail, install);
        return { ...reported, noTests: ending.exitCode === NO_TESTS };
      },
    };
  },
};

/** Projects below this one that are suites of their own. */
function ignores({ project: { directory } }: Suite, { layout }: Launch): string[] {
  return pythonSuites(layout)
    .filter(({ project, testFiles }) => testFiles.length > 0 && project.directory !== directory)
    .filter(({ project }) => isWithin(directory, project.directory))
    .map(({ project }) => `--ignore=${posix.relative(`/${directory}`, `/${project.directory}`)}`);
}

/** A bare `--cov` would override the sources that the project's own `--cov=...` names. */
function coverageFlags({ project }: Suite, { layout, coverage }: Launch): string[] {
  if (!coverage) return [];
  const manifests = manifestsOf(layout);
  const options = CONFIGS.map((name) => ADDOPTS.exec(manifests.text(pathIn(project.directory, name)))?.[0] ?? '');
  return options.some((text) => /^[^#\n]*--cov(?![\w-])/m.test(text))
    ? []
    : ['--cov', '--cov-report=', '--cov-fail-under=0'];
}

/** What stops pytest before it tells any plugin. */
function startFaults(tail: string, install: string): RunFault[] {
  if (/No module named '?pytest'?$|pytest: command not found/m.test(tail)) {
    return [{ name: 'pytest', message: `pytest is not installed. ${install}`, file: null, line: null }];
  }
  const conftest = /while loading conftest '(.+)'/.exec(tail)?.[1];
  if (!conftest) return [];
  const line = /conftest\.py(?::|", line )(\d+)/.exec(tail)?.[1];
  const message = [...tail.matchAll(/^E {3}(\S.*)/gm)].at(-1)?.[1] ?? tail;
  return [{ name: 'conftest.py', message, file: conftest, line: line ? Number(line) : null }];
}
