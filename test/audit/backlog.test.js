import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli, writeProject } from '../support/project.js';

const FILE = 'docs/refactoring-backlog.md';
const TESTS = ['a', 'b', 'c'].map((name) => `it('${name}', () => {});\n\n\n`).join('');

function project(files = {}) {
  const root = writeProject({ 'a.test.js': TESTS, ...files });
  const path = join(root, FILE);
  const run = (...args) =>
    runCli(root, [
      '--backlog',
      '--format',
      'json',
      '--rule',
      'pyramid-shape=off',
      '--rule',
      'empty-test=high',
      ...args,
    ]);
  const text = () => readFileSync(path, 'utf8');
  return { path, run, text, rows: () => text().match(/^\| TEST-.*/gm) };
}

const row = (id, line) => `| TEST-${id} | high | empty-test | a.test.js:${line} | M | open |`;

test('with no terminal and no selection it lists on stderr, and writes nothing', () => {
  const { run, path } = project();
  const { status, stdout, stderr } = run();
  const listing = JSON.parse(stdout).findings.map(
    ({ line, message }, index) => `  ${index + 1}. high empty-test a.test.js:${line}: ${message}\n`,
  );
  assert.deepEqual(
    [status, stderr, existsSync(path)],
    [
      0,
      `Findings for ${FILE}:\n${listing.join('')}Nothing was written. Choose with --select 1,4-6 or --select all.\n`,
      false,
    ],
  );
});

test('it writes those chosen, and never one twice', () => {
  const { run, text, rows } = project();
  run('--select', '2-3');
  const first = text();
  run('--select', '2,3');
  assert.equal(text(), first);
  run('--select', 'all');
  assert.deepEqual(rows(), [row(1, 4), row(2, 7), row(3, 1)]);
  assert.deepEqual(text().match(/^### TEST-\d+/gm), ['### TEST-1', '### TEST-2', '### TEST-3']);
});

test("ids continue the file's own, whose bytes and line ends stay", () => {
  const own = '# Débt\r\n\r\n| Id | What |\r\n|---|---|\r\n|TEST-009|old|\r\n|UNITTEST-50|other|';
  const { run, text, rows } = project({ [FILE]: own });
  run('--select', '1');
  assert.deepEqual([text().slice(0, own.length), /[^\r]\n/.test(text()), rows()], [own, false, [row('010', 1)]]);
});

test("a person's edits survive, and new rows follow their columns", () => {
  const { run, text, path } = project();
  run('--select', '1');
  const edited = text().replace('| Status |', '| Owner | Status |').replace('| open |', '| web | done |');
  writeFileSync(path, `${edited}\nA remark.\n`);
  run('--select', '1-2');
  const added = '| TEST-2 | high | empty-test | a.test.js:4 | M |  | open |\n';
  assert.equal(text().split('### TEST-2')[0], `${edited.replace('| done |\n', `| done |\n${added}`)}\nA remark.\n\n`);
});

test('text from the repository stays text, and gives no ids', () => {
  const { run, text, rows } = project({ 'a.test.js': "it('<b>|TEST-70 [x](y)', () => {});\n\n\nit('b', () => {});\n" });
  run('--select', '1');
  run('--select', '2');
  assert.deepEqual(rows(), [row(1, 1), row(2, 4)]);
  assert.ok(text().includes(String.raw`"\<b\>\|TEST\-70 \[x\](y)"`));
});

for (const selection of ['0', '4', '3-1', 'x', '']) {
  test(`selecting "${selection}" is an error, and writes nothing`, () => {
    const { run, path } = project();
    const { status, stderr } = run('--select', selection);
    assert.deepEqual([status, stderr.startsWith('error: Cannot select'), existsSync(path)], [2, true, false]);
  });
}

test('a newer format is left alone', () => {
  const { run, text } = project({ [FILE]: '<!-- testworth-backlog 2 -->\n' });
  assert.deepEqual([run('--select', 'all').status, text()], [2, '<!-- testworth-backlog 2 -->\n']);
});
