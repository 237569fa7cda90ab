// The expected totals are those that each tool adds up itself.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { coverage } from '../dist/index.js';
import { writeProject } from '../test/support/project.js';
import { GO, MAVEN, PYTEST, VITEST } from './support/projects.js';
import { linkNodeModules, runTool } from './support/tools.js';

const ENCODINGS = {
  'UTF-8': (text) => text,
  'CRLF and a BOM': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
};

function assertGives(result, totals, sources, message) {
  const actual = {
    totals: Object.fromEntries(Object.keys(totals).map((key) => [key, result.totals[key]])),
    files: result.files.filter(({ file }) => !file.endsWith('__init__.py')).map(({ file, mapped }) => mapped && file),
    warnings: result.warnings,
  };
  assert.deepEqual({ message, ...actual }, { message, totals, files: sources, warnings: [] });
}

/** The reports are found and merged where they were made. Each is also read alone in another checkout, in each encoding. */
async function assertReads({ project, root, reports, totals, sources }) {
  assertGives(await coverage({ cwd: root }), totals, sources, 'discovered');
  const elsewhere = writeProject(project);
  for (const [report, measures] of Object.entries(reports)) {
    const text = readFileSync(join(root, report), 'utf8');
    const own = Object.fromEntries(measures.map((key) => [key, totals[key]]));
    for (const [encoding, encode] of Object.entries(ENCODINGS)) {
      writeFileSync(join(elsewhere, 'report'), encode(text));
      assertGives(await coverage({ cwd: elsewhere, reports: ['report'] }), own, sources, `${report} in ${encoding}`);
    }
  }
}

test('Vitest with the v8 provider', async () => {
  const root = writeProject(VITEST);
  linkNodeModules(root);
  const reporters = ['text-summary', 'lcov', 'json', 'json-summary', 'clover', 'cobertura'];
  const printed = runTool(root, 'vitest', 'run', '--coverage', ...reporters.map((it) => `--coverage.reporter=${it}`));
  const rows = [...printed.matchAll(/^(\w+) *: [\d.]+% \( (\d+)\/(\d+) \)/gm)];
  const totals = Object.fromEntries(
    rows.map(([, key, covered, total]) => [key.toLowerCase(), { covered: Number(covered), total: Number(total) }]),
  );
  const all = ['statements', 'branches', 'functions', 'lines'];
  assert.deepEqual(Object.keys(totals), all);
  const reports = {
    'coverage/lcov.info': ['lines', 'branches', 'functions'],
    'coverage/coverage-final.json': all,
    'coverage/coverage-summary.json': all,
    'coverage/clover.xml': ['lines', 'branches'],
    'coverage/cobertura-coverage.xml': ['lines', 'branches'],
  };
  await assertReads({ project: VITEST, root, reports, totals, sources: ['src/price.js', 'src/refund.js'] });
});

test('pytest-cov', async () => {
  const root = writeProject(PYTEST);
  const formats = ['xml', 'json', 'lcov'].map((format) => `--cov-report=${format}`);
  runTool(root, 'pytest', '--cov=shop', '--cov-branch', ...formats);
  const own = JSON.parse(readFileSync(join(root, 'coverage.json'), 'utf8')).totals;
  const totals = {
    lines: { covered: own.covered_lines, total: own.num_statements },
    branches: { covered: own.covered_branches, total: own.num_branches },
  };
  const reports = Object.fromEntries(['xml', 'json', 'lcov'].map((it) => [`coverage.${it}`, ['lines', 'branches']]));
  await assertReads({ project: PYTEST, root, reports, totals, sources: ['src/shop/price.py', 'src/shop/refund.py'] });
});

test('go test -coverprofile, with blocks that -coverpkg repeats', async () => {
  const root = writeProject(GO);
  runTool(root, 'go', 'test', '-coverpkg=./...', '-coverprofile=coverage.out', './...');
  // Go prints only a percentage.
  assert.match(runTool(root, 'go', 'tool', 'cover', '-func=coverage.out'), /^total:.*\s50\.0%$/m);
  const totals = { statements: { covered: 2, total: 4 } };
  const reports = { 'coverage.out': ['statements'] };
  await assertReads({ project: GO, root, reports, totals, sources: ['price/price.go', 'price/refund.go'] });
});

test('JaCoCo through Maven', async () => {
  const root = writeProject(MAVEN);
  runTool(root, 'mvn', '--batch-mode', '--quiet', 'jacoco:prepare-agent', 'test', 'jacoco:report');
  const table = readFileSync(join(root, 'target/site/jacoco/jacoco.csv'), 'utf8');
  const [head, ...rows] = table
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split(','));
  const sum = (column) => rows.reduce((total, row) => total + Number(row[head.indexOf(column)]), 0);
  const count = (kind) => ({ covered: sum(`${kind}_COVERED`), total: sum(`${kind}_COVERED`) + sum(`${kind}_MISSED`) });
  const totals = { lines: count('LINE'), branches: count('BRANCH'), functions: count('METHOD') };
  const reports = { 'target/site/jacoco/jacoco.xml': Object.keys(totals) };
  const sources = ['Price', 'Refund'].map((name) => `src/main/java/com/example/${name}.java`);
  await assertReads({ project: MAVEN, root, reports, totals, sources });
});
