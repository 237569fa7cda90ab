import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { CLI, writeProject } from '../support/project.js';
import { connect, git, HEAD, writeShop } from './support.js';

const root = writeShop({
  'web/package.json': { devDependencies: { vitest: '*' } },
  'web/price.test.js': `import { expect, it, vi } from 'vitest';
it('prices', () => { const price = vi.fn().mockReturnValue(3); expect(price()).toBe(3); });
`,
});
const { client, tools, call, refusal } = await connect(root);
after(() => client.close());

test('without --allow-run, every tool is read-only and run is absent', async () => {
  const names = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
  assert.deepEqual(names, ['audit', 'diff', 'list', 'reach', 'coverage', 'mocks', 'prune', 'smoke', 'rules']);
  await assert.rejects(client.callTool({ name: 'run', arguments: {} }), /run not found/);
});

test('all tools answer when called at once, and write nothing', async () => {
  const [audit, list, coverage, mocks, prune, smoke, rule, rules] = await Promise.all([
    call('audit', { globs: ['test/**'], rule: 'no-assertion', coverageFiles: ['coverage/lcov.info'] }),
    call('list', { paths: [join(root, 'test')], name: 'ADDS' }),
    call('coverage'),
    call('mocks'),
    call('prune', { path: 'cypress/e2e', verdict: 'DELETE_SKIPPED' }),
    call('smoke', { path: 'test' }),
    call('rules', { id: 'no-assertion' }),
    call('rules'),
  ]);
  const places = [audit, list, mocks, prune].map(({ items }) =>
    items.map(({ file, line }) => `${file}:${line}`).join(),
  );
  assert.deepEqual(places, [
    'test/sum.test.js:5',
    'test/sum.test.js:4',
    'web/price.test.js:2',
    'cypress/e2e/cart.cy.js:1',
  ]);
  assert.match(audit.text, /^- test\/sum.test.js:5 no-assertion .*Fix: /m);
  assert.deepEqual(coverage.summary.lines, { covered: 1, total: 2 });
  assert.deepEqual([prune.summary.tests, prune.summary.sureDeletions], [2, 1]);
  assert.equal(smoke.items[0].file, 'test/sum.test.js');
  assert.match(rule.text, /^firesOn: /m);
  assert.ok(rules.rules.some(({ id }) => id === 'no-assertion'));
  assert.equal(git(root, 'status', '--porcelain', '--ignored'), '');
});

test('bad input gets an error that names it, and the server lives on', async () => {
  assert.match(await refusal('audit', { patch: 'x.diff' }), /patch/);
  assert.match(await refusal('list', { limit: 0 }), /limit/);
  assert.match(await refusal('audit', { paths: ['nowhere'] }), /nowhere/);
  assert.match(await refusal('audit', { rule: 'no-asertion' }), /no-assertion/);
  assert.match(await refusal('audit', { changed: true, base: '--output=x' }), /must be a git ref/);
  assert.match(await refusal('prune', {}), /cypress/);
  assert.equal((await call('list')).summary.tests, 5);
});

test('every path-like input refuses what lies outside the root', async () => {
  const outside = writeProject({ 'a.test.js': `${HEAD}test('a', () => {});` });
  symlinkSync(outside, join(root, 'way-out'), 'junction');
  for (const path of [`../${basename(outside)}`, outside, 'way-out', 'way-out/a.test.js', 'way-out/not/there']) {
    const calls = [
      ...['paths', 'globs', 'coverageFiles', 'results'].map((input) => ['audit', { [input]: [path] }]),
      ...['list', 'mocks'].flatMap((name) => ['paths', 'globs'].map((input) => [name, { [input]: [path] }])),
      ...['path', 'outDir', 'file'].map((input) => ['smoke', { [input]: path }]),
      ['smoke', { results: [path] }],
      ['coverage', { reports: [path] }],
      ['prune', { path }],
    ];
    for (const [name, input] of calls) assert.match(await refusal(name, input), /outside the root/);
  }
});

test('run is marked as destructive, keeps its output off stdout, and pages without running again', async (t) => {
  const failing = `${HEAD}import { appendFileSync } from 'node:fs';
appendFileSync('runs.txt', 'x');
test('one', () => assert.equal(1, 2));
test('two', () => assert.equal(1, 3));
`;
  const shop = writeShop({ 'test/bad.test.js': failing });
  const server = await connect(shop, ['--allow-run']);
  t.after(() => server.client.close());
  assert.equal(server.tools.find(({ name }) => name === 'run').annotations.destructiveHint, true);
  assert.match(await server.refusal('run', { path: '..' }), /outside the root/);
  const first = await server.call('run', { path: 'test', limit: 1 });
  assert.deepEqual(first.summary.totals, { total: 4, passed: 2, failed: 2, skipped: 0 });
  writeFileSync(join(shop, 'runs.txt'), '');
  assert.match((await server.call('run', first.page.next)).items[0].name, /two/);
  assert.equal(statSync(join(shop, 'runs.txt')).size, 0);
});

test('the server ends when stdin closes, having printed nothing', () => {
  const { status, stdout } = spawnSync(process.execPath, [CLI, 'mcp'], { cwd: root, input: '', timeout: 60_000 });
  assert.deepEqual([status, String(stdout)], [0, '']);
});

test('a limit on address space loses no message', { skip: process.platform !== 'linux' }, async (t) => {
  const project = writeProject({ 'test_a.py': 'def test_a():\n    assert 1 + 1 == 2\n' });
  const server = await connect(project, [], ['sh', '-c', 'ulimit -v 8000000; exec "$@"', 'sh']);
  t.after(() => server.client.close());
  assert.equal((await server.call('list')).summary.tests, 1);
});

test('closing stdin stops a suite that is running', { timeout: 60_000 }, async (t) => {
  const listener = createServer().listen(0, '127.0.0.1');
  t.after(() => listener.close());
  await once(listener, 'listening');
  const hanging = `${HEAD}import { connect } from 'node:net';
test('hangs', () => new Promise(() => connect(${listener.address().port}, '127.0.0.1')));
`;
  const server = await connect(writeShop({ 'test/hang.test.js': hanging }), ['--allow-run']);
  const refused = assert.rejects(server.call('run', { path: 'test' }), /closed/i);
  const [socket] = await once(listener, 'connection');
  await Promise.all([once(socket.resume(), 'close'), server.client.close(), refused]);
});
