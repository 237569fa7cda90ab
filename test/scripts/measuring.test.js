import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeProject } from '../support/project.js';

const checkout = join(import.meta.dirname, '../..');

function run(script, ...args) {
  const command = [join(checkout, 'scripts', script), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  return { status, stdout, stderr };
}

const CHECKED = 'def test_totals():\n    assert total() == 3\n';

test('compare-findings shows what came and what went since the saved reports', () => {
  const folder = writeProject({ 'shop/test_cart.py': 'def test_totals():\n    pass\n' });
  const saved = writeProject({});
  assert.deepEqual(run('compare-findings.js', folder, '--save', saved), { status: 0, stdout: '', stderr: '' });
  writeFileSync(join(folder, 'shop/test_cart.py'), 'def test_totals():\n    total()\n');
  const { status, stdout } = run('compare-findings.js', folder, saved);
  assert.deepEqual(
    { status, lines: stdout.replaceAll(/ \(.*\)( \S+).*/g, '$1').split('\n') },
    {
      status: 0,
      lines: [
        'shop: +1 -1',
        '  - empty-test test_cart.py:1',
        '  + no-assertion test_cart.py:1',
        '1 added, 1 removed',
        '',
      ],
    },
  );
});

test('compare-findings names an earlier report that is missing', () => {
  const saved = writeProject({});
  assert.deepEqual(run('compare-findings.js', writeProject({ 'shop/test_cart.py': CHECKED }), saved), {
    status: 2,
    stdout: '',
    stderr: `${saved} holds neither dist/cli/main.js nor shop.json\n`,
  });
});

test('recall counts the stripped tests that are reported, and leaves the project as it was', () => {
  const text = `${CHECKED}\ndef test_saves():\n    verify_saved()\n    assert saved()\n`;
  const root = join(writeProject({ 'shop/test_cart.py': text }), 'shop');
  const { status, stdout } = run('recall.js', root);
  assert.deepEqual(
    {
      status,
      lines: stdout.replace(/(:\d+) .*/, '$1').split('\n'),
      text: readFileSync(join(root, 'test_cart.py'), 'utf8'),
    },
    {
      status: 0,
      lines: [
        'shop python: of 2 stripped tests, 1 reported, 1 unsure, 0 still checks, 0 broken',
        '  unsure: test_cart.py:4',
        '',
      ],
      text,
    },
  );
});
