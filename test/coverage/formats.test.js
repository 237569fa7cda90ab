import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadSettings } from '../../dist/config/index.js';
import { loadCoverage } from '../../dist/evidence/coverage/index.js';
import { readLayout } from '../../dist/project/layout.js';
import { writeProject } from '../support/project.js';
import { cobertura, ISTANBUL_FILE, lcov, readReports, SAMPLES, SOURCE, textOf, totals } from './samples.js';

const ENCODINGS = {
  'UTF-8': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a BOM': (text) => `\uFEFF${text}`,
  'UTF-16LE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

for (const [format, [, counts]] of Object.entries(SAMPLES)) {
  test(`${format} is recognised by content, in every encoding`, async () => {
    const expected = {
      schemaVersion: 1,
      reports: [{ file: 'report', format }],
      totals: totals(counts),
      files: [{ file: 'src/cart.js', mapped: true, ...totals(counts) }],
      warnings: [],
    };
    for (const [name, encode] of Object.entries(ENCODINGS)) {
      assert.deepEqual(await readReports({ report: encode(textOf(format)) }), expected, name);
    }
  });

  test(`${format} tells which lines ran, unless it has only sums`, async () => {
    const root = writeProject({ ...SOURCE, report: textOf(format) });
    const settings = await loadSettings(root, {});
    const { files } = await loadCoverage(readLayout(root, settings, []), settings, [join(root, 'report')]);
    const expected = ['istanbul-summary', 'xccov'].includes(format) ? undefined : { 1: true, 2: true, 4: false };
    assert.deepEqual(files[0].linesRun && Object.fromEntries(files[0].linesRun), expected);
  });
}

const VARIANTS = {
  'lcov with sums alone': [lcov('a.c', 'LF:9\nLH:4\nBRF:2\nBRH:0\nFNF:0\nFNH:0'), { lines: '4/9', branches: '0/2' }],
  'lcov with aliases of a function': [
    lcov('a.c', 'FNL:0,1,3\nFNA:0,0,f<int>\nFNA:0,2,f<char>\nFNL:1,5,6\nFNA:1,0,g\nDA:1,2'),
    { lines: '1/1', functions: '1/2' },
  ],
  'lcov with two functions of one name': [
    lcov('a.js', 'FN:1,get\nFN:5,get\nFNDA:1,get\nFNDA:0,get\nDA:1,1'),
    { lines: '1/1', functions: '1/2' },
  ],
  'lcov files joined without a line break': [lcov('a.c', 'DA:1,1').trim() + lcov('b.c', 'DA:1,0'), { lines: '1/2' }],
  "Jest's results with a coverage map": [
    { numTotalTests: 1, testResults: [], coverageMap: { a: { data: ISTANBUL_FILE } } },
    SAMPLES['istanbul-final'][1],
  ],
  "SimpleCov's formatter": [
    {
      meta: { simplecov_version: '0.22.0' },
      coverage: {
        'a.rb': {
          lines: [1, 'ignored', null, 0],
          branches: [
            { start_line: 1, coverage: 1 },
            { start_line: 2, coverage: 'ignored' },
          ],
        },
      },
    },
    { lines: '1/2', branches: '1/1' },
  ],
  "OpenClover's conditions": [
    `<coverage><project><file name="A.java"><line num="1" type="stmt" count="9"/>
     <line num="1" type="cond" truecount="9" falsecount="0"/></file></project></coverage>`,
    { lines: '1/1', branches: '1/2' },
  ],
  "xccov's targets alone": [[{ name: 'App', coveredLines: 4, executableLines: 9 }], { lines: '4/9' }],
  'Cobertura with totals alone': [
    '<coverage lines-covered="4" lines-valid="9"><packages/></coverage>',
    { lines: '4/9' },
  ],
  'XML with a namespace': [textOf('cobertura').replaceAll(/<(\/?)(?=[a-z])/g, '<$1c:'), SAMPLES.cobertura[1]],
};

for (const [name, [report, counts]] of Object.entries(VARIANTS)) {
  test(`reads ${name}`, async () => {
    assert.deepEqual((await readReports({ report })).totals, totals(counts));
  });
}

async function pathsIn(report, sources = {}) {
  return (await readReports({ report }, sources)).files.map(({ file, mapped }) => [file, mapped]);
}

test('Windows paths map, and those that do not get forward slashes', async () => {
  const report = lcov('D:\\a\\shop\\src\\cart.js', 'DA:1,1') + lcov('lib\\gone.js', 'DA:1,1');
  assert.deepEqual(await pathsIn(report, SOURCE), [
    ['lib/gone.js', false],
    ['src/cart.js', true],
  ]);
});

test('a stray byte costs a report one character', async () => {
  assert.deepEqual(await pathsIn(Buffer.from(lcov('café.js', 'DA:1,1'), 'latin1')), [['caf\uFFFD.js', false]]);
});

test('a character survives the end of a chunk', async () => {
  const path = `${'語😀'.repeat(30_000)}.js`;
  for (const encode of Object.values(ENCODINGS))
    assert.deepEqual(await pathsIn(encode(lcov(path, 'DA:1,1'))), [[path, false]]);
});

test("XML's own entities are decoded, and those of a DOCTYPE are not", async () => {
  const doctype = '<!DOCTYPE coverage [<!ENTITY inner "resolved"><!ENTITY outer SYSTEM "secret.txt">]>';
  const report = cobertura('a&amp;&#98;&inner;&outer;.js', '<line number="1" hits="1"/>').replace(
    /<!DOCTYPE.*/,
    doctype,
  );
  assert.deepEqual(await pathsIn(report, { 'secret.txt': 'resolved' }), [['a&b&inner;&outer;.js', false]]);
});
