import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Copy } from '../../dist/host/copy.js';
import { variablesIn } from '../../dist/host/sandbox.js';
import { writeProject } from '../support/project.js';

function copied() {
  const origin = writeProject({
    'packages/money/index.js': 'own',
    'node_modules/left-pad/index.js': 'theirs',
    'node_modules/.cache/built.js': '',
    'dist/index.js': 'built',
    '.env': 'A=1',
    'target/CACHEDIR.TAG': '',
    '.venv/pyvenv.cfg': '',
    'packages/__pycache__/a.pyc': '',
    '.git': 'gitdir: /elsewhere',
    'node_modules/.pnpm/tiny/index.js': '',
  });
  mkdirSync(join(origin, 'node_modules/@shop'));
  symlinkSync('../../packages/money', join(origin, 'node_modules/@shop/money'));
  symlinkSync('.pnpm/tiny', join(origin, 'node_modules/tiny'));
  symlinkSync(tmpdir(), join(origin, 'outside'));
  symlinkSync(join(origin, 'packages'), join(origin, 'alias'));
  const scratch = writeProject({});
  const copy = new Copy(origin, scratch);
  return { origin, scratch, copy, at: (path) => join(copy.root, path) };
}

test('links into the project lead to the copy, and installed packages are borrowed', () => {
  const { origin, at } = copied();
  assert.equal(realpathSync(at('node_modules/@shop/money')), at('packages/money'));
  assert.equal(realpathSync(at('alias')), at('packages'));
  assert.equal(realpathSync(at('node_modules/left-pad')), join(origin, 'node_modules/left-pad'));
  assert.equal(realpathSync(at('outside')), realpathSync(tmpdir()));
  assert.equal(realpathSync(at('node_modules/tiny')), join(origin, 'node_modules/.pnpm/tiny'));
  assert.equal(realpathSync(at('.venv')), join(origin, '.venv'));
});

test('ignored files are copied, and caches are not', () => {
  const { at } = copied();
  const present = ['.env', 'dist/index.js', 'target', 'node_modules/.cache', 'packages/__pycache__', '.git'].filter(
    (path) => existsSync(at(path)),
  );
  assert.deepEqual(present, ['.env', 'dist/index.js']);
});

test('a cache in node_modules is the copy’s, also where the project links that folder', () => {
  const [origin, shared] = [writeProject({}), writeProject({ 'left-pad/index.js': '' })];
  symlinkSync(shared, join(origin, 'node_modules'));
  const { root } = new Copy(origin, writeProject({}));
  mkdirSync(join(root, 'node_modules/.vite'));
  assert.deepEqual(
    [existsSync(join(shared, '.vite')), existsSync(join(root, 'node_modules/left-pad/index.js'))],
    [false, true],
  );
});

test('nothing is written through a link', () => {
  const { origin, copy, at } = copied();
  symlinkSync(join(origin, '.env'), at('linked.js'));
  copy.write('linked.js', 'broken');
  assert.equal(readFileSync(join(origin, '.env'), 'utf8'), 'A=1');
  copy.write('node_modules/left-pad/index.js', 'broken');
  assert.equal(readFileSync(join(origin, 'node_modules/left-pad/index.js'), 'utf8'), 'theirs');
});

for (const damaged of ['packages', '.']) {
  test(`restoring brings back the switches and the build, after ${damaged} was deleted`, () => {
    const { origin, copy, at } = copied();
    copy.write('packages/money/index.js', 'switched');
    writeFileSync(at('dist/index.js'), 'built with switches');
    copy.seal();
    writeFileSync(at('left-over'), '');
    writeFileSync(at('.env'), 'spoiled');
    rmSync(at(damaged), { recursive: true });
    copy.restore({ removesNew: true });
    const texts = ['packages/money/index.js', 'dist/index.js', '.env'].map((path) => readFileSync(at(path), 'utf8'));
    assert.deepEqual(texts, ['switched', 'built with switches', 'A=1']);
    assert.equal(existsSync(at('left-over')), false);
    assert.equal(readFileSync(join(origin, 'packages/money/index.js'), 'utf8'), 'own');
  });
}

test('a variable that names the project names the copy, and the home folder is another', (t) => {
  const { origin, scratch, copy, at } = copied();
  process.env.SHOP_DATA = `${origin}/var:${origin}-backup`;
  t.after(() => delete process.env.SHOP_DATA);
  const { SHOP_DATA, HOME, TMPDIR } = variablesIn(scratch, copy);
  assert.deepEqual(
    [SHOP_DATA, HOME, TMPDIR],
    [`${at('var')}:${origin}-backup`, join(scratch, 'home'), join(scratch, 'tmp')],
  );
});

test('a .env file that names the project names the copy', () => {
  const origin = writeProject({});
  writeFileSync(join(origin, '.env.test'), `DATA=${origin}/var\n`);
  const { root } = new Copy(origin, writeProject({}));
  assert.equal(readFileSync(join(root, '.env.test'), 'utf8'), `DATA=${root}/var\n`);
});
