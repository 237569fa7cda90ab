import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { results, run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

function namesOf(tests) {
  return tests.map(({ file, suite, name, status }) => `${file} ${[...suite, name].join(' > ')} ${status}`).toSorted();
}

/** Runs the project whole and in shards, and checks that `results` merges the shards to the whole. Gives their reports. */
export async function assertExactlyOnce(root, { count = 3, total, record = false }) {
  const folder = writeProject({ 'note.txt': '' });
  const merged = async (name, reports) => {
    const files = reports.map((report, index) => join(folder, `${name}-${index}.json`));
    for (const [index, file] of files.entries()) writeFileSync(file, JSON.stringify(reports[index]));
    const { tests, faults } = await results({ files, root, cwd: root });
    assert.deepEqual(faults, []);
    return namesOf(tests);
  };
  const whole = await merged('whole', [await run({ root, cwd: root, record })]);
  assert.equal(whole.length, total, whole.join('\n'));
  const shards = [];
  for (let index = 1; index <= count; index++) shards.push(await run({ root, cwd: root, shard: `${index}/${count}` }));
  assert.deepEqual(await merged('shard', shards), whole);
  assert.deepEqual(new Set(shards.map(({ selection }) => selection.hasRecord)), new Set([record]));
  assert.ok(shards.filter(({ totals }) => totals.passed > 0).length > 1, 'one shard ran everything');
  return shards;
}

/** A long file, short ones, and tests that cannot be read or told apart: 24 results. `header` gives `it`. */
export function awkwardFiles(header, { hasGroups = true } = {}) {
  const slow = '() => new Promise((resolve) => setTimeout(resolve, 90))';
  const long = ['adds', 'also adds', 'adds', 'a (b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j'];
  const tests = long.map((name) => `it('${name}', ${slow});`);
  const grouped = hasGroups
    ? [`describe('adds', () => { ${tests.slice(0, 6).join('\n')} });`, ...tests.slice(6)]
    : tests;
  return {
    'test/long.test.js': `${header}
      ${grouped.join('\n')}
      it.skip('later', () => {});
      for (const name of ['c', 'made']) it(name, () => {});
      require('../lib/more.js')(it);`,
    'test/short.test.js': `${header} it('adds', () => {}); it('fails', () => { throw new Error('no'); });`,
    'test/other.test.js': `${header} it('c', () => {}); it.skip('d', () => {});`,
    'test/third.test.js': `${header} it('third', () => {}); it('fourth', () => {});`,
    'test/unread.test.js': `${header} require('../lib/more.js')(it); [it][0]('j', () => {});`,
    'lib/more.js': "module.exports = (declare) => declare('e', () => {});",
  };
}
