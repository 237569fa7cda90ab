import assert from 'node:assert/strict';
import { run } from '../../dist/index.js';
import { checkout, edit } from '../../test/record/support.js';
import { toolEnvironment } from './tools.js';

Object.assign(process.env, { PATH: toolEnvironment().PATH, VIRTUAL_ENV: '', PYTHONDONTWRITEBYTECODE: '1' });

/** Records, and gives a function that runs `--changed` on one edit. */
export async function recorded(files, prepare = () => {}) {
  const cwd = checkout(files);
  prepare(cwd);
  assert.equal((await run({ cwd, record: true })).status, 'passed');
  return async (file, from, to) => {
    edit(cwd, file, from, to);
    const { status, selection } = await run({ cwd, changed: true });
    edit(cwd, file, to, from);
    return `${status} ${selection.selected}/${selection.total}`;
  };
}
