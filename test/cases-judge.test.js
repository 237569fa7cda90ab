import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judge, parseCase } from './support/case.js';

const expected = parseCase('About.\nrules: a b\ntests: 0\n-- x.js --\none «a:high»\ntwo «?a»\n\n\n\nsix «b»\n');
const finding = (rule, line, more) => ({ rule, line, file: 'x.js', severity: 'high', message: 'why', ...more });

test('a case is split into its files and its answers', () => {
  assert.deepEqual(expected.files, { 'x.js': 'one\ntwo\n\n\n\nsix\n' });
  assert.deepEqual([expected.rules, expected.tests], [['a', 'b'], 0]);
});

test('findings near their markers are right; unsure ones and those of other rules are not judged', () => {
  const findings = [finding('a', 1), finding('b', 4), finding('c', 1), finding('b', 1, { confidence: 'low' })];
  assert.deepEqual(judge(expected, findings), []);
});

test('a wrong severity, a miss and a false alarm are each named', () => {
  assert.deepEqual(judge(expected, [finding('a', 1, { severity: 'low' }), finding('b', 9)]), [
    'a at x.js:1 is low, not high',
    'missed b at x.js:6',
    'false b at x.js:9: why',
  ]);
});

test("a marker does not take the finding on its neighbour's line", () => {
  assert.deepEqual(judge(expected, [finding('a', 2), finding('b', 6)]), ['missed a at x.js:1']);
});
