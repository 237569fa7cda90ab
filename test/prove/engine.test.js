// The engine against a made-up suite, whose right answers are known.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { casesOf } from '../../dist/commands/prove/cases.js';
import { confirmAll } from '../../dist/commands/prove/confirm.js';
import { Docket } from '../../dist/commands/prove/docket.js';
import { tryAll } from '../../dist/commands/prove/schedule.js';
import { judged, settledIn } from '../../dist/commands/prove/verdicts.js';

const idOf = (name) => `src/a.js#${name}`;
const nameOf = (id) => id.split('#')[1];

/**
 * A test `runs` some functions, and `fails(world)` says whether it fails. `world.on` holds the emptied functions,
 * `world.ran` the earlier tests of the process, and `world.disk` lasts until the copy is restored.
 */
async function verdictsOf(
  names,
  tests,
  { shared = [], keepsState = false, hides = {}, standIns = [''], lines = [], jobs = 2 } = {},
) {
  const surveyed = tests.map(({ name, runs = [], group = 'one', file = group, hasPassed = true, seconds = 0.01 }) => ({
    key: name,
    name,
    suite: [],
    file: `${file}.test.js`,
    line: 1,
    hasPassed,
    seconds,
    group,
    hits: new Set(runs.map(idOf)),
  }));
  const disk = new Set();
  const loaded = new Set();
  const counts = { trials: 0, fresh: 0, limits: [], confirmed: [], reloads: [] };
  const run = (breaks, asked, { runsFirst = 0, reloads }) => {
    const on = new Set(breaks.map(nameOf));
    const outcome = { failed: [], passed: [], hit: reloads ? shared.filter((one) => on.has(one)).map(idOf) : [] };
    const ran = [];
    for (const [index, { key }] of asked.entries()) {
      const { runs = [], fails, hasPassed = true } = tests.find(({ name }) => name === key);
      outcome.hit.push(...runs.filter((one) => on.has(one) && !on.has(hides[one])).map(idOf));
      if (!hasPassed || fails?.({ on, ran, disk, reloads })) outcome.failed.push({ key, isAssertion: true });
      else outcome.passed.push(key);
      ran.push(key);
      if (outcome.failed.length > 0 && index + 1 >= runsFirst) break;
    }
    return outcome;
  };
  const session = {
    jobs: () => jobs,
    async open(group) {
      assert.ok(!loaded.has(group), 'a group is never loaded twice at once');
      loaded.add(group);
      return {
        keepsState,
        async try(trial, seconds) {
          counts.trials += 1;
          counts.limits.push(seconds);
          if (trial.breaks.length > 0) counts.reloads.push(trial.reloads === true);
          return run(trial.breaks, trial.tests, trial);
        },
        close: async () => void loaded.delete(group),
      };
    },
    async confirm(breaks, asked) {
      counts.fresh += 1;
      counts.confirmed.push(asked.map(({ key }) => key).join(' '));
      return run(breaks, asked, { runsFirst: Infinity, reloads: true });
    },
  };
  const targets = names.map((name) => ({
    id: idOf(name),
    file: 'src/a.js',
    name,
    breaks: [
      ...standIns.map((mark) => ({ id: idOf(name + mark), kind: 'body' })),
      ...lines.map((line, index) => ({ id: idOf(name + (index + 1)), kind: 'call', line })),
    ],
  }));
  const survey = {
    tests: surveyed,
    shared: new Map([['one', new Set(shared.map(idOf))]]),
    seen: new Map(),
    unwatched: new Set(),
  };
  const docket = new Docket(survey, casesOf(targets, survey));
  const lab = {
    session,
    surveySeconds: 1,
    restore: () => disk.clear(),
    isOver: () => false,
    isAborted: () => false,
    onProgress() {},
  };
  await tryAll(docket.cases, docket, lab);
  await confirmAll(docket.cases, docket, lab);
  const verdicts = judged(targets, settledIn(docket), [docket]).map(({ target, verdict }) => [target.name, verdict]);
  return {
    verdicts: Object.fromEntries(verdicts),
    leftOut: [...docket.leftOut].map(([{ name }, why]) => `${name}: ${why}`),
    counts,
    statuses: Object.fromEntries(docket.cases.map((one) => [nameOf(one.break.id), one.status])),
  };
}

const checks =
  (name) =>
  ({ on }) =>
    on.has(name);

test('confirms any number of survivors in one fresh run', async () => {
  const tests = [{ name: 't', runs: ['a', 'b', 'c', 'd'], fails: checks('a') }];
  const { verdicts, counts } = await verdictsOf(['a', 'b', 'c', 'd', 'e'], tests);
  assert.deepEqual(verdicts, { a: 'checked', b: 'unchecked', c: 'unchecked', d: 'unchecked', e: 'not-reached' });
  assert.equal(counts.fresh, 1);
});

test('a function is checked by a test that only reads what it left in a cache', async () => {
  const tests = [
    { name: 'fills', runs: ['a', 'b', 'c'] },
    { name: 'reads', fails: ({ on, ran }) => on.has('b') && ran.includes('fills') },
  ];
  assert.deepEqual((await verdictsOf(['a', 'b', 'c'], tests)).verdicts, {
    a: 'unchecked',
    b: 'checked',
    c: 'unchecked',
  });
});

test('a function that runs at import is checked by a test of any name', async () => {
  const tests = Array.from({ length: 40 }, (_, index) => ({
    name: `t${index}`,
    seconds: index,
    fails: ({ on, reloads }) => index === 39 && reloads && on.has('a'),
  }));
  assert.deepEqual((await verdictsOf(['a', 'b'], tests, { shared: ['a', 'b'] })).verdicts, {
    a: 'checked',
    b: 'unchecked',
  });
});

test('two functions that stand in for each other are both unchecked', async () => {
  const tests = [{ name: 't', runs: ['a', 'b'], fails: ({ on }) => on.has('a') && on.has('b') }];
  assert.deepEqual((await verdictsOf(['a', 'b'], tests)).verdicts, { a: 'unchecked', b: 'unchecked' });
});

test('a break that another kept from running is confirmed by itself', async () => {
  const tests = [
    { name: 'fills', runs: ['outer', 'inner'] },
    { name: 'reads', fails: ({ on, ran }) => on.has('inner') && !on.has('outer') && ran.includes('fills') },
  ];
  const { verdicts } = await verdictsOf(['outer', 'inner'], tests, { hides: { inner: 'outer' } });
  assert.deepEqual(verdicts, { outer: 'unchecked', inner: 'checked' });
});

for (const keepsState of [false, true]) {
  test(`a test that needs an earlier one kills nothing, where a worker keeps state: ${keepsState}`, async () => {
    const tests = [
      { name: 'first', runs: ['a'], fails: checks('a') },
      { name: 'second', runs: ['b'], fails: ({ ran }) => !ran.includes('first') },
    ];
    const { verdicts, leftOut } = await verdictsOf(['a', 'b'], tests, { keepsState });
    assert.deepEqual(verdicts, { a: 'checked', b: 'unknown' });
    assert.deepEqual(leftOut, ['second: order-dependent']);
  });

  test(`a file that one break deleted kills no other, where a worker keeps state: ${keepsState}`, async () => {
    const tests = [
      { name: 'wipes', runs: ['a'], fails: ({ on, disk }) => (on.has('a') ? disk.add('gone') : disk).has('gone') },
      { name: 'reads', runs: ['b'], fails: ({ disk }) => disk.has('gone') },
    ];
    const { verdicts, leftOut } = await verdictsOf(['a', 'b'], tests, { keepsState });
    assert.deepEqual(verdicts, { a: 'checked', b: 'unchecked' });
    assert.deepEqual(leftOut, []);
  });
}

test('a test that an earlier one spoils, in the order of a trial, kills nothing', async () => {
  const tests = [
    { name: 'victim', runs: ['a'], seconds: 2, fails: ({ ran }) => ran.includes('spoils') },
    { name: 'spoils', runs: ['a'] },
  ];
  assert.deepEqual((await verdictsOf(['a'], tests)).verdicts, { a: 'unchecked' });
});

test('what a failing test runs, or may be meant to run, is unknown unless another test notices it', async () => {
  const tests = [
    { name: 'red', runs: ['a', 'b', 'c'], hasPassed: false },
    { name: 'green', runs: ['b', 'c'], fails: checks('c') },
  ];
  const { verdicts, leftOut } = await verdictsOf(['a', 'b', 'c', 'd'], tests);
  assert.deepEqual(verdicts, { a: 'unknown', b: 'unknown', c: 'checked', d: 'unknown' });
  assert.deepEqual(leftOut, ['red: fails']);
});

test('a test that passed only the first time settles nothing', async () => {
  const tests = [{ name: 'flakes', runs: ['a'], fails: ({ reloads }) => reloads }];
  const { verdicts, leftOut } = await verdictsOf(['a'], tests);
  assert.deepEqual(verdicts, { a: 'unknown' });
  assert.deepEqual(leftOut, ['flakes: flaky']);
});

test('a function survives only when the tests of every group have passed', async () => {
  const names = ['a', 'b', 'c'];
  const tests = ['one', 'two', 'three'].map((group, index) => ({
    name: group,
    group,
    runs: names,
    fails: index > 0 ? checks(names[index]) : undefined,
  }));
  assert.deepEqual((await verdictsOf(names, tests)).verdicts, { a: 'unchecked', b: 'checked', c: 'checked' });
});

test('a second stand-in is tried only where the first goes unnoticed', async () => {
  const tests = [{ name: 't', runs: ['a', 'b'], fails: ({ on }) => on.has('a') || on.has('b2') }];
  const { verdicts, counts } = await verdictsOf(['a', 'b'], tests, { standIns: ['', '2'] });
  assert.deepEqual(verdicts, { a: 'checked', b: 'checked' });
  // Three breaks, and one control.
  assert.deepEqual([counts.trials, counts.fresh], [4, 0]);
});

test('the time limit of a trial follows from its tests', async () => {
  const { counts } = await verdictsOf(['a'], [{ name: 't', runs: ['a'], seconds: 4 }]);
  assert.deepEqual(counts.limits, [22]);
});

test('a group is loaded again for a break that came to it later', async () => {
  const tests = [
    { name: 'near b', group: 'one', runs: ['b', 'c'], fails: checks('c') },
    { name: 'far from a', group: 'one', runs: ['a'], seconds: 9, fails: checks('a') },
    { name: 'near a', group: 'two', runs: ['a'] },
    { name: 'far from b', group: 'two', runs: ['b'], seconds: 9, fails: checks('b') },
  ];
  const { verdicts, counts } = await verdictsOf(['a', 'b', 'c'], tests, { jobs: 1 });
  assert.deepEqual([verdicts, counts.fresh], [{ a: 'checked', b: 'checked', c: 'checked' }, 0]);
});

test('a group that has passed is not run again while a failure in another is traced', async () => {
  const tests = [
    { name: 'both', runs: ['a', 'b'], fails: ({ on }) => on.has('a') && on.has('b') },
    { name: 'other', group: 'two', runs: ['a', 'b'] },
  ];
  const { verdicts, counts } = await verdictsOf(['a', 'b'], tests);
  assert.deepEqual(verdicts, { a: 'unchecked', b: 'unchecked' });
  assert.deepEqual(counts.confirmed, ['both other', 'both', 'both']);
});

test('the quick tests come first, so that a hang does not wait for the time limit of a slow one', async () => {
  const tests = [
    { name: 'quick', runs: ['a'] },
    { name: 'slow', runs: ['a'], seconds: 60, fails: checks('a') },
  ];
  const { verdicts, counts } = await verdictsOf(['a'], tests);
  assert.deepEqual(verdicts, { a: 'checked' });
  assert.ok(counts.limits[0] < 5 && counts.limits[1] > 60, String(counts.limits));
});

test('a break that fails a test only after another is found among the survivors without a search', async () => {
  const names = [...'abcdefgh'];
  const tests = [
    { name: 'first', runs: names },
    { name: 'second', runs: names, fails: ({ on, ran }) => on.has('f') && ran.includes('first') },
  ];
  const { verdicts, counts } = await verdictsOf(names, tests);
  assert.deepEqual(
    names.filter((name) => verdicts[name] === 'checked'),
    ['f'],
  );
  // All, that one, its control, and the rest.
  assert.equal(counts.fresh, 4);
});

test("confirms a function's surviving lines together, but for two of one line", async () => {
  const tests = [{ name: 't', runs: ['a', 'a1', 'a2', 'a3', 'a4'], fails: checks('a') }];
  const { statuses, counts } = await verdictsOf(['a'], tests, { lines: [1, 2, 3, 3] });
  assert.deepEqual(statuses, { a: 'killed', a1: 'survived', a2: 'survived', a3: 'survived', a4: 'survived' });
  assert.equal(counts.fresh, 2);
});

test('two lines that fail a test only together both survive', async () => {
  const tests = [{ name: 't', runs: ['a', 'a1', 'a2'], fails: ({ on }) => on.has('a') || on.size === 2 }];
  const { statuses } = await verdictsOf(['a'], tests, { lines: [1, 2] });
  assert.deepEqual(statuses, { a: 'killed', a1: 'survived', a2: 'survived' });
});

test('a round that fails still confirms the lines whose test files have passed', async () => {
  const tests = [
    { name: 'fills', file: 'x', runs: ['a', 'a1'], fails: checks('a') },
    { name: 'reads', file: 'x', fails: ({ on, ran }) => on.has('a1') && ran.includes('fills') },
    { name: 'apart', file: 'y', runs: ['b', 'b1'], fails: checks('b') },
  ];
  const { statuses, counts } = await verdictsOf(['a', 'b'], tests, { lines: [1] });
  assert.deepEqual(statuses, { a: 'killed', a1: 'killed', b: 'killed', b1: 'survived' });
  assert.equal(counts.confirmed.filter((keys) => keys.includes('apart')).length, 1);
});

test('the trials that reload come after the warm ones', async () => {
  const tests = [{ name: 't', runs: ['b', 'd'], fails: ({ on }) => on.size > 0 }];
  const { counts } = await verdictsOf(['a', 'b', 'c', 'd'], tests, { shared: ['a', 'c'] });
  assert.deepEqual(counts.reloads, [false, false, true, true]);
});
