import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KeptFiles } from '../../dist/analysis/link/kept-files.js';

/** Uses files of 100 characters in this order, and gives those that had to be parsed. */
function parsedOf(kept, paths, comments = []) {
  return [...paths].filter((path) => {
    const found = kept.get(path);
    kept.use(path, found ?? { value: { text: 'x'.repeat(100), facts: { comments } } });
    return !found;
  });
}

test('the file that was used longest ago goes first', () => {
  assert.deepEqual(parsedOf(new KeptFiles(200, 200), 'abacab'), [...'abcb']);
});

test('a ring of helpers that does not fit is not parsed on every turn', () => {
  assert.deepEqual(parsedOf(new KeptFiles(200, 800), 'abcabcabc'), [...'abca']);
});

test('the room stops growing at its limit', () => {
  assert.deepEqual(parsedOf(new KeptFiles(200, 300), 'abcdabcdabcd'), [...'abcdabcdabcd']);
});

test('comments take little room', () => {
  assert.deepEqual(parsedOf(new KeptFiles(200, 200), 'abcabc', [{ start: 0, end: 50 }]), [...'abc']);
});
