import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { locate } from '../../dist/host/root.js';
import { readSource } from '../../dist/host/text.js';
import { losesNothing, writeFiles } from '../../dist/host/write.js';
import { writeProject } from '../support/project.js';
import { git, layoutAt } from './support.js';

for (const inCheckout of [false, true]) {
  const prepare = (files) => {
    const root = writeProject(files);
    if (inCheckout) git(root, 'init');
    return root;
  };
  const where = inCheckout ? 'in a checkout' : 'without git';

  test(`.gitignore counts at every level ${where}`, () => {
    const root = prepare({
      '.gitignore': '*.gen.js\r\ngen/\r\n/top.js\r\n',
      'a.gen.js': '',
      'top.js': '',
      'gen/a.js': '',
      'node_modules/a/a.js': '',
      'sub/.gitignore': '!keep.gen.js\n!gen/\nlocal.js',
      'sub/gen/a.js': '',
      'sub/gen/a.gen.js': '',
      'sub/keep.gen.js': '',
      'sub/local.js': '',
      'sub/top.js': '',
      'sub/größe 1.js': '',
    });
    assert.deepEqual(layoutAt(root).files, [
      '.gitignore',
      'sub/.gitignore',
      'sub/gen/a.js',
      'sub/größe 1.js',
      'sub/keep.gen.js',
      'sub/top.js',
    ]);
  });

  test(`links add no file twice and none from outside ${where}`, () => {
    const root = prepare({ 'a.js': '' });
    const outside = writeProject({ 'b.js': '' });
    const links = { 'again.js': 'a.js', cycle: '.', self: 'self', out: outside, 'out.js': join(outside, 'b.js') };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    assert.deepEqual(layoutAt(root).files, ['a.js']);
  });

  test(`an ignored target is read with its project ${where}`, () => {
    const root = prepare({ '.gitignore': 'tmp', 'tmp/app/package.json': {}, 'tmp/app/test/a.js': '', 'tmp/b.js': '' });
    const own = ['package.json', 'test/a.js'];
    assert.deepEqual(layoutAt(root, {}, ['tmp/app/test']).files, [
      '.gitignore',
      ...own.map((path) => `tmp/app/${path}`),
    ]);
    assert.deepEqual(layoutAt(root, {}, ['tmp/b.js']).files, ['.gitignore', 'tmp/b.js']);
    assert.deepEqual(layoutAt(join(root, 'tmp/app')).files, own);
  });
}

test('tracked files count though ignored; deleted ones, submodules and nested checkouts do not', () => {
  const root = writeProject({
    '.gitignore': '*.js',
    'kept.js': '',
    'gone.js': '',
    'nested/a.py': '',
    'module/a.py': '',
  });
  git(root, 'init');
  git(root, 'add', '-f', 'kept.js', 'gone.js');
  git(root, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`);
  git(join(root, 'nested'), 'init');
  rmSync(join(root, 'gone.js'));
  assert.deepEqual(layoutAt(root).files, ['.gitignore', 'kept.js']);
  assert.deepEqual(layoutAt(root, {}, ['module']).files, ['.gitignore', 'kept.js', 'module/a.py']);
});

test('the root is the top level, else the current folder, else the target', () => {
  const base = writeProject({ 'repo/test/a.js': '', 'plain/test/a.js': '', 'other/a.js': '' });
  const [repo, plain, other] = ['repo', 'plain', 'other'].map((name) => join(base, name));
  git(repo, 'init');
  assert.deepEqual(locate([], { cwd: join(repo, 'test') }), { root: repo, scope: ['test'] });
  assert.deepEqual(locate(['test/a.js'], { cwd: plain }), { root: plain, scope: ['test/a.js'] });
  assert.deepEqual(locate(['../plain'], { cwd: other }), { root: plain, scope: [] });
  assert.deepEqual(locate(['../other/a.js'], { cwd: plain }), { root: other, scope: ['a.js'] });
  assert.deepEqual(locate([], { cwd: base, root: 'repo/test' }), { root: join(repo, 'test'), scope: [] });
  assert.throws(() => locate(['nowhere'], { cwd: base }), { name: 'InputError', message: /nowhere: no such file/ });
  assert.throws(() => locate(['other'], { cwd: base, root: 'repo' }), {
    name: 'InputError',
    message: /^other is outside/,
  });
});

test('every encoding that a BOM names gives the same text', () => {
  const text = 'größe = 1\r\n';
  const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const files = {
    plain: text,
    bom: `\uFEFF${text}`,
    le: utf16(),
    be: utf16().swap16(),
  };
  const root = writeProject(files);
  for (const name of Object.keys(files)) assert.equal(readSource(join(root, name)), text, name);
});

test('an unreadable file gives its reason', () => {
  const root = writeProject({ large: 'x'.repeat(5 * 1024 * 1024 + 1), binary: Buffer.from([0x7f, 0, 1, 2]) });
  const reasons = {
    large: 'larger than 5 MB',
    binary: 'binary file',
    '.': 'not a regular file',
    gone: 'cannot be read: no such file or folder',
  };
  for (const [name, message] of Object.entries(reasons)) {
    assert.throws(() => readSource(join(root, name)), { name: 'UnreadableError', message });
  }
});

test('a write makes folders, keeps the mode and leaves nothing else behind', () => {
  const root = writeProject({});
  const path = join(root, 'out/a.txt');
  const write = (file, content) => writeFiles([{ path: file, content, refusal: losesNothing }], { root });
  write(path, 'one');
  chmodSync(path, 0o600);
  const { mode } = statSync(path);
  write(path, 'two');
  assert.throws(() => write(join(path, 'b.txt'), ''), { name: 'InputError', message: /not a folder/ });
  assert.deepEqual(
    [readFileSync(path, 'utf8'), statSync(path).mode, readdirSync(join(root, 'out'))],
    ['two', mode, ['a.txt']],
  );
});

test('a named pipe is refused without waiting for a writer', { skip: process.platform === 'win32' }, () => {
  const pipe = join(writeProject({ 'empty.js': '' }), 'pipe.test.js');
  execFileSync('mkfifo', [pipe]);

  assert.throws(() => readSource(pipe), { name: 'UnreadableError', message: 'not a regular file' });
});
