// Copies of projects whose tests the benchmark runs, and edits of their functions.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { readRecord } from '../dist/evidence/record/index.js';
import { testworth } from './contestants.js';
import { lastOutput, scratch } from './measure.js';
import { RUNNERS } from './runners.js';

function copyOf(original) {
  const root = join(mkdtempSync(join(scratch, 'project-')), basename(original));
  cpSync(original, root, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  rmSync(join(root, '.testworth'), { recursive: true, force: true });
  // An editable install would load the original.
  const venvs = readdirSync(root).filter((name) => /^\.?venv$/.test(name));
  for (const venv of venvs.map((name) => join(root, name))) {
    for (const name of readdirSync(venv, { recursive: true }).filter((one) => one.endsWith('.pth'))) {
      const text = readFileSync(join(venv, name), 'utf8');
      rmSync(join(venv, name));
      writeFileSync(join(venv, name), text.replaceAll(original, root));
    }
  }
  return root;
}

/** A recorded copy of the git checkout that holds `folder`. That folder must pick one suite, which passes. */
export function projectAt(folder) {
  const original = execFileSync('git', ['rev-parse', '--show-toplevel'], { cwd: folder, encoding: 'utf8' }).trim();
  const root = copyOf(original);
  const scope = folder === original ? [] : [relative(original, folder)];
  const run = (...args) => {
    const { seconds } = testworth(['run', ...scope, ...args, '--format', 'json'], { cwd: root, cpu: true, bare: true });
    return { seconds, megabytes: 0, report: JSON.parse(lastOutput()) };
  };
  const { suites } = run('--dry-run').report;
  const runner = suites.length === 1 && RUNNERS[suites[0].suiteName];
  if (!runner) throw new Error(`${folder} must have one suite, at its root, of ${Object.keys(RUNNERS).join(', ')}.`);
  const { passed } = run('--record').report.totals;
  const label = `${basename(root)}, ${suites[0].suiteName}, ${passed} tests`;
  return { root, scope, runner, suiteName: suites[0].suiteName, command: suites[0].command, passed, label, run };
}

export function testFilesOf({ root }) {
  return [...new Set(readRecord(root).tests.map(({ file }) => file))].toSorted();
}

const TEST_CODE = /(?:^|\/)(?:tests?|examples)\/|_test\.go$/;

/** The production functions whose body is a block. `during` calls `work` while one starts with an idle statement. */
export function editsOf(project) {
  const { root, runner } = project;
  const [record, testFiles] = [readRecord(root), new Set(testFilesOf(project))];
  const files = execFileSync('git', ['ls-files', '-z'], { cwd: root, encoding: 'utf8' }).split('\0');
  const sources = files.filter((file) => record.regionsOf(file) && !testFiles.has(file) && !TEST_CODE.test(file));
  return sources.flatMap((file) => {
    const lines = readFileSync(join(root, file), 'utf8').split('\n');
    const editOf = ({ name, line, body: [first] }) => ({
      file,
      label: `${file}:${line} ${name ?? ''}`,
      during(work) {
        const indent = /^\s*/.exec(lines.slice(first - 1).find((one) => one.trim()))[0];
        const before = readFileSync(join(root, file), 'utf8');
        writeFileSync(
          join(root, file),
          before
            .split('\n')
            .toSpliced(first - 1, 0, indent + runner.idle)
            .join('\n'),
        );
        const result = work();
        writeFileSync(join(root, file), before);
        return result;
      },
    });
    return record
      .regionsOf(file)
      .filter(({ body }) => body && /[{:]\s*$/.test(lines[body[0] - 2]))
      .map(editOf);
  });
}
