import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { PROVER } from '../dist/toolchains/node/prove/index.js';
import { installedProject, useNode } from './support/node-runners.js';
import { withBenchOf } from './support/warm.js';

const SOURCE = `
function add(a, b) { return a + b; }
function idle(list) { list.push(1); }
function ring(bell) { bell(); }
function guard(promise) { promise.catch(() => {}); }
function isKnown(word) { return word.length > 0; }
function rate() { return 3 + 4; }
const shop = { add, idle, ring, guard, isKnown, RATE: rate() };
`;
const TESTS = `
let loads = 0;
require('node:fs').appendFileSync('loads.txt', '.');
describe('shop', () => {
  let isOn = false;
  it('adds', () => { shop.idle([]); assert.equal(shop.add(1, 2), 3); });
  it('passes once', () => { shop.idle([]); assert.equal(shop.add(++loads, 2), 3); });
  it('passes every other time', () => { shop.idle([]); assert.ok((isOn = !isOn)); });
  it('needs another', () => { shop.idle([]); assert.equal(loads, 1); });
  it('waits', () => new Promise((resolve) => shop.ring(resolve)));
  it('strays', () => { shop.guard(Promise.reject(new Error('late'))); });
  it('exits', () => { if (!shop.isKnown('a')) process.exit(1); });
  it('has a rate', () => { assert.equal(shop.RATE, 7); });
  MORE
});
`;
const withMocks = (mocker) => `
  const spy = ${mocker}.fn();
  it('counts calls', () => { expect.assertions(1); shop.idle([]); spy(); expect(spy).toHaveBeenCalledTimes(1); });
  it('has a snapshot', () => { shop.idle([]); expect(shop.add(1, 2)).toMatchSnapshot(); });
  it('sleeps', () => { shop.idle([]); return new Promise((resolve) => setTimeout(resolve, 1)); });
  it('leaves fake timers', () => { shop.idle([]); ${mocker}.useFakeTimers({ doNotFake: ['performance'] }); });`;
const RUNNERS = {
  vitest: ['vitest', withMocks('vi'), 'shop > has a snapshot 1'],
  jest: ['jest', withMocks('jest'), 'shop has a snapshot 1'],
  mocha: ['mocha', ''],
  'node:test': ['node --test', ''],
};
const SETS = { 'node-oldest': 20, 'node-middle': 22, 'node-newest': 24 };

function filesOf(runner) {
  const [command, more, snapshot] = RUNNERS[runner];
  const isModule = runner === 'vitest';
  const header = isModule
    ? `import { describe, expect, it, vi } from 'vitest'; import assert from 'node:assert'; import shop from '../src/shop.js';`
    : `const assert = require('node:assert'); const shop = require('../src/shop.js');`;
  const link =
    runner === 'jest' ? '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing' : '// Vitest Snapshot v1';
  return {
    'package.json': { scripts: { test: `echo . >> steps.txt && ${command}` } },
    'src/shop.js': `${SOURCE}${isModule ? 'export default' : 'module.exports ='} shop;\n`,
    'test/shop.test.js': `${runner === 'node:test' ? "const { describe, it } = require('node:test');" : ''}${header}${TESTS.replace('MORE', more)}`,
    ...(snapshot && { 'test/__snapshots__/shop.test.js.snap': `${link}\n\nexports[\`${snapshot}\`] = \`3\`;\n` }),
  };
}

async function check(runner, files, bench) {
  const subjects = await PROVER.subjectsIn('src/shop.js', files['src/shop.js']);
  const session = await PROVER.open(subjects, bench, runner);
  const { tests, problem } = await session.survey(undefined, 120);
  assert.equal(problem, undefined);
  const marks = (name) => readFileSync(join(bench.layout.root, name), 'utf8').replaceAll('\n', '').length;
  const steps = marks('steps.txt');
  const worker = await session.open(tests[0].group);
  const verdictOf = async (subject, names, reloads) => {
    const breaks = subjects.filter(({ name }) => name === subject).map(({ id }) => id);
    const asked = names.map((name) => tests.find((test) => test.name === name));
    const { failed, passed, ending } = await worker.try({ breaks, tests: asked, reloads }, 2);
    if (failed.length === 0) return ending ?? `${passed.length} passed`;
    return `${tests.find(({ key }) => key === failed[0].key).name}: ${failed[0].isAssertion ? 'assertion' : 'crash'}`;
  };

  assert.match(await verdictOf(undefined, ['needs another']), /^needs another:/);
  const repeatable = [
    'adds',
    ...(RUNNERS[runner][1] ? ['counts calls', 'has a snapshot', 'sleeps', 'leaves fake timers'] : []),
  ];
  assert.equal(await verdictOf('idle', repeatable), `${repeatable.length} passed`);
  const loads = marks('loads.txt');
  assert.equal(await verdictOf('add', ['adds', 'waits']), 'adds: assertion');
  assert.equal(await verdictOf('idle', repeatable), `${repeatable.length} passed`);
  if (runner !== 'node:test') assert.equal(marks('loads.txt'), loads);

  for (let round = 0; round < 3; round++)
    assert.equal(await verdictOf('idle', ['passes once', 'passes every other time']), '2 passed');
  assert.equal(await verdictOf('add', ['passes once']), 'passes once: assertion');
  assert.equal(await verdictOf(undefined, ['passes once']), '1 passed');
  assert.equal(await verdictOf('ring', ['waits']), 'waits: crash');
  assert.equal(await verdictOf('guard', ['strays']), 'strays: crash');
  assert.equal(await verdictOf('isKnown', ['exits']), 'exits: crash');
  assert.equal(await verdictOf('rate', ['has a rate'], true), 'has a rate: assertion');
  assert.equal(await verdictOf('idle', ['adds', 'has a rate']), '2 passed');
  await worker.close();

  const again = await session.open(tests[0].group);
  assert.deepEqual((await again.try({ breaks: [], tests: [tests[0]] }, 2)).passed, [tests[0].key]);
  await again.close();
  assert.equal(marks('steps.txt'), steps + 1);
  await session.close();
}

for (const [set, major] of Object.entries(SETS)) {
  describe(`warm workers with ${set}`, () => {
    for (const runner of Object.keys(RUNNERS)) {
      it(`${runner} kills by the break alone, and runs the script once`, async (t) => {
        useNode(t, major);
        const files = filesOf(runner);
        const root = installedProject(files, set);
        await withBenchOf(root, (bench) => check(runner, files, bench));
        assert.equal(existsSync(join(root, 'loads.txt')), false);
      });
    }
  });
}
