// The mutation tools that `prove --deep` is compared with, by runner. `run` gives the CPU time and the breaks that were run.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import escapeRegExp from 'escape-string-regexp';
import { measureCommand, scratch } from './measure.js';

const RUN_BY_STRYKER = new Set(['Killed', 'Survived', 'Timeout', 'RuntimeError']);

function stryker(testRunner, cheaper) {
  const plugin = `@stryker-mutator/${testRunner}-runner`;
  return {
    name: 'StrykerJS',
    cheaper,
    isInstalled: ({ root }) => existsSync(join(root, 'node_modules', plugin)),
    run({ root }, files) {
      const [config, report] = [join(scratch, 'stryker.json'), join(scratch, 'mutants.json')];
      const options = { testRunner, plugins: [plugin], mutate: files, coverageAnalysis: 'perTest' };
      writeFileSync(config, JSON.stringify({ ...options, reporters: ['json'], jsonReporter: { fileName: report } }));
      const { seconds } = measureCommand(['node_modules/.bin/stryker', 'run', config], { cwd: root, cpu: 'tree' });
      const mutants = Object.values(JSON.parse(readFileSync(report, 'utf8')).files).flatMap((file) => file.mutants);
      return { seconds, breaks: mutants.filter(({ status }) => RUN_BY_STRYKER.has(status)).length };
    },
  };
}

const succeeds = ({ root }, [program, ...args]) => spawnSync(program, args, { cwd: root }).status === 0;
const pythonOf = ({ root }) => join(root, existsSync(join(root, '.venv')) ? '.venv' : 'venv', 'bin', 'python');
/** Its exit codes for a break that it left unchecked, had no tests for, skipped, or gave to a type checker. */
const NOT_RUN_BY_MUTMUT = new Set([null, 5, 33, 34, 37]);

const mutmut = {
  name: 'mutmut',
  cheaper: 3,
  isInstalled: (project) => succeeds(project, [pythonOf(project), '-c', 'import mutmut']),
  run(project, files) {
    const [config, folder] = ['setup.cfg', 'mutants'].map((name) => join(project.root, name));
    const before = existsSync(config) ? readFileSync(config, 'utf8') : undefined;
    const list = (paths) => [...new Set(paths)].map((path) => `\n  ${path}`).join('');
    const sources = list(files.map((file) => file.split('/')[0]));
    writeFileSync(config, `${before ?? ''}\n[mutmut]\nsource_paths =${sources}\nonly_mutate =${list(files)}\n`);
    const { seconds } = measureCommand([pythonOf(project), '-m', 'mutmut', 'run'], { cwd: project.root, cpu: 'tree' });
    const codes = files.flatMap((file) =>
      Object.values(JSON.parse(readFileSync(join(folder, `${file}.meta`), 'utf8')).exit_code_by_key),
    );
    rmSync(folder, { recursive: true });
    if (before === undefined) rmSync(config);
    else writeFileSync(config, before);
    return { seconds, breaks: codes.filter((code) => !NOT_RUN_BY_MUTMUT.has(code)).length };
  },
};

const RUN_BY_GREMLINS = new Set(['KILLED', 'LIVED', 'TIMED OUT', 'NOT VIABLE']);

const gremlins = {
  name: 'gremlins',
  cheaper: 3,
  isInstalled: (project) => succeeds(project, ['gremlins', '--version']),
  run({ root }, files) {
    const report = join(scratch, 'gremlins.json');
    const all = execFileSync('git', ['ls-files', '-z', '*.go'], { cwd: root, encoding: 'utf8' }).split('\0');
    const others = all.filter((file) => file && !files.includes(file)).map((file) => `-E^${escapeRegExp(file)}$`);
    // Its limit is a multiple of the first run's time, and must leave room for compiling each break.
    const command = ['gremlins', 'unleash', '--timeout-coefficient=20', `--output=${report}`, ...others];
    const { seconds } = measureCommand(command, { cwd: root, cpu: 'tree' });
    const mutants = JSON.parse(readFileSync(report, 'utf8')).files.flatMap(({ mutations }) => mutations);
    return { seconds, breaks: mutants.filter(({ status }) => RUN_BY_GREMLINS.has(status)).length };
  },
};

/** `cheaper` is the target: how many times less a break must cost in `prove`. */
export const PEERS = {
  vitest: stryker('vitest', 4),
  jest: stryker('jest', 3),
  pytest: mutmut,
  go: gremlins,
};
