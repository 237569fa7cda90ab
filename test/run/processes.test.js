import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { runProcess } from '../../dist/host/spawn.js';
import { run } from '../../dist/index.js';
import { cleanEnvironment, CLI, writeProject } from '../support/project.js';
import { brief, lingering, scriptedProject, starting, survivors, untilStarted } from './support.js';

test('a time-out ends the suite, and keeps the results that it had written', async () => {
  const root = scriptedProject({ a: `report(PASS); ${lingering('runner')}` });
  const [suite] = (await run({ root, timeout: 3 })).suites;
  assert.deepEqual([suite.timedOut, ...brief(suite)], [true, 'error', '1/0/0', 'timed out']);
  assert.deepEqual(survivors(root, ['runner']), []);
});

test('an abort ends every descendant, however it tries to stay, and no other process', async (t) => {
  const deaf = "process.on('SIGTERM', () => {})";
  const alone = "{ detached: true, stdio: 'ignore' }";
  const root = scriptedProject({
    a: [
      starting(lingering('deaf', deaf), '{}'),
      starting(lingering('bare', deaf), "{ detached: true, stdio: 'ignore', env: {} }"),
      starting(starting(lingering('orphan', deaf), alone), alone),
      lingering('runner'),
    ].join('\n'),
  });
  const names = ['runner', 'deaf', 'bare', 'orphan', 'bystander'];
  const bystander = spawn(process.execPath, ['-e', lingering('bystander')], { cwd: root });
  t.after(() => bystander.kill());
  const controller = new AbortController();
  const running = run({ root, signal: controller.signal });
  await untilStarted(root, names);
  assert.deepEqual(survivors(root, names), names);
  controller.abort();
  assert.deepEqual((await running).suites.map(brief), [['error', '0/0/0', 'interrupted']]);
  assert.deepEqual(survivors(root, names), ['bystander']);
});

test('a child that keeps the pipes open does not hold up a finished suite', async () => {
  const root = scriptedProject({
    a: `${starting(lingering('holder'), "{ detached: true, stdio: 'inherit' }")}
      report(PASS); setInterval(() => fs.existsSync('holder.pid') && process.exit(), 20);`,
  });
  assert.deepEqual((await run({ root })).suites.map(brief), [['passed', '1/0/0']]);
  assert.deepEqual(survivors(root, ['holder']), []);
});

for (const signal of ['SIGINT', 'SIGQUIT']) {
  test(`${signal} prints what finished, starts no more, and leaves no process or temporary file`, async () => {
    const root = scriptedProject({ a: 'report(PASS)', b: lingering('runner'), c: 'report(PASS)' });
    const temporary = writeProject({});
    const args = [CLI, 'run', '--no-parallel', '--allow-failures', '--format', 'json'];
    const child = spawn(process.execPath, args, { cwd: root, env: cleanEnvironment({ TMPDIR: temporary }) });
    await untilStarted(root, ['runner']);
    assert.equal(readdirSync(temporary).length, 1);
    child.kill(signal);
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    const { interrupted, suites } = JSON.parse(stdout);
    assert.deepEqual(
      { status, interrupted, suites: suites.map((suite) => [suite.runs, ...brief(suite)]) },
      {
        status: 1,
        interrupted: true,
        suites: [
          [1, 'passed', '1/0/0'],
          [1, 'error', '0/0/0', 'interrupted'],
          [0, 'error', '0/0/0', 'interrupted'],
        ],
      },
    );
    assert.deepEqual([...survivors(root, ['runner']), ...readdirSync(temporary)], []);
  });
}

test("on Windows, a batch file starts through the system's shell, with its arguments escaped", () => {
  const root = writeProject({ 'mvnw.cmd': '', shell: '#!/bin/sh\nprintf "%s\\n" "$@"\n' });
  for (const name of ['mvnw.cmd', 'shell']) chmodSync(join(root, name), 0o755);
  const script = `Object.defineProperty(process, 'platform', { value: 'win32' });
    const { runProcess } = await import(${JSON.stringify(new URL('../../dist/host/spawn.js', import.meta.url).href)});
    const command = ['./mvnw.cmd', 'a & b'];
    process.stdout.write((await runProcess({ command, directory: process.cwd(), timeoutMs: 60_000 })).tail);`;
  const env = cleanEnvironment({ comspec: join(root, 'shell') });
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root, env });
  assert.match(String(stdout), /^\/c\n.*mvnw\.cmd\W+a\^? \^?&\^? b\^?"/m);
});

test('a gigabyte with no newline is cut, and the lines after it still arrive', async () => {
  const script = `const { once } = require('node:events'); const block = Buffer.alloc(1 << 20, 'x');
    (async () => {
      for (let count = 0; count < 1024; count++) if (!process.stdout.write(block)) await once(process.stdout, 'drain');
      process.stdout.write('\\n\\x1b[31mred é\\x1b[0m\\r\\nlast');
    })();`;
  const lines = [];
  const { exitCode, tail } = await runProcess({
    command: [process.execPath, '-e', script],
    directory: writeProject({}),
    timeoutMs: Infinity,
    onLine: (line) => lines.push(line.length > 100 ? line.length : line),
  });
  assert.deepEqual([exitCode, lines, tail.slice(-12)], [0, [1 << 20, 'red é', 'last'], 'x\nred é\nlast']);
  assert.ok(process.resourceUsage().maxRSS < 500_000, 'the peak memory in kB');
});

test('a suite that reads its input finds it closed', async () => {
  const root = scriptedProject({ a: "if (fs.readFileSync(0, 'utf8') === '') report(PASS)" });
  assert.deepEqual((await run({ root })).suites.map(brief), [['passed', '1/0/0']]);
});

test('no shell reads the arguments', async () => {
  const command = [process.execPath, 'a.cjs', '$HOME; *'];
  const root = scriptedProject({ a: "if (process.argv[2] === '$HOME; *') report(PASS)" }, { command });
  assert.deepEqual((await run({ root })).suites.map(brief), [['passed', '1/0/0']]);
});

test('no more suites run at once than is allowed', async () => {
  const root = scriptedProject({ a: 'report(PASS)', b: 'report(PASS)', c: 'report(PASS)' });
  const mostAtOnce = async (parallel) => {
    let [running, most] = [0, 0];
    const onProgress = ({ event }) => (most = Math.max(most, (running += event === 'start' ? 1 : -1)));
    await run({ root, parallel, onProgress });
    return most;
  };
  assert.deepEqual([await mostAtOnce(true), await mostAtOnce(false)], [Math.min(3, availableParallelism()), 1]);
});
