import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { cleanEnvironment, CLI, runCli, writeProject } from '../support/project.js';

const small = writeProject({ 'a.test.js': "it('a', () => {});" });
const large = writeProject({ 'a.test.js': "it('a', () => {});\n".repeat(2000) });

const AS_TERMINAL = '--import=data:text/javascript,process.stdout.isTTY=process.stderr.isTTY=true';
const terminal = { NODE_OPTIONS: AS_TERMINAL, TERM: 'xterm' };

const COLOURS = [
  ['a pipe', {}, false],
  ['a pipe with FORCE_COLOR', { FORCE_COLOR: '1' }, true],
  ['a terminal', terminal, true],
  ['a terminal with NO_COLOR', { ...terminal, NO_COLOR: '1' }, false],
  ['a terminal with FORCE_COLOR=0', { ...terminal, FORCE_COLOR: '0' }, false],
  ['a dumb terminal', { ...terminal, TERM: 'dumb' }, false],
];
for (const [name, env, coloured] of COLOURS) {
  test(`${name} gets ${coloured ? 'colour' : 'no colour'}`, () => {
    const { status, stdout } = runCli(small, ['rules'], env);
    assert.deepEqual({ status, coloured: stdout.includes('\u001B[') }, { status: 0, coloured });
  });
}

test('a terminal gets a progress line on stderr, which is then cleared', () => {
  const [before, progress, after] = runCli(small, [], terminal).stderr.split('\r\u001B[K');
  assert.deepEqual([before, after], ['', '']);
  assert.match(progress, /^Reading \d\/1 a\.test\.js$/);
});

test('output larger than a pipe arrives whole', () => {
  const { findings } = JSON.parse(runCli(large, ['--format', 'json']).stdout);
  assert.equal(findings.filter(({ rule }) => rule === 'empty-test').length, 2000);
});

test('a reader that leaves early causes no error, and the gate still decides', async () => {
  const child = spawn(process.execPath, [CLI, '--fail-on', 'high'], { cwd: large, env: cleanEnvironment() });
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  assert.deepEqual({ status, stderr }, { status: 1, stderr: '' });
});

test('a limit on address space changes nothing', { skip: process.platform !== 'linux' }, () => {
  const cwd = writeProject({ 'a.test.js': "it('a', () => {});", 'test_a.py': 'def test_a():\n    pass\n' });
  const args = ['-c', 'ulimit -v 4000000 && exec "$@"', 'sh', process.execPath, CLI, '--fail-on', 'high'];
  const { status, stdout, stderr } = spawnSync('sh', args, { cwd, env: cleanEnvironment(), encoding: 'utf8' });
  assert.deepEqual({ status, stdout, stderr }, runCli(cwd, ['--fail-on', 'high']));
  assert.match(stdout, /^ +empty-test \(2\)/m);
});
