import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { diffChange, judgeChange, parseChange } from './change-case.js';

const folder = process.env.CHANGES ?? join(import.meta.dirname, 'changes');
const words = process.env.CASES?.split(/[\s,]+/) ?? [''];
const names = readdirSync(folder).filter((name) => name.endsWith('.case') && words.some((word) => name.includes(word)));
const sample = parseChange('About.\n-- a => b --\n one\n\n-two «x:high lost»\n+2\n\n 3 «?y»\n-- c --\n+new «quiet»\n');
const finding = (rule, line, more) => ({ rule, line, file: 'b', severity: 'high', message: 'why', ...more });

test('a case is split into its base and its head', () => {
  assert.deepEqual(sample.base, { a: 'one\n\ntwo\n\n3\n' });
  assert.deepEqual(sample.head, { b: 'one\n\n2\n\n3\n', c: 'new\n' });
});

test('a finding in the paragraph of its marker is right, and minor or unsure ones are not judged', () => {
  const others = [finding('y', 5), finding('z', 1, { severity: 'low' }), finding('z', 1, { confidence: 'low' })];
  assert.deepEqual(judgeChange(sample, [finding('x', 3), ...others]), []);
});

test('a wrong severity, a miss and a false alarm are each named', () => {
  assert.deepEqual(judgeChange(sample, [finding('x', 3, { severity: 'info' })]), ['lost: x is info, not high']);
  assert.deepEqual(judgeChange(sample, [finding('x', 1)]), ['lost: missed x', 'false x:high at b:1: why']);
});

test('there are cases to run', () => {
  assert.notDeepEqual(names, []);
});

for (const name of names) {
  test(name, async () => {
    const change = parseChange(readFileSync(join(folder, name), 'utf8'));
    const { findings, unanalysed } = await diffChange(change);
    assert.deepEqual([...unanalysed, ...judgeChange(change, findings)], []);
  });
}
