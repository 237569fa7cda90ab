import assert from 'node:assert/strict';
import { test } from 'node:test';
import { prefixesOf } from '../../dist/analysis/link/doubles/keys.js';
import { Overlaps } from '../../dist/analysis/link/doubles/overlaps.js';

/** Each double is written as its key and its answer: `db.save value`. */
function overlapsOf(...doubles) {
  const lives = doubles.map((double) => {
    const [key, answer] = double.split(' ');
    const names = key ? key.split('.') : [];
    return { key: names, prefixes: prefixesOf(names), answer };
  });
  const overlaps = new Overlaps(lives);
  return {
    overridden: lives.map((_, place) => overlaps.isOverridden(place)),
    answers: lives.map((live) => overlaps.answerOf(live)),
  };
}

test('a part of an earlier fake only tells it what to answer', () => {
  assert.deepEqual(overlapsOf('db none', 'db.save value', 'dbs.save none', 'd.b computed'), {
    overridden: [false, true, false, false],
    answers: ['value', 'value', 'none', 'computed'],
  });
});

test('a double that later calls through is overridden, and one that called through earlier hides nothing', () => {
  assert.deepEqual(overlapsOf('db.save value', 'db.save real').overridden, [true, true]);
  assert.deepEqual(overlapsOf('db real', 'db.save value').overridden, [false, false]);
});

test('doubles without a key overlap nothing', () => {
  assert.deepEqual(overlapsOf(' none', ' fault', 'db value'), {
    overridden: [false, false, false],
    answers: ['none', 'fault', 'value'],
  });
});
