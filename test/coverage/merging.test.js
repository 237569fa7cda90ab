import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cobertura, lcov, readReports, SAMPLES, SOURCE, textOf, totals } from './samples.js';

async function merged(reports, sources) {
  return (await readReports({ ...reports }, sources)).totals;
}

for (const [name, sources] of [
  ['with', SOURCE],
  ['without', {}],
]) {
  test(`formats of one run count once, ${name} the sources`, async () => {
    // Only the sources can reconcile a Windows path or a module's with the others.
    const formats = Object.keys(SAMPLES).filter(
      (format) => name === 'with' || !['opencover', 'jacoco'].includes(format),
    );
    const expected = totals({ lines: '2/3', branches: '1/2', functions: '1/2', statements: '2/4' });
    assert.deepEqual(await merged(formats.map(textOf), sources), expected);
  });
}

test('two runs add up by line, branch and function', async () => {
  const run = (a, b) =>
    lcov('src/cart.js', `FNDA:${a},f\nFNDA:${b},g\nDA:1,${a}\nDA:2,${b}\nDA:3,0\nBRDA:1,0,0,${a}\nBRDA:1,0,1,${b}`);
  const expected = totals({ lines: '2/3', branches: '2/2', functions: '2/2' });
  assert.deepEqual(await merged([run(1, 0), run(0, 1)]), expected);
  assert.deepEqual(await merged([run(1, 0) + run(0, 1)]), expected);
});

test('runs in two formats add up by line, and take the better count of branches', async () => {
  const other = cobertura('src/cart.js', '<line number="4" hits="1" condition-coverage="100% (2/2)"/>');
  assert.deepEqual(await merged([textOf('lcov'), other]), totals({ lines: '3/3', branches: '2/2', functions: '1/2' }));
});

test('sums are never added, in either order', async () => {
  const reports = [lcov('src/cart.js', 'LF:9\nLH:4'), lcov('src/cart.js', 'LF:9\nLH:6')];
  assert.deepEqual(await merged(reports), totals({ lines: '6/9' }));
  assert.deepEqual(await merged(reports.toReversed()), totals({ lines: '6/9' }));
});

function pythonRun(executed, missing) {
  const summary = { covered_lines: 1, num_statements: 3 };
  return { files: { 'a.py': { executed_lines: executed, missing_lines: missing, summary } } };
}

test('runs whose detail holds docstrings add up without them', async () => {
  assert.deepEqual(await merged([pythonRun([1, 2], [3, 4]), pythonRun([1, 3], [2, 4])]), totals({ lines: '2/3' }));
});

test('an unmapped path that ends two others joins neither', async () => {
  const reports = [lcov('a.c', 'DA:1,1'), lcov('/x/a.c', 'DA:1,0') + lcov('/y/a.c', 'DA:1,0')];
  assert.deepEqual(await merged(reports), totals({ lines: '1/3' }));
});

test('totals without files give way to files, with a warning', async () => {
  const result = await readReports({ a: textOf('lcov'), b: { total: { lines: { covered: 2, total: 3 } } } });
  assert.deepEqual(result.totals, totals(SAMPLES.lcov[1]));
  assert.deepEqual(result.warnings, [
    'The coverage report b was left out: it has totals and no files, so it cannot be merged.',
  ]);
});

test('any lines in any order merge as a set does', async () => {
  let seed = 7;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  for (const limit of [50, 5000, 2 ** 30]) {
    const runs = [0, 1, 2].map(() => Array.from({ length: 300 }, () => [1 + below(limit), Number(below(5) === 0)]));
    const distinct = (rows) => new Set(rows.map(([line]) => line)).size;
    const lines = `${distinct(runs.flat().filter(([, hits]) => hits))}/${distinct(runs.flat())}`;
    assert.deepEqual(
      await merged(runs.map((rows) => lcov('a.c', ...rows.map((row) => `DA:${row}`)))),
      totals({ lines }),
    );
  }
});
