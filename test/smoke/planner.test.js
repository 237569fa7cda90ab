import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planTiers } from '../../dist/commands/smoke/plan/index.js';

const BUDGETS = { T0: 180, T1: 600, T2: 3600 };
const UNFIT = ['sleep', 'timing', 'network', 'flaky'];

function candidate(file, more = {}) {
  return {
    file,
    platform: 'ios',
    tests: [{ name: 'works' }],
    scores: { criticality: 5, speed: 5, stability: 5, independence: 5, coverageValue: 3 },
    evidence: { criticality: 'login', speed: 'pure', stability: 'steady', independence: 'fresh', coverageValue: '' },
    score: 4.8,
    seconds: 1,
    timing: 'estimated',
    risks: [],
    flows: [],
    speciality: null,
    worthless: null,
    currentPlan: null,
    ...more,
  };
}

const tiersOf = ({ files }) => Object.fromEntries(files.map(({ file, tier }) => [file, tier]));
const checkOf = ({ checks }, id) => checks.find((check) => check.id === id);

test('scores propose the tier at its exact bounds', () => {
  const files = [4, 3.99, 3, 2.99, 2, 1.99].map((score) => candidate(`at ${score}`, { score, seconds: 61 }));
  assert.deepEqual(tiersOf(planTiers(files, BUDGETS, new Map())), {
    'at 4': 'T0',
    'at 3.99': 'T1',
    'at 3': 'T1',
    'at 2.99': 'T2',
    'at 2': 'T2',
    'at 1.99': 'T3',
  });
});

test('a budget demotes the least value per second, on its own platform', () => {
  const files = [
    candidate('dear', { seconds: 100, score: 4 }),
    candidate('worth it', { seconds: 110, score: 5 }),
    candidate('other', { seconds: 170, platform: 'android' }),
  ];
  const plan = planTiers(files, BUDGETS, new Map());
  assert.deepEqual(tiersOf(plan), { dear: 'T1', other: 'T0', 'worth it': 'T0' });
  assert.equal(
    plan.files[0].rationale,
    'Scores 4.00 (T0), but its 100 s do not fit the T0 budget of 180 s; criticality 5: login.',
  );
});

test('names the core flows that one platform lacks', () => {
  const files = [
    candidate('a', { flows: ['login', 'payment', 'home'] }),
    candidate('b', { platform: 'android', flows: ['login'], score: 3 }),
    candidate('c', { platform: 'android', flows: ['home'], speciality: 'screenshot' }),
  ];
  const { status, concerns } = checkOf(planTiers(files, BUDGETS, new Map()), 'same-flows');
  assert.deepEqual(
    [status, ...concerns.map(({ detail }) => detail)],
    [
      'failed',
      'android lacks home (only in T2), which ios has in T0',
      'android lacks payment (no test was found for it), which ios has in T0',
    ],
  );
});

const scored = (score, scores) => ({ score, scores: { ...candidate('').scores, ...scores } });
const plain = (file, more) => candidate(file, { ...scored(3.9, { criticality: 2 }), ...more });
const planOf = (files, holds = []) => planTiers(files, BUDGETS, new Map(holds));

for (const [timing, expected] of [
  ['estimated', 60],
  ['measured', 144],
]) {
  test(`T0 is filled to ${expected} s of 180 on ${timing} times, the best files first`, () => {
    const files = Array.from({ length: 200 }, (_, index) => plain(`f${index}`, { timing, score: 2 + index / 200 }));
    const plan = planOf([candidate('login', { timing }), ...files]);
    const first = plan.files.filter(({ tier }) => tier === 'T0');
    assert.deepEqual([plan.tiers[0].seconds, checkOf(plan, 'critical-path').status], [expected, 'passed']);
    assert.equal(Math.min(...first.map(({ score }) => score)), files.at(1 - expected).score);
  });
}

test('spare time goes to no file that is unsteady, slow, cosmetic, held or a UI', () => {
  const files = [
    plain('fit'),
    plain('sleeps', { risks: [{ kind: 'sleep', line: 1 }] }),
    plain('random', scored(3.4, { stability: 3 })),
    plain('slow', scored(3.1, { speed: 2 })),
    plain('cosmetic', scored(3.6, { criticality: 1 })),
    plain('held'),
    candidate('ui', { type: 'ui' }),
  ];
  const plan = planOf(files, [['held', { tier: 'T1', by: 'saved' }]]);
  assert.deepEqual(
    plan.files.filter(({ tier }) => tier === 'T0').map(({ file }) => file),
    ['fit'],
  );
  assert.equal(checkOf(plan, 'critical-path').status, 'unknown');
});

test('an empty T0 fails', () => {
  const plan = planOf([candidate('a'), candidate('b', { platform: 'android', type: 'ui' })]);
  const { status, concerns } = checkOf(plan, 'critical-path');
  assert.deepEqual([status, concerns.length], ['failed', 1]);
  assert.match(concerns[0].detail, /^T0 on android is empty/);
});

test('T1 gets a journey for each core flow that fits, before other UI files', () => {
  const journey = (file, seconds, flows) => candidate(file, { type: 'ui', layer: 'e2e', score: 2.9, seconds, flows });
  const plan = planOf([
    plain('logic', { seconds: 100 }),
    plain('screen', { type: 'ui', seconds: 300 }),
    journey('login', 200, ['login']),
    journey('login again', 250, ['login']),
    journey('payment', 220, ['payment']),
    journey('home', 500, ['home']),
  ]);
  assert.deepEqual(
    plan.files.filter(({ tier }) => tier === 'T1').map(({ file }) => file),
    ['logic', 'login', 'payment'],
  );
});

test('a budget is unknown where estimates come near it, and flows where none is recognised', () => {
  const statusOf = (more) => checkOf(planOf([candidate('a', more)]), 'budgets').status;
  assert.deepEqual([{ seconds: 60 }, { seconds: 61 }, { seconds: 179, timing: 'measured' }].map(statusOf), [
    'passed',
    'unknown',
    'passed',
  ]);
  assert.equal(
    checkOf(planOf([candidate('a'), candidate('b', { platform: 'android' })]), 'same-flows').status,
    'unknown',
  );
});

function randomInput(seed) {
  let state = seed * 7919;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (items) => items[below(items.length)];
  const files = Array.from({ length: 1 + below(30) }, (_, index) =>
    candidate(`f${index}`, {
      platform: pick(['ios', 'android']),
      scores: { ...candidate('').scores, criticality: 1 + below(5) },
      score: (100 + below(401)) / 100,
      seconds: below(pick([10, 60_000, 400_000, 2_500_000])) / 1000,
      risks: below(3) === 0 ? [{ kind: pick([...UNFIT, 'random']), line: 1 }] : [],
      speciality: below(10) === 0 ? 'screenshot' : null,
      worthless: below(10) === 0 ? 'all its tests are skipped' : null,
      currentPlan: pick([null, 'CI']),
    }),
  );
  const pinned = files.filter(() => seed % 2 === 0 && below(6) === 0);
  return {
    files,
    pins: new Map(pinned.map(({ file }) => [file, { tier: pick(['T0', 'T1', 'T2', 'T3']), by: 'pin' }])),
  };
}

const BREACHES = {
  steady: ({ tier, risks }) => tier === 'T0' && risks.some(({ kind }) => UNFIT.includes(kind)),
  'special-kinds': ({ tier, speciality }) => tier < 'T2' && speciality !== null,
  'protects-something': ({ tier, worthless }) => tier < 'T2' && worthless !== null,
  'nothing-dropped': ({ tier, currentPlan }) => tier === 'T3' && currentPlan !== null,
};

function assertReported(plan, id, culprits, isBroken, context) {
  const { status, concerns } = checkOf(plan, id);
  assert.equal(status === 'failed', isBroken, context);
  assert.deepEqual(
    culprits.filter(({ file }) => !concerns.some((concern) => concern.file === file)),
    [],
    context,
  );
}

test('on 300 random suites only a pin breaks a rule, and the check then fails and names it', () => {
  const broken = new Set();
  for (let seed = 1; seed <= 300; seed += 1) {
    const { files, pins } = randomInput(seed);
    const plan = planTiers(files, BUDGETS, pins);
    assert.deepEqual(planTiers(files.toReversed(), BUDGETS, pins), plan, `seed ${seed}`);
    assert.equal(plan.files.length, files.length);
    for (const [file, { tier }] of pins) assert.equal(tiersOf(plan)[file], tier, `seed ${seed}`);
    for (const [id, breaches] of Object.entries(BREACHES)) {
      const culprits = plan.files.filter(breaches);
      assert.deepEqual(
        culprits.filter(({ file }) => !pins.has(file)),
        [],
        `seed ${seed}, ${id}`,
      );
      assertReported(plan, id, culprits, culprits.length > 0, `seed ${seed}, ${id}`);
      if (culprits.length > 0) broken.add(id);
    }
  }
  assert.deepEqual([...broken].toSorted(), Object.keys(BREACHES).toSorted());
});

test('on 300 random suites a budget holds, unless pins or what runs today break it and are named', () => {
  const total = (files) => files.reduce((sum, { seconds }) => sum + Math.round(seconds * 1000), 0) / 1000;
  const outcomes = new Set();
  for (let seed = 1; seed <= 300; seed += 1) {
    const { files, pins } = randomInput(seed);
    const plan = planTiers(files, BUDGETS, pins);
    const culprits = plan.platforms.flatMap((platform) =>
      Object.entries(BUDGETS).flatMap(([tier, budget]) => {
        const running = plan.files.filter(
          (file) => file.platform === platform && file.tier <= tier && file.seconds > 0,
        );
        if (total(running) <= budget) return [];
        const fixed = running.filter(({ file, currentPlan }) => pins.has(file) || (tier === 'T2' && currentPlan));
        assert.ok(total(fixed) > budget, `seed ${seed}, ${tier}`);
        return fixed;
      }),
    );
    assertReported(plan, 'budgets', culprits, culprits.length > 0, `seed ${seed}`);
    outcomes.add(checkOf(plan, 'budgets').status);
  }
  assert.deepEqual([...outcomes].toSorted(), ['failed', 'passed', 'unknown']);
});
