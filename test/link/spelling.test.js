import assert from 'node:assert/strict';
import { test } from 'node:test';
import { spelt, speltAsOwn } from '../../dist/analysis/link/names/spelling.js';

test('a path is made once, unless it is very long', () => {
  const matcher = (root) => spelt(root).called().member('toBe');
  const long = 'a'.repeat(1000);

  assert.equal(matcher('expect').text, 'expect().toBe');
  assert.equal(matcher('expect'), matcher('expect'));
  assert.equal(matcher(long).text, `${long}().toBe`);
  assert.notEqual(matcher(long), matcher(long));
});

test('old paths are let go in a repository with no end of names', () => {
  const first = speltAsOwn('cart');
  for (let index = 0; index < 100_000; index += 1) speltAsOwn(`name${index}`);

  assert.notEqual(speltAsOwn('cart'), first);
  assert.equal(speltAsOwn('cart').text, '~cart');
});
