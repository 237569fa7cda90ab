// For each runner, the commands that testworth is compared with. `command` is the one that `testworth run` starts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lastOutput, measureCommand, scratch } from './measure.js';

const NO_TEST = 'no_test_has_this_name';
const REPORT = join(scratch, 'related.json');
const bin = (name) => join('node_modules', '.bin', name);
const withArgs = (command, ...args) => [...command, ...(command[0] === 'npm' ? ['--'] : []), ...args];

/** Vitest and Jest write the same report. */
function related(name, argsFor) {
  const count = ({ root }, file) => {
    const command = [bin(name), ...argsFor(file), '--passWithNoTests', `--outputFile=${REPORT}`];
    measureCommand(command, { cwd: root });
    return JSON.parse(readFileSync(REPORT, 'utf8')).numPassedTests;
  };
  return { name: `${name} ${argsFor('')[0]}`, limit: 0.5, count };
}

function pytest({ command, scope }, ...args) {
  return [...command.slice(0, command.indexOf('-p')), ...args, ...scope];
}

/** pytest's status where no test ran. */
const NONE_RAN = 5;

/** In the project, its data would be a new file, for which testworth runs everything. */
function withTestmon(project, flag) {
  const command = ['env', `TESTMON_DATAFILE=${project.root}.testmondata`, ...pytest(project, flag)];
  measureCommand(command, { cwd: project.root, statuses: [0, NONE_RAN] });
}

const testmon = {
  name: 'pytest-testmon',
  limit: 1,
  prepare: (project) => withTestmon(project, '--testmon'),
  count(project) {
    withTestmon(project, '--testmon-nocollect');
    return Number(/(\d+) passed/.exec(lastOutput())?.[1] ?? 0);
  },
};

/** `start` loads one test file and runs none of its tests. `idle` is a statement that does nothing. */
export const RUNNERS = {
  vitest: {
    plain: ({ command }) => command,
    coverage: ({ command }) => withArgs(command, '--coverage', '--coverage.reporter=text'),
    start: (file) => [bin('vitest'), 'run', file, '-t', NO_TEST],
    idle: 'void 0;',
    peer: related('vitest', (file) => ['related', file, '--run', '--reporter=json']),
  },
  jest: {
    plain: ({ command }) => command,
    coverage: ({ command }) => withArgs(command, '--coverage', '--coverageReporters=text'),
    start: (file) => [bin('jest'), file, '-t', NO_TEST],
    idle: 'void 0;',
    peer: related('jest', (file) => ['--findRelatedTests', file, '--json']),
  },
  mocha: {
    plain: ({ command }) => command,
    coverage: ({ command }) => [bin('nyc'), ...command],
    start: (file) => [bin('mocha'), file, '-g', NO_TEST],
    idle: 'void 0;',
  },
  pytest: {
    plain: (project) => pytest(project),
    coverage: (project) => pytest(project, '--cov', '--cov-report=term'),
    start: (file, { command }) => pytest({ command, scope: [file] }, '--collect-only'),
    idle: '_ = 0',
    peer: testmon,
  },
  go: {
    plain: ({ command }) => command,
    coverage: ({ command }) => [...command, '-cover'],
    start: (file) => ['go', 'test', '-count=1', '-run', NO_TEST, `./${file}/..`],
    idle: '_ = 0',
  },
};
