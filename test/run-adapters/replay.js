import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadSettings } from '../../dist/config/index.js';
import { coverageOf } from '../../dist/execution/coverage.js';
import { readLayout } from '../../dist/project/layout.js';
import { writeProject } from '../support/project.js';

export const recorded = (name) => readFileSync(new URL(`recorded/${name}`, import.meta.url), 'utf8');

export async function suitesIn(adapter, description) {
  const root = writeProject(description);
  const layout = readLayout(root, await loadSettings(root, {}), []);
  return { layout, suites: adapter.suitesIn(layout) };
}

/** Each suite's folder, with its test files. */
export async function foldersIn(adapter, description) {
  const { suites } = await suitesIn(adapter, description);
  return Object.fromEntries(suites.map(({ project, testFiles }) => [project.directory, testFiles]));
}

/**
 * Plans a project's first suite, and plays a runner's part: it prints `output` and writes `files`.
 * `ROOT` and `SCRATCH` stand for those folders, going in and coming out.
 */
export async function replay(
  adapter,
  description,
  { output = '', files = {}, exitCode = 0, coverage = false, only, inspect } = {},
) {
  const { layout, suites } = await suitesIn(adapter, description);
  const scratch = writeProject({});
  const expand = (text) => text.replaceAll('ROOT', layout.root).replaceAll('SCRATCH', scratch);
  const directory = join(layout.root, suites[0].project.directory);
  const plan = await adapter.plan(suites[0], { layout, directory, scratch, coverage, seed: undefined, only });
  await plan.prepare?.();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(expand(path)), { recursive: true });
    writeFileSync(expand(path), expand(text));
  }
  for (const line of expand(output).split('\n')) plan.onLine?.(line, 'stdout');
  const collected = await plan.collect({ exitCode, cutShort: exitCode === null, tail: expand(output) });
  const tests = collected.tests.map(({ status, name, file, line, message }) =>
    status === 'failed' ? [status, name, file, line, message] : [status, name],
  );
  await inspect?.(collected, layout);
  const text = JSON.stringify({ command: plan.command, warnings: plan.warnings, ...collected, tests });
  return JSON.parse(text.replaceAll(layout.root, 'ROOT').replaceAll(scratch, 'SCRATCH'));
}

/** A run's lines, as `covered/total`. */
export async function coverageIn(adapter, description, files) {
  let lines;
  const inspect = async ({ coverageFiles }, layout) => {
    const { linesCovered, linesTotal } = await coverageOf(coverageFiles, {
      layout,
      settings: await loadSettings(layout.root, {}),
    });
    lines = `${linesCovered}/${linesTotal}`;
  };
  await replay(adapter, description, { files, coverage: true, inspect });
  return lines;
}

/** A test as `list` names it, from `Suite.name`. */
export function declared(file, path, framework) {
  const suite = path.split('.');
  return { file, line: 1, name: suite.pop(), suite, framework };
}
