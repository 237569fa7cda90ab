import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WordIndex } from '../../dist/analysis/link/word-index.js';

test('the first lookup of a name agrees with one after many others', () => {
  const texts = { a: 'def total', b: 'total()', c: 'def totals', d: 'def other\ndef total' };
  const read = (path) => texts[path];
  const index = new WordIndex(Object.keys(texts), ['b', 'c'], read, () => /def (\w+)/g);
  assert.deepEqual(index.declaring('total'), ['a', 'd']);
  for (let count = 0; count < 100; count += 1) index.declaring(`name${count}`);
  assert.deepEqual(index.declaring('total'), ['a', 'd']);
  assert.deepEqual(index.mentioning('total'), ['b']);
});
