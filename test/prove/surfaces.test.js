import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { progressText } from '../../dist/model/proof-progress.js';
import { connect } from '../mcp/support.js';
import { cleanEnvironment, CLI, runCli, writeProject } from '../support/project.js';
import { hangingOn, SHOP, TESTS } from './shop.js';

/** `started` resolves to a socket that closes when the hanging test's process ends. */
async function hangingShop(t) {
  const listener = createServer().listen(0, '127.0.0.1');
  t.after(() => listener.close());
  await once(listener, 'listening');
  const root = writeProject({ ...SHOP, 'test/cart.test.js': hangingOn(listener.address().port) });
  return { root, started: once(listener, 'connection').then(([socket]) => socket.resume()) };
}

test('the command gates on an unchecked function, and only the mutation report holds the sources', () => {
  const root = writeProject(SHOP);
  const { status, stdout } = runCli(root, ['prove']);
  assert.equal(status, 1);
  assert.match(stdout, /^high\[unchecked-function\]: `tax`[^]*\n3 functions: 3 run \(100\.0%\), 2 checked/);
  const json = runCli(root, ['prove', '--format', 'json', '--rule', 'unchecked-function=low']);
  assert.deepEqual([json.status, JSON.parse(json.stdout).sources], [0, undefined]);
  const { files } = JSON.parse(runCli(root, ['prove', '--format', 'mutation-report']).stdout);
  assert.equal(files['src/cart.js'].source, SHOP['src/cart.js']);
  assert.match(runCli(root, ['prove', '--shard', '1/2']).stdout, /in the whole project, part 1\/2 /);
});

test('a later audit marks the finding that a run has proved', () => {
  const tests = `${TESTS.replace('{ bill,', '{ bill, tax,')}test('tax is a fifth', () => {\n  tax(10);\n});\n`;
  const root = writeProject({ ...SHOP, 'test/cart.test.js': tests });
  runCli(root, ['prove']);
  const { findings } = JSON.parse(runCli(root, ['audit', '--format', 'json']).stdout);
  assert.deepEqual(findings.find(({ rule }) => rule === 'no-assertion').proved, { functions: ['tax'] });
});

test('a bad time limit or shard is a usage error', () => {
  const root = writeProject(SHOP);
  for (const [flags, cause] of [
    [['--time-limit', 'soon'], /seconds/],
    [['--shard', '3/2'], /shard/],
  ]) {
    const { status, stderr } = runCli(root, ['prove', ...flags]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test(
  'Ctrl-C prints what is known, ends the tests and exits 1',
  { skip: process.platform === 'win32', timeout: 120_000 },
  async (t) => {
    const { root, started } = await hangingShop(t);
    const child = spawn(process.execPath, [CLI, 'prove'], { cwd: root, env: cleanEnvironment() });
    const socket = await started;
    child.kill('SIGINT');
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit'), once(socket, 'close')]);
    assert.equal(status, 1);
    assert.match(stdout, /\nThis run was interrupted.*\nIncomplete: /);
  },
);

test('progress has an estimate once there is one', () => {
  const progress = { suiteName: 'shop', stage: 'breaking', done: 3, total: 40, secondsLeft: null };
  assert.deepEqual(
    [progressText(progress, 4.2), progressText({ ...progress, secondsLeft: 200 }, 4.2)],
    ['Tried 3 of 40 breaks (4 s so far): shop', 'Tried 3 of 40 breaks (4 s so far, about 3 min left): shop'],
  );
});

test('the MCP tool gives each finding with its break, and reports progress', async (t) => {
  const server = await connect(writeProject(SHOP), ['--allow-run']);
  t.after(() => server.client.close());
  assert.match(await server.refusal('prove', { paths: ['..'] }), /outside the root/);
  const updates = [];
  await server.client.callTool({ name: 'prove', arguments: {} }, { onprogress: (update) => updates.push(update) });
  assert.match(updates[0].message, /^Preparing/);
  const { summary, items, page } = await server.call('prove');
  assert.deepEqual([summary.run, summary.checked, summary.stoppedBy], [3, 2, null]);
  assert.deepEqual([items[0].line, items[0].nearest.name], [4, 'a bill has the sum']);
  assert.match(items[0].break.before, /return sum \/ 5/);
  assert.deepEqual((await server.call('prove', { snapshot: page.snapshot, rule: 'unchecked-line' })).items, []);
});

test('cancelling the MCP tool ends the tests, and the server goes on', { timeout: 120_000 }, async (t) => {
  const { root, started } = await hangingShop(t);
  const server = await connect(root, ['--allow-run']);
  t.after(() => server.client.close());
  const controller = new AbortController();
  const refused = assert.rejects(
    server.client.callTool({ name: 'prove', arguments: {} }, { signal: controller.signal }),
  );
  const socket = await started;
  controller.abort();
  await Promise.all([refused, once(socket, 'close')]);
  assert.equal((await server.call('list')).summary.tests, 3);
});
