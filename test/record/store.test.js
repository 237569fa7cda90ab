import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readRecord } from '../../dist/evidence/record/index.js';
import { begin, checkout, edit, git, record, selected, TESTS } from './support.js';

const NARROWED = { isNarrowed: true };
const folderOf = (root) => join(root, '.testworth', 'record');
const partsOf = (root) => readdirSync(folderOf(root)).map((name) => join(folderOf(root), name));

/** For each test, the functions of sum.js that it reaches, with their lines. */
function reachOf(root) {
  const { tests, regionsOf } = readRecord(root);
  const nameOf = (index) => `${regionsOf('sum.js')[index].name}:${regionsOf('sum.js')[index].line}`;
  return Object.fromEntries(
    tests.map((one) => [
      one.id.split('::')[1],
      one.hits() ? (one.hits().get('sum.js') ?? []).map(nameOf).join() : 'unknown',
    ]),
  );
}

const WHOLE = { adds: 'add:2', scales: 'scale:5', starts: '', idles: '' };

test('the record keeps reach, outcomes and times, holds no source, and is ignored by git', async () => {
  const root = checkout();
  assert.equal(readRecord(root), undefined);
  await record(root);
  await record(root, { ...TESTS, adds: { ...TESTS.adds, status: 'failed' } });
  assert.deepEqual(reachOf(root), WHOLE);
  const { outcome, duration, passes, failures } = readRecord(root).tests[0];
  assert.deepEqual([outcome, duration, passes, failures], ['failed', 0.5, 1, 1]);
  assert.equal(partsOf(root).length, 1);
  assert.doesNotMatch(readFileSync(partsOf(root)[0], 'latin1'), /RATE/);
  assert.equal(String(git(root, 'status', '--short')), '');
  edit(root, 'sum.js', 'a + b', 'a - b');
  assert.deepEqual(['sum.js', 'a.test.js'].map(readRecord(root).isCurrent), [false, true]);
});

test('a partial run carries the other tests over moved lines, and counts anew for changed code', async () => {
  const root = checkout();
  await record(root);
  edit(root, 'sum.js', 'return a + b', 'a++;\n  return a + b');
  git(root, 'commit', '-am', 'Add');
  await record(root, { adds: TESTS.adds }, NARROWED);
  assert.deepEqual(reachOf(root), { ...WHOLE, scales: 'scale:6' });
  assert.equal(readRecord(root).tests[0].passes, 1);
  assert.deepEqual((await selected(root)).names, []);
  edit(root, 'sum.js', 'return 1', 'return 2');
  assert.deepEqual((await selected(root)).names, ['starts']);
});

const LEFT_BEHIND = {
  'a function that it reaches': [['sum.js', 'a * RATE', 'a / RATE'], ['scales']],
  'its set-up': [['sum.js', 'return 1', 'return 2'], ['starts']],
  'a template': [
    ['page.html', 'p', 'b'],
    ['scales', 'starts', 'idles'],
  ],
};
for (const [what, [change, expected]] of Object.entries(LEFT_BEHIND)) {
  test(`a test that a partial run leaves out stays due after a change to ${what}`, async () => {
    const root = checkout();
    await record(root);
    edit(root, ...change);
    git(root, 'commit', '-am', 'Change');
    await record(root, { adds: TESTS.adds }, NARROWED);
    assert.deepEqual((await selected(root)).names, expected);
  });
}

test('a run that is cut short takes nothing from what a test had reached', async () => {
  const root = checkout();
  await record(root);
  await record(root, { adds: { ...TESTS.adds, calls: ['scale'] } }, { faults: [{ name: 'timed out', file: null }] });
  assert.deepEqual(reachOf(root), { ...WHOLE, adds: 'add:2,scale:5' });
});

test('two runs at once lose nothing', async () => {
  const root = checkout();
  const { adds, scales } = TESTS;
  const ends = [await begin(root, { adds }, NARROWED), await begin(root, { scales }, NARROWED)];
  for (const end of ends.toReversed()) end();
  assert.deepEqual(reachOf(root), { adds: 'add:2', scales: 'scale:5' });
});

test('records of two checkouts merge in one folder', async () => {
  const [one, other] = [checkout(), checkout()];
  const { adds, ...rest } = TESTS;
  await record(one, { adds }, NARROWED);
  await record(other, rest, NARROWED);
  cpSync(folderOf(other), folderOf(one), { recursive: true });
  assert.deepEqual(reachOf(one), WHOLE);
  assert.deepEqual((await selected(one)).names, []);
});

test('a file that is edited during the run is stale, even once the edit is undone', async () => {
  const root = checkout();
  const end = await begin(root);
  edit(root, 'sum.js', 'a + b', 'a - b');
  end();
  assert.equal(readRecord(root).isCurrent('sum.js'), false);
  edit(root, 'sum.js', 'a - b', 'a + b');
  assert.deepEqual((await selected(root)).names, ['adds', 'scales', 'starts']);
});

const UNUSABLE = {
  'cut off': [(text) => text.slice(0, -3), /damaged/, 1],
  empty: [() => '', /damaged/, 1],
  newer: [(text) => text.replace('record 2', 'record 3'), /newer testworth/, 2],
};
for (const [what, [spoil, message, left]] of Object.entries(UNUSABLE)) {
  test(`a record that is ${what} counts as none`, async () => {
    const root = checkout();
    await record(root);
    const [path] = partsOf(root);
    writeFileSync(path, spoil(readFileSync(path, 'latin1')), 'latin1');
    edit(root, 'sum.js', 'a + b', 'a - b');
    const { names, warnings } = await selected(root);
    assert.equal(names, 'all');
    assert.match(warnings[0], message);
    await record(root);
    assert.deepEqual(reachOf(root), WHOLE);
    assert.equal(partsOf(root).length, left);
  });
}
