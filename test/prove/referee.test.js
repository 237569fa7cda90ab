import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Referee } from '../../dist/toolchains/node/prove/warm/referee.js';

test('a test that cannot pass alone costs one new process, however often it is asked about', async () => {
  const dependent = { key: 'saves', seconds: 0.001, hits: new Map() };
  let processes = 0;
  const fails = async ({ freshness, breaks }) => {
    if (freshness === 2) processes += 1;
    return { freshness, passed: [], hit: breaks, failure: { key: 'saves', isAssertion: true } };
  };
  const referee = new Referee(fails, () => 'save.test.js', true);

  await referee.try({ breaks: ['a'], tests: [dependent] }, 5);
  await referee.try({ breaks: ['b'], tests: [dependent] }, 5);
  const control = await referee.try({ breaks: [], tests: [dependent] }, 5);
  assert.deepEqual(
    control.failed.map(({ key }) => key),
    ['saves'],
  );
  assert.equal(processes, 1);
});
