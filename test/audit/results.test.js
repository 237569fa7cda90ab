import assert from 'node:assert/strict';
import { test } from 'node:test';
import { junit } from '../flaky/junit.js';
import { auditProject, runCli, writeProject } from '../support/project.js';

const NUMBERS = [0, 1, 2, 3, 4];
const source = (letter) => NUMBERS.map((n) => `def test_${letter}${n}():\n    assert ${letter}(${n}) == 1\n`).join('');
const SOURCES = { 'tests/test_a.py': source('a'), 'tests/test_b.py': source('b') };
const ALL = ['a', 'b'].flatMap((letter) => NUMBERS.map((n) => [`tests.test_${letter}`, `test_${letter}${n}`]));
const without = (lost) => ALL.filter(([, name]) => name !== lost);
const marked = (which, ...rest) => ALL.map((row) => (row[1] === which ? [...row, ...rest] : row));

async function neverRun(results, files = {}, options = {}) {
  const project = { ...SOURCES, ...files, 'run.xml': Array.isArray(results) ? junit(results) : results };
  const { findings } = await auditProject(project, { results: ['run.xml'], ...options });
  return findings.filter(({ rule }) => rule === 'never-run').map((found) => `${found.test} ${found.confidence}`);
}

test('a test that a full run lacks or skipped is never-run', async () => {
  assert.deepEqual(await neverRun(ALL), []);
  assert.deepEqual(await neverRun(without('test_a2')), ['test_a2 medium']);
  assert.deepEqual(await neverRun(marked('test_a2', 'skipped')), ['test_a2 medium']);
  assert.deepEqual(await neverRun(without('test_a2'), {}, { paths: ['tests/test_a.py'] }), ['test_a2 medium']);
});

test('a partial run says nothing of the rest', async () => {
  assert.deepEqual(await neverRun(ALL.slice(0, 5)), []);
  assert.deepEqual(await neverRun(ALL.filter((_, index) => index % 2 === 0)), []);
  assert.deepEqual(await neverRun(ALL.map((row, index) => [...row, index % 5 ? 'skipped' : 'passed'])), []);
  assert.deepEqual(await neverRun(ALL, { 'tests/test_c.py': 'def test_c():\n    assert c() == 1\n' }), []);
  assert.deepEqual(
    await neverRun(ALL, { 'a.test.js': `import { it, expect } from 'vitest';\nit('a', () => expect(a()).toBe(1));` }),
    [],
  );
});

test('a stray result, a failure, a run that ends early or a tag lowers the confidence', async () => {
  assert.deepEqual(await neverRun([...without('test_a2'), ['other', 'renamed']]), ['test_a2 low']);
  assert.deepEqual(await neverRun(marked('test_b3', 'failed').slice(0, -1)), ['test_b4 low']);
  assert.deepEqual(await neverRun(ALL.slice(0, -1)), ['test_b4 low']);
  assert.deepEqual(await neverRun(marked('test_a0', 'failed').filter(([, name]) => name !== 'test_a2')), [
    'test_a2 low',
  ]);
  const tagged = `import pytest\n@pytest.mark.slow\n${source('a')}`;
  assert.deepEqual(await neverRun(without('test_a0'), { 'tests/test_a.py': tagged }), ['test_a0 low']);
});

test('a test that its source skips is not reported', async () => {
  const skipped = `import pytest\n@pytest.mark.skipif(WINDOWS, reason='posix')\n${source('a')}`;
  assert.deepEqual(await neverRun(marked('test_a0', 'skipped'), { 'tests/test_a.py': skipped }), []);
});

const TWO_RUNS = {
  ...SOURCES,
  '1.xml': junit(marked('test_a1', 'failed', 2.5)),
  '2.xml': junit([...ALL, ['other', 'stray']]),
};

test('the report sums the runs, and names the slowest and the flaky tests', async () => {
  const place = { name: 'test_a1', file: 'tests/test_a.py', line: 3 };
  assert.deepEqual((await auditProject(TWO_RUNS, { results: ['1.xml', '2.xml'] })).results, {
    runs: 2,
    totals: { total: 21, passed: 20, failed: 1, skipped: 0 },
    joined: 20,
    slowest: [{ ...place, duration: 2.5 }],
    flaky: [{ ...place, runs: 2, failures: 1, causes: [] }],
  });
});

for (const format of ['terminal', 'markdown', 'html']) {
  test(`${format} shows the results`, () => {
    const { stdout } = runCli(writeProject(TWO_RUNS), ['--results', '1.xml', '--results', '2.xml', '--format', format]);
    assert.match(stdout, /21 results from 2 runs[^]*Slowest tests[^]*2\.500[^]*Flaky tests[^]*1 of 2/);
  });
}
