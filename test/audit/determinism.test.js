import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { leaksIn } from '../../scripts/isolation.js';
import { runCli, splitFiles, writeProject } from '../support/project.js';
import { caseNames } from '../support/run-case.js';

/** Every case as a folder of one repository: all languages, and helpers of one name in many places. */
const FILES = caseNames().flatMap((name) => {
  const text = readFileSync(join(import.meta.dirname, '../cases', name), 'utf8').replaceAll(/ ?«.*?»/g, '');
  const folder = name.replace(/\.case$/, '').replaceAll('/', '-');
  return Object.entries(splitFiles(text).files).map(([path, content]) => [`${folder}/${path}`, content]);
});
const root = writeProject(Object.fromEntries(FILES));

function bytes(folder, env, ...flags) {
  const { stdout, stderr } = runCli(folder, ['--format', 'json', ...flags], env);
  assert.equal(stderr, '');
  return stdout;
}

test('the bytes are the same whatever the thread count, the cache and the order that files were written in', () => {
  const expected = bytes(root, { TESTWORTH_THREADS: '1' }, '--no-cache');
  assert.ok(JSON.parse(expected).findings.length > 500);
  const backwards = writeProject(Object.fromEntries(FILES.toReversed()));
  const cold = bytes(backwards, { TESTWORTH_THREADS: '3' });
  const warm = bytes(backwards, { TESTWORTH_THREADS: '2' });
  assert.ok(cold === expected, 'three threads, filling the cache');
  assert.ok(warm === expected, 'from the cache');
});

test('a file has the same outcome and the same reads alone, after the others and before them', async () => {
  const { files, leaks } = await leaksIn(root, 7);
  assert.ok(files > 200);
  assert.deepEqual(leaks, []);
});

test('a thread count that is no number is refused', () => {
  const project = writeProject({ 'a.test.js': 'it("a", () => {})' });
  const { status, stderr } = runCli(project, [], { TESTWORTH_THREADS: 'many' });
  assert.equal(status, 2);
  assert.match(stderr, /TESTWORTH_THREADS is "many"/);
});
