import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { changesSince } from '../../dist/host/changes.js';
import { git } from '../project/support.js';
import { writeProject } from '../support/project.js';
import { commit, repository, write } from './support.js';

const TEXT = 'one\ntwo\nthree\nfour\nfive\nsix\n';
const edited = TEXT.replace('two', '2');

function linesOf(root, base) {
  return Object.fromEntries([...changesSince(root, base).files].map(([file, lines]) => [file, [...lines]]));
}

test('counts committed, staged, unstaged and untracked lines since the last commit but one', () => {
  const root = repository({ a: TEXT, b: TEXT, c: TEXT, gone: 'x', same: TEXT, '.gitignore': 'ignored' }, { a: edited });
  write(root, { b: `${TEXT}seven\neight\n` });
  git(root, 'add', 'b');
  write(root, { c: TEXT.replace('one\n', ''), 'new/d': 'x\ny\n', ignored: 'x', same: TEXT });
  rmSync(join(root, 'gone'));
  assert.equal(changesSince(root, undefined).base, 'HEAD~1');
  assert.deepEqual(linesOf(root), { a: [2], b: [7, 8], c: [], 'new/d': [1, 2] });
});

test('leaves out what the base gained after the branch left it', () => {
  const root = repository({ a: TEXT, b: TEXT });
  git(root, 'branch', 'topic');
  commit(root, { b: edited });
  git(root, 'checkout', '-q', 'topic');
  commit(root, { a: edited });
  assert.deepEqual(linesOf(root, 'main'), { a: [2] });
});

test('a moved file has only its altered lines', () => {
  const other = 'a\nb\nc\n';
  const root = repository({ a: TEXT, b: other });
  for (const name of ['a', 'b']) rmSync(join(root, name));
  commit(root, { 'new "a"': edited, 'new b': other });
  assert.deepEqual(linesOf(root), { 'new "a"': [2], 'new b': [] });
});

test('reads odd names, and content that looks like a diff', () => {
  const names = ['a b/c d', 'größe', 'tab\there', 'line\nbreak', 'quo"te\\é', 'x b/x', '-dash', '\u0001'];
  const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
  const root = repository(each(TEXT), each(`${TEXT}++ b/other\n@@ -1 +90 @@\ndiff --git a/x b/x\n`));
  assert.deepEqual(linesOf(root), each([7, 8, 9]));
});

test('gives paths relative to a root below the top level, and nothing outside it', () => {
  const root = repository({ 'app/a': TEXT, b: TEXT }, { 'app/a': edited, b: edited });
  write(root, { 'app/c': 'x', d: 'x' });
  assert.deepEqual(linesOf(join(root, 'app')), { a: [2], c: [1] });
});

test("the checkout's diff settings change nothing, and none of its programs runs", () => {
  const root = repository({ a: TEXT, '.gitattributes': 'a diff=own filter=own' }, {});
  const programs = ['diff.external', 'diff.own.textconv', 'diff.own.command', 'filter.own.clean'];
  for (const key of programs) git(root, 'config', key, 'touch ran');
  const settings = {
    'diff.noprefix': 'true',
    'color.ui': 'always',
    'diff.interHunkContext': '9',
    'filter.own.required': 'true',
  };
  for (const entry of Object.entries(settings)) git(root, 'config', ...entry);
  write(root, { a: edited.replace('five', '5').replaceAll('\n', '\r\n') });
  assert.deepEqual(linesOf(root), { a: [2, 5] });
  assert.equal(existsSync(join(root, 'ran')), false);
});

test('git cannot tell without a checkout, without an earlier commit, or in an ignored folder', () => {
  const outer = repository({ '.gitignore': 'inner' }, { 'inner/a': TEXT });
  for (const root of [writeProject({ a: TEXT }), repository(), repository({ a: TEXT }), join(outer, 'inner')]) {
    assert.equal(changesSince(root, undefined), undefined);
  }
});

test('a base that was asked for and cannot be used is an error', () => {
  const clone = writeProject({});
  git(clone, 'clone', '-q', '--depth=1', pathToFileURL(repository({ a: TEXT }, { a: edited })).href, '.');
  for (const base of ['HEAD~1', 'nowhere', '--all', '']) {
    assert.throws(() => changesSince(clone, base), { name: 'InputError', message: /no such commit.*shallow clone/ });
  }
  assert.throws(() => changesSince(writeProject({}), 'main'), { name: 'InputError', message: /Run in a git checkout/ });
});
