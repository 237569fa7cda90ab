import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join, sep } from 'node:path';
import { test } from 'node:test';
import { coverage } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { lcov, SAMPLES, SOURCE, textOf, totals } from './samples.js';

async function filesRead(options) {
  const { reports, warnings } = await coverage(options);
  return [...reports.map(({ file }) => file), ...warnings];
}

test('named reports come before those of the config, and those before the usual places', async () => {
  const reports = Object.fromEntries(['lcov.info', 'out/a/unit.lcov', 'named'].map((name) => [name, textOf('lcov')]));
  const cwd = writeProject({ ...reports, '.gitignore': 'out\n', 'other.json': { coverage: ['out/**/*.lcov'] } });
  assert.deepEqual(await filesRead({ cwd }), ['lcov.info']);
  assert.deepEqual(await filesRead({ cwd, config: 'other.json' }), ['out/a/unit.lcov']);
  assert.deepEqual(await filesRead({ cwd, config: 'other.json', reports: ['named', './named'] }), ['named']);
});

test('a pattern that matches nothing is an error', async () => {
  const cwd = writeProject({ 'testworth.config.json': { coverage: ['out/*.lcov'] } });
  await assert.rejects(coverage({ cwd }), /No file matches "out\/\*\.lcov"/);
});

test('a named folder is searched, also outside the root', async () => {
  const folder = writeProject({ '.gitignore': '*\n', 'a/b/unit.info': textOf('lcov'), 'junit.xml': '<testsuite/>' });
  const cwd = writeProject(SOURCE);
  assert.deepEqual(await filesRead({ cwd, reports: [folder] }), [`${folder.replaceAll(sep, '/')}/a/b/unit.info`]);
  await assert.rejects(coverage({ cwd, reports: ['src'] }), /The folder src holds no coverage report/);
});

test('the terminal shows totals, weak files and unmapped paths', () => {
  const report = textOf('lcov') + lcov('src/pay.js', 'LF:1200\nLH:1') + lcov('gone\u001B.js', 'DA:1,0');
  const stdout = `Read 1 report
  lcov.info (lcov)

Coverage of 3 files
    0.2%  3 of 1,204  lines
   50.0%      1 of 2  branches
   50.0%      1 of 2  functions

2 files under 50%, largest first
   <0.1%  1 of 1,200  src/pay.js
    0.0%      0 of 1  gone\\x1b.js

1 file at 0%, largest first
    0.0%  0 of 1  gone\\x1b.js

1 path with no file under the root
  gone\\x1b.js
`;
  const root = writeProject({ ...SOURCE, 'src/pay.js': '', 'lcov.info': report });
  assert.deepEqual(runCli(root, ['coverage']), { status: 0, stdout, stderr: '' });
});

test('a bad report exits 2 and prints no figure', () => {
  const { status, stdout, stderr } = runCli(writeProject({ report: '' }), ['coverage', 'report']);
  assert.deepEqual([status, stdout], [2, '']);
  assert.match(stderr, /report: it is empty/);
});

test(
  'an .xcresult bundle is read through xcrun, and is noted without it',
  { skip: process.platform === 'win32' },
  () => {
    const xcrun = `#!/bin/sh\n[ "$1 $2 $3 $4" = "xccov view --report --json" ] && echo '${textOf('xccov')}'\n`;
    const root = writeProject({ ...SOURCE, 'App.xcresult/Info.plist': '', 'bin/xcrun': xcrun });
    chmodSync(join(root, 'bin/xcrun'), 0o755);
    const args = ['coverage', 'App.xcresult', '--format', 'json'];
    assert.deepEqual(
      JSON.parse(runCli(root, args, { PATH: join(root, 'bin') }).stdout).totals,
      totals(SAMPLES.xccov[1]),
    );
    assert.match(runCli(root, args, { PATH: root }).stderr, /App\.xcresult was not read, because that needs Xcode/);
  },
);
