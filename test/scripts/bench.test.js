import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { generate } from '../../bench/generate/index.js';
import { inTurns, spread, target } from '../../bench/statistics.js';
import { audit, list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

function generated(tests, seed) {
  const root = writeProject({});
  generate(root, tests, seed);
  return root;
}

function contentsOf(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .toSorted()
    .map((path) => [relative(root, path), readFileSync(path, 'utf8')]);
}

test('a generated repository has the tests asked for, in nine languages, and few of them are faulty', async () => {
  const root = generated(301);
  const { tests, unanalysed } = await list({ root, cwd: root });
  assert.deepEqual([tests.length, new Set(tests.map(({ language }) => language)).size, unanalysed], [301, 9, []]);
  const { findings } = await audit({ root, cwd: root });
  assert.ok(findings.length > 1 && findings.length < 20, `${findings.length} findings`);
});

test('the seed alone decides what is generated', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => contentsOf(generated(20, seed)));
  assert.deepEqual(again, first);
  assert.notDeepEqual(other, first);
});

test('nothing is generated into a folder that has files', () => {
  assert.throws(() => generate(writeProject({ 'notes.txt': 'mine' }), 5), /is not empty/);
});

test('contestants take turns, and get the median time and the highest memory of their measured rounds', () => {
  const order = [];
  const contestant = (name, times, slow) => ({
    name,
    slow,
    run(round) {
      order.push(`${name}${round}`);
      return { seconds: times[round], megabytes: times[round] * 10 };
    },
  });
  const contestants = [contestant('a', [99, 10, 2, 3]), contestant('b', [99, 4, 8, 99], true)];
  assert.deepEqual(inTurns(contestants, { rounds: 3, slowRounds: 2 }), [
    { name: 'a', rounds: 3, seconds: 3, megabytes: 100 },
    { name: 'b', rounds: 2, seconds: 6, megabytes: 80 },
  ]);
  assert.deepEqual(order, ['a0', 'a1', 'b1', 'a2', 'b2', 'a3']);
});

test('a target holds on the right side of its limit', () => {
  const holding = (bound) => [6, 7, 8].filter((value) => target(value, 'times', bound, 7).holds);
  assert.deepEqual(['at most', 'under'].map(holding), [[6, 7], [6]]);
});

test('a spread takes items from end to end, and none twice', () => {
  assert.deepEqual([spread([...'abcdefghi'], 3), spread(['a', 'b'], 5)], [[...'beh'], [...'ab']]);
});
