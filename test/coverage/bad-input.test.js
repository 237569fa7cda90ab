import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { coverage } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { cobertura, lcov, readReports, SAMPLES, SOURCE, textOf, totals } from './samples.js';

function refusal(cause, file = 'report') {
  return {
    name: 'InputError',
    message: `Cannot read the coverage report ${file}: ${cause}. Write it again, or name another.`,
  };
}

const UNKNOWN = 'it is in no known coverage format';
const NO_CODE = 'it is empty: it measures no code';

const BAD = {
  'no bytes': ['', 'it is empty'],
  'white space': ['\uFEFF \r\n', 'it is empty'],
  'an empty object': ['{}', 'it is empty'],
  'a Go profile without blocks': ['mode: set\n', NO_CODE],
  'lcov without records': ['TN:\n', NO_CODE],
  'nothing of nothing': [{ total: { lines: { covered: 0, total: 0, pct: 'Unknown' } } }, NO_CODE],
  'rates without counts': ['<coverage line-rate="1"/>', NO_CODE],
  prose: ['All tests passed.\n', UNKNOWN],
  'test results': ['<testsuite><testcase/></testsuite>', UNKNOWN],
  'other JSON': [{ name: 'shop' }, UNKNOWN],
  'binary data': [Buffer.from([0x1f, 0x8b, 8, 0, 0xff]), UNKNOWN],
  'a record that another interrupts': [
    `SF:a.c\nDA:1,1\n${lcov('b.c', 'DA:1,1')}`,
    'it is truncated: the record of a.c has no end_of_record (line 4)',
  ],
  'a word for a count': [lcov('a.c', 'DA:1,many'), 'it is malformed: it has "many" where a hit count is due (line 3)'],
  'more covered than there is': [
    { total: { lines: { covered: 5, total: 3 } } },
    'it is malformed: it counts 5 covered of 3',
  ],
  'a missing end tag': [cobertura('a.c', '<line number="1" hits="1">'), 'its XML is malformed: <line> is not closed'],
  'a file of the wrong shape': [{ a: { statementMap: {}, s: 3 } }, 'it is malformed: it has 3 where an object is due'],
};

for (const [name, [report, cause]] of Object.entries(BAD)) {
  test(`a named report with ${name} is refused`, async () => {
    await assert.rejects(readReports({ report }), refusal(cause));
  });
}

for (const format of Object.keys(SAMPLES)) {
  test(`${format} that is cut short is refused`, async () => {
    const text = textOf(format).trim();
    for (const length of [Math.floor(text.length / 2), text.length - 2]) {
      const expected = { name: 'InputError', message: /^Cannot read the coverage report report: .*truncated/ };
      await assert.rejects(readReports({ report: text.slice(0, length) }), expected);
    }
  });
}

test('a missing report is refused, named or configured', async () => {
  const cwd = writeProject({ 'testworth.config.json': { coverage: ['report'] } });
  await assert.rejects(coverage({ cwd }), refusal('no such file or folder'));
  await assert.rejects(coverage({ cwd, reports: ['other'] }), refusal('no such file or folder', 'other'));
});

test('JSON of over 400 MB is refused by its size', async () => {
  const cwd = writeProject({ report: '{"a"' });
  truncateSync(join(cwd, 'report'), 401 * 1024 * 1024);
  await assert.rejects(
    coverage({ cwd, reports: ['report'] }),
    refusal('it is JSON of over 400 MB, which cannot be streamed'),
  );
});

test('a discovered report that is cut gives a warning, and not even its whole records count', async () => {
  const cut = `${lcov('src/cart.js', 'DA:4,1')}SF:b.js\nDA:1`;
  const result = await coverage({
    cwd: writeProject({ ...SOURCE, 'coverage.xml': textOf('cobertura'), 'lcov.info': cut }),
  });
  assert.deepEqual(result, {
    schemaVersion: 1,
    reports: [{ file: 'coverage.xml', format: 'cobertura' }],
    totals: totals(SAMPLES.cobertura[1]),
    files: [{ file: 'src/cart.js', mapped: true, ...totals(SAMPLES.cobertura[1]) }],
    warnings: ['The coverage report lcov.info was left out: it is truncated: the record of b.js has no end_of_record.'],
  });
});

test('with no readable report, the error says why and how to make one', async () => {
  await assert.rejects(
    coverage({ cwd: writeProject(SOURCE) }),
    /No coverage report was found\. Run the tests with coverage on/,
  );
  await assert.rejects(
    coverage({ cwd: writeProject({ 'lcov.info': '' }) }),
    /could be read\. .*lcov\.info was left out: it is empty\./,
  );
});
