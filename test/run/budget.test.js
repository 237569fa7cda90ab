import assert from 'node:assert/strict';
import { test } from 'node:test';
import { byBudget } from '../../dist/commands/run/budget.js';
import { run } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';

delete process.env.NODE_TEST_CONTEXT;

/** `tests` gives each name its seconds and the regions of src.js that it reaches. With no seconds it is not recorded. */
function choose(budget, tests, changed) {
  const declared = Object.keys(tests).map((name) => ({ id: name, name, file: 'a.test.js', line: 1, status: 'active' }));
  const recorded = Object.entries(tests).filter(([, [duration]]) => duration !== undefined);
  const record = {
    regionsOf: () => Array(20).fill({}),
    tests: recorded.map(([id, [duration, regions, own = []]]) => ({
      id,
      suiteName: 'unit',
      outcome: 'passed',
      duration,
      hits: () =>
        regions &&
        new Map([
          ['src.js', regions],
          ['a.test.js', own],
        ]),
    })),
  };
  const layout = { has: () => true, roleOf: (file) => (file === 'src.js' ? 'source' : 'test') };
  const context = { layout, options: { budget, changed: changed !== undefined } };
  const selecting = { context, record, selection: { notes: [] }, warnings: [] };
  const choices = [
    { task: { name: 'unit' }, declared, tests: changed ? declared.filter(({ id }) => changed.includes(id)) : 'all' },
    { task: { name: 'maven' }, declared: [], tests: 'all' },
  ];
  const [{ tests: chosen }, maven] = byBudget(choices, selecting);
  assert.deepEqual(maven.tests, []);
  assert.match(selecting.warnings.shift(), /^maven is not in the record/);
  return { names: chosen === 'all' ? chosen : chosen.map(({ id }) => id), ...selecting.selection, ...selecting };
}

test('it takes what is new for the time, and counts neither test code nor loading', () => {
  const tests = {
    wide: [1, [1, 2, 3]],
    twin: [1, [1, 2]],
    rare: [1, [4]],
    slow: [6, [5, 6, 7, 8]],
    idle: [1, [0], [1, 2, 3]],
  };
  const { names, budget } = choose(2, tests);
  assert.deepEqual(names, ['wide', 'rare']);
  assert.deepEqual(budget, { seconds: 2, timeShare: 0.2, reachShare: 0.5, unknown: [] });
  assert.equal(choose(10, tests).names, 'all');
});

test('once all is reached, it takes what is reached least often', () => {
  const tests = { a: [1, [1, 2, 3]], b: [1, [1, 2, 4]], common: [1, [1, 2]], seldom: [1, [3, 4]] };
  assert.deepEqual(choose(3, tests).names, ['a', 'b', 'seldom']);
});

test('the tests of a change come first, and one that does not fit is named', () => {
  const { names, warnings } = choose(2, { wide: [1, [1, 2, 3]], next: [1, [4, 5]], hit: [1, [1]], big: [5, [1]] }, [
    'hit',
    'big',
  ]);
  assert.deepEqual(names, ['wide', 'hit']);
  assert.match(warnings[0], /leaves out 1 test that the change may fail: "big"/);
});

test('a test of unknown reach or time is named, whether it runs or not', () => {
  const { names, notes, warnings, budget } = choose(4, { known: [1, [1]], blind: [4], fresh: [] });
  assert.deepEqual(names, ['known', 'fresh']);
  assert.match(notes[0], /includes 1 test of unknown reach or time: "fresh"/);
  assert.match(warnings[0], /leaves out 1 test of unknown reach or time: "blind"/);
  assert.deepEqual(
    budget.unknown.map(({ lacks }) => lacks),
    ['reach', 'time'],
  );
});

test('a file with a computed title runs whole, and brings no other file with it', async () => {
  const start = `const { test } = require('node:test'); const code = require('../src/code.js');
    const wait = () => new Promise((resolve) => setTimeout(resolve, 2500));`;
  const root = writeProject({
    'package.json': { scripts: { test: 'node --test' } },
    'src/code.js': 'exports.a = () => 1;\nexports.b = () => 2;\n',
    'test/made.test.js': `${start} for (const name of ['x', 'y']) test(name + '!', () => { code.a(); });`,
    'test/named.test.js': `${start} test('quick', () => { code.b(); });\ntest('slow', wait);`,
  });
  await run({ root, cwd: root, record: true });
  const { suites, selection } = await run({ root, cwd: root, budget: 2 });
  const ran = suites[0].tests.filter(({ status }) => status === 'passed').map(({ name }) => name);
  assert.deepEqual([ran.toSorted(), selection.budget.reachShare], [['quick', 'x!', 'y!'], 1]);
});

test('a computed title brings its group and no more, though the file holds its source as a text', async () => {
  const root = writeProject({
    'package.json': { scripts: { test: 'node --test' } },
    'src/code.js': 'exports.a = () => 1;\nexports.b = () => 2;\n',
    'test/made.test.js': `const { describe, it } = require('node:test'); const code = require('../src/code.js');
      describe('table', () => {
        for (const name of ['x', 'name'])
          it(name, () => { code.a(); });
      });
      describe('others', () => {
        it('quick', () => { code.b(); });
        it('slow', () => new Promise((resolve) => setTimeout(resolve, 2500)));
      });`,
  });
  await run({ root, cwd: root, record: true });
  const { suites } = await run({ root, cwd: root, budget: 2 });
  const ran = suites[0].tests.filter(({ status }) => status === 'passed').map(({ name }) => name);
  assert.deepEqual(ran.toSorted(), ['name', 'quick', 'x']);
});

test('a budget that nothing fits, a bad one, and one without a record are errors', () => {
  assert.throws(() => choose(0.5, { one: [1, [1]] }), /No test fits .* quickest takes 1.000 s/);
  const root = writeProject({ 'package.json': {}, 'a.test.js': "require('node:test').test('a', () => {});" });
  const { status, stderr } = runCli(root, ['run', '--budget', '5']);
  assert.equal(status, 2);
  assert.match(stderr, /needs a record.*`testworth run --record`/);
  assert.match(runCli(root, ['run', '--budget', 'soon']).stderr, /budget must be a number of seconds/);
});
