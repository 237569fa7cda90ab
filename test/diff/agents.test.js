import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect } from '../mcp/support.js';
import { CLI, writeProject } from '../support/project.js';
import { branched, CART, HEAD, SHOP, TOTALS, WITHOUT_TAXES } from './repository.js';

test('the tool pages and filters the findings, stays in its root, and cannot accept', async (context) => {
  const shop = branched();
  shop.write({ [CART]: HEAD + TOTALS.replace('toBe(3)', 'toBeDefined()') });
  const { client, call, refusal } = await connect(shop.root);
  context.after(() => client.close());
  const first = await call('diff', { limit: 1 });
  const second = await call('diff', first.page.next);
  assert.deepEqual([first.summary.gate.passed, first.summary.tests.removed, second.page.next], [false, 1, null]);
  const said = [...first.items, ...second.items].map(({ rule, isGone, before }) => [rule, isGone, before.line]);
  assert.deepEqual(said, [
    ['test-removed', true, 4],
    ['assertion-weakened', false, 9],
  ]);
  assert.match(second.text, /Before: +expect\(total\(\[1, 2\]\)\)\.toBe\(3\)/);
  assert.equal((await call('diff', { rule: 'test-removed' })).page.total, 1);
  assert.equal((await call('diff', { staged: true })).page.total, 0);
  assert.match(await refusal('diff', { paths: ['..'] }), /outside the root/);
  assert.match(await refusal('diff', { head: '--all' }), /head must be a git ref/);
  assert.match(await refusal('diff', { accept: ['all'] }), /accept/);
});

test('the documented stop hook refuses a weakening once, and blocks on nothing else', () => {
  const page = readFileSync(join(import.meta.dirname, '../../docs/ci.md'), 'utf8');
  const [{ command }] = JSON.parse(/```json\n([^]*?)```/.exec(page)[1]).hooks.Stop[0].hooks;
  const shop = branched({ ...SHOP, '.gitignore': 'node_modules\n' });
  const stop = (active) => {
    const input = JSON.stringify({ hook_event_name: 'Stop', stop_hook_active: active });
    const env = { ...process.env, CLAUDE_PROJECT_DIR: shop.root };
    return spawnSync('sh', ['-c', command], { cwd: writeProject({}), env, input, encoding: 'utf8' });
  };
  assert.equal(stop(false).status, 1, 'testworth is not installed');
  shop.write({ 'node_modules/.bin/testworth': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(shop.root, 'node_modules/.bin/testworth'), 0o755);
  assert.equal(stop(false).status, 0);
  shop.write(WITHOUT_TAXES);
  assert.deepEqual([stop(false).status, stop(true).status], [2, 0]);
  assert.match(stop(false).stderr, /high\[test-removed\]/);
  shop.git('checkout', '-q', '--detach');
  shop.git('branch', '-qD', 'main');
  assert.equal(stop(false).status, 1, 'there is no base');
});
