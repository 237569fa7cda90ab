import assert from 'node:assert/strict';
import { test } from 'node:test';
import { balance } from '../../dist/commands/run/balance.js';
import { run } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { assertExactlyOnce, awkwardFiles } from './shards.js';
import { scriptedProject } from './support.js';

delete process.env.NODE_TEST_CONTEXT;
const HEADER = "const { it } = require('node:test');";
const project = (script, files = awkwardFiles(HEADER, { hasGroups: false })) =>
  writeProject({ 'package.json': { scripts: { test: script } }, ...files });
const fileOf = (weights) => ({
  weight: weights.reduce((sum, weight) => sum + weight),
  pieces: weights.map((weight) => ({ weight })),
});

test('only the file that is too long for the balance is broken up', () => {
  const files = [fileOf(Array(40).fill(1)), ...Array.from({ length: 10 }, () => fileOf([3, 3]))];
  const { bins, totals } = balance(files, 4, 0);
  assert.deepEqual(totals, [25, 25, 25, 25]);
  assert.deepEqual(
    files.filter((file) => !bins.has(file)),
    [files[0]],
  );
  assert.equal(balance(files, 2, 0).bins.size, files.length);
  assert.equal(balance(files, 4, 20).bins.size, files.length, 'an excess within the slack is left');
});

for (const script of ['node --test', 'node --test test/*.test.js']) {
  test(`shards of \`${script}\` run each test once, and slice the long file`, async () => {
    const shards = await assertExactlyOnce(project(script), { total: 24 });
    const holders = shards.filter(({ suites }) => suites[0].tests.some(({ file }) => file === 'test/long.test.js'));
    assert.ok(holders.length > 1);
    assert.deepEqual(
      shards.flatMap(({ suites }) => suites[0].warnings),
      [],
    );
    assert.equal(new Set(shards.map(({ selection }) => /plan (\w+)/.exec(selection.notes[0])[1])).size, 1);
  });
}

test('with a record, shards run each test once, and share the slow file', async () => {
  const shards = await assertExactlyOnce(project('node --test'), { total: 24, count: 4, record: true });
  const slow = shards.map(({ suites }) => suites[0].tests.filter(({ file }) => file === 'test/long.test.js').length);
  assert.ok(
    slow.every((count) => count >= 2),
    `the long file's tests were shared as ${slow}`,
  );
});

test('a file with groups stays whole under node:test, and the note says so', async () => {
  const root = project('node --test', awkwardFiles("const { describe, it } = require('node:test');"));
  const [first] = await assertExactlyOnce(root, { total: 24 });
  assert.match(first.selection.notes[1], /uneven, since \d+ tests of test\/long.test.js stay together/);
});

test('suites that cannot be narrowed go whole to one shard each', async () => {
  const root = scriptedProject({ one: 'report(PASS)', two: 'report(FAIL + PASS)', three: 'report(PASS)' });
  await assertExactlyOnce(root, { total: 4, count: 5 });
});

test('a bad shard is an error that names the form', async () => {
  const root = project('node --test');
  for (const shard of ['0/2', '3/2', '2', '', '1/2/3']) {
    await assert.rejects(run({ root, cwd: root, shard }), /shard must be I\/N/);
  }
  await assert.rejects(run({ root, cwd: root, shard: '1/2', record: true }), /cannot be used with --record/);
});

test('the terminal and Markdown say what was selected', () => {
  const root = project('node --test');
  const output = (...flags) => runCli(root, ['run', '--shard', '1/3', '--dry-run', ...flags]).stdout;
  assert.match(output(), /Selected \d+ of \d+ declared tests, by --shard\.\n {2}Shard 1\/3 of plan \w{8}, by count/);
  assert.match(output('--format', 'markdown'), /## Selection\n\nSelected .*\n\n- Shard 1\/3/);
});
