import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startRecorder } from '../../dist/commands/run/recording.js';
import { select } from '../../dist/commands/run/selection.js';
import { loadSettings } from '../../dist/config/index.js';
import { readLayout } from '../../dist/project/layout.js';
import { writeProject } from '../support/project.js';

export const SOURCE = `const RATE = 2;
exports.add = function (a, b) {
  return a + b;
};
exports.scale = function (a) {
  return a * RATE;
};
exports.setUp = function () {
  return 1;
};
exports.unused = function () {
  return 0;
};
`;
const testFile = (...names) =>
  `const { test } = require('node:test');\n${names.map((name) => `test('${name}', () => {\n  check();\n});\n`).join('')}`;

export const FILES = {
  'package.json': { scripts: { test: 'node --test' } },
  'sum.js': SOURCE,
  'page.html': '<p>',
  'a.test.js': testFile('adds', 'scales'),
  'b.test.js': testFile('starts'),
  'c.test.js': testFile('idles'),
};
const TEST_FILES = ['a.test.js', 'b.test.js', 'c.test.js'];
/** Each test's file, and the functions of sum.js that it calls. */
export const TESTS = {
  adds: { file: 'a.test.js', calls: ['add'] },
  scales: { file: 'a.test.js', calls: ['scale'] },
  starts: { file: 'b.test.js', calls: [] },
  idles: { file: 'c.test.js', calls: [] },
};

export function git(root, ...args) {
  return execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
    cwd: root,
    stdio: 'pipe',
  });
}

export function checkout(files = FILES) {
  const root = writeProject(files);
  git(root, 'init', '-b', 'main');
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Start');
  return root;
}

export function edit(root, file, from, to) {
  const text = readFileSync(join(root, file), 'utf8');
  if (!text.includes(from)) throw new Error(`${file} lacks ${from}`);
  writeFileSync(join(root, file), text.replace(from, to));
}

/** A function opens on a line that ends in a brace, and closes on the next that starts with one. */
function regionsOf(root, file) {
  const lines = readFileSync(join(root, file), 'utf8').split('\n');
  const functions = lines.flatMap((text, index) => {
    if (!/^\S.*\{$/.test(text)) return [];
    const end = lines.findIndex((one, at) => at > index && one.startsWith('}'));
    const name = /(?:exports\.|')(\w+)/.exec(text)[1];
    return [{ kind: 'function', name, line: index + 1, endLine: end + 1, body: [index + 2, end] }];
  });
  return [{ kind: 'module', line: 1, endLine: lines.length }, ...functions];
}

/** What a recorder would report. a.test.js and b.test.js load sum.js, and the second calls setUp as it loads. */
function attemptOf(root, tests) {
  const regions = new Map(['sum.js', ...TEST_FILES].map((file) => [file, regionsOf(root, file)]));
  const at = (file, names) => [
    file,
    regions.get(file).flatMap(({ name = '' }, index) => (names.includes(name) ? [index] : [])),
  ];
  const loads = { 'a.test.js': [''], 'b.test.js': ['', 'setUp'], 'c.test.js': [] };
  const entries = Object.entries(tests);
  const traces = [
    ...[...new Set(entries.map(([, { file }]) => file))].map((file) => ({
      testFiles: [file],
      hits: new Map([at(file, ['']), at('sum.js', loads[file])]),
    })),
    ...entries.map(([name, { file, calls, isIncomplete }]) => ({
      test: { file, suite: [], name },
      hits: new Map([at(file, [name]), at('sum.js', calls)]),
      isIncomplete,
    })),
  ];
  const results = entries.map(([name, { file, status = 'passed' }]) => ({
    name,
    suite: [],
    file,
    status,
    duration: 0.5,
    failedAttempts: 0,
  }));
  return { started: true, tests: results, faults: [], recording: { regions, traces } };
}

async function contextOf(root, options) {
  const settings = await loadSettings(root, {});
  const layout = readLayout(root, settings);
  const testFiles = layout.files.filter((file) => file.endsWith('.test.js'));
  return {
    context: { layout, settings, options },
    task: { name: 'node:test', directory: '', testFiles, takesWholeFiles: true },
  };
}

/** Begins a run of these tests, and gives the function that ends it. */
export async function begin(root, tests = TESTS, { isNarrowed = false, faults = [] } = {}) {
  const { context, task } = await contextOf(root, {});
  const recorder = await startRecorder([task], context);
  const only = isNarrowed ? Object.entries(tests).map(([name, { file }]) => ({ id: `${file}::${name}` })) : undefined;
  recorder.add({ ...task, only }, [{ ...attemptOf(root, tests), faults }]);
  return () => recorder.finish(true);
}

export async function record(...given) {
  return (await begin(...given))();
}

/** The names of the tests that `--changed` selects, or `all`. */
export async function selected(root, options = {}) {
  const { context, task } = await contextOf(root, { changed: true, ...options });
  const warnings = [];
  const { tasks, selection } = await select([task], context, warnings);
  return { names: tasks[0].only?.map(({ name }) => name) ?? 'all', only: tasks[0].only, selection, warnings };
}
