import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { judgeCoverage } from '../../dist/findings/coverage/index.js';
import { changesSince } from '../../dist/host/changes.js';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';
import { repository } from '../host/support.js';
import { writeProject } from '../support/project.js';

const CODE = 'a();\nb();\nc();\nd();\n';
const TEST = "import { it, expect } from 'vitest';\nit('works', () => expect(a()).toBe(1));\n";

/** From each file's hits, line by line. */
function lcov(files) {
  const record = ([file, hits]) => [`SF:${file}`, ...hits.map((hit, at) => `DA:${at + 1},${hit}`), 'end_of_record\n'];
  return Object.entries(files).flatMap(record).join('\n');
}

/** A project that has each file of its report. */
function measured(files, others = {}) {
  const sources = Object.keys(files).map((file) => [file, file.includes('.test.') ? TEST : CODE]);
  return { 'package.json': '{}', ...Object.fromEntries(sources), 'lcov.info': lcov(files), ...others };
}

async function judge(root, options = {}, frameworks = []) {
  const workspace = await openWorkspace({ cwd: root, ...options });
  return judgeCoverage(workspace, [], () => changesSince(root, undefined), frameworks);
}

const brief = ({ findings }) => findings.map((it) => `${it.rule} ${it.severity} ${it.confidence} ${it.file}`);
const hits = (covered, total) => Array.from({ length: total }, (_, at) => Number(at < covered));

test("judges the project's own code, and says what it left out", async () => {
  const own = { 'src/a.js': [1, 1, 0], 'src/b.js': [0, 0], 'src/types.js': [] };
  const others = { 'src/a.test.js': [1], 'test/helper.js': [0], 'vendor/x.js': [0], 'node_modules/x/index.js': [0] };
  const result = await judge(writeProject(measured({ ...own, ...others })));
  const b = { file: 'src/b.js', covered: 0, total: 2 };
  assert.deepEqual(result.coverage, {
    reports: [{ file: 'lcov.info', format: 'lcov' }],
    totals: { lines: { covered: 2, total: 5 }, branches: null, functions: null, statements: null },
    overall: { covered: 2, total: 5 },
    files: [{ file: 'src/a.js', covered: 2, total: 3 }, b],
    leftOut: { tests: 2, thirdParty: 2 },
    unmapped: [],
    underHalf: { count: 1, largest: [b] },
    uncovered: { count: 1, largest: [b] },
    changed: null,
  });
  assert.deepEqual(brief(result), ['low-coverage high high lcov.info', 'uncovered-file high high src/b.js']);
  assert.deepEqual(result.notes, ['Coverage leaves out 2 test files and 2 third-party, generated or ignored files.']);
});

test('low-coverage goes by the thresholds', async () => {
  const said = async (covered, others) =>
    (await judge(writeProject(measured({ 'a.js': hits(covered, 2000) }, others)))).findings.map(
      (it) => `${it.severity}: ${it.message}`,
    );
  assert.deepEqual(await said(999), ['high: the tests run 49.9% of the lines (999 of 2000), which is under 50%']);
  assert.deepEqual(await said(1000), ['medium: the tests run 50% of the lines (1000 of 2000), which is under 80%']);
  assert.deepEqual(await said(1600), []);
  assert.deepEqual(await said(1600, { 'testworth.config.json': { thresholds: { strongCoveragePercent: 90 } } }), [
    'medium: the tests run 80% of the lines (1600 of 2000), which is under 90%',
  ]);
});

test('Go is judged by its statements', async () => {
  const profile = 'mode: set\nexample.com/m/a.go:1.1,2.2 1 1\nexample.com/m/b.go:1.1,2.2 3 0\n';
  const { findings } = await judge(
    writeProject({ 'go.mod': 'module example.com/m\n', 'a.go': '', 'b.go': '', 'cover.out': profile }),
  );
  assert.deepEqual(
    findings.map(({ file, message }) => `${file}: ${message}`),
    [
      'cover.out: the tests run 25% of the statements (1 of 4), which is under 50%',
      'b.go: no test runs this file (0 of 3 statements)',
    ],
  );
});

test('lists the ten largest files at 0%, and counts them all', async () => {
  const files = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`f${at}.js`, hits(0, at + 1)]));
  const { count, largest } = (await judge(writeProject(measured(files)))).coverage.uncovered;
  assert.deepEqual([count, largest.map(({ total }) => total)], [12, [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]]);
});

test('crosses coverage with what git says has changed', async () => {
  const before = measured({ 'a.js': [1, 1, 0], 'new.js': [0], 'old.js': [0] });
  const after = {
    'a.js': 'a();\nB();\nC();\n// d\n',
    'new.js': 'x();\n',
    'absent.js': CODE,
    'a.test.js': TEST,
    'vite.config.js': CODE,
    'README.md': 'x',
  };
  const result = await judge(repository(before, after));
  assert.deepEqual(result.coverage.changed, {
    base: 'HEAD~1',
    lines: { covered: 1, total: 3 },
    files: [
      { file: 'a.js', covered: 1, total: 2, uncoveredLines: [3] },
      { file: 'new.js', covered: 0, total: 1, uncoveredLines: [1] },
    ],
    missing: ['absent.js'],
  });
  assert.deepEqual(brief(result).slice(1), [
    'uncovered-file critical high new.js',
    'uncovered-file high high old.js',
    'changed-coverage medium high a.js',
  ]);
});

test('a report with only sums says nothing about changed lines', async () => {
  const root = repository({ 'a.js': CODE, 'lcov.info': 'SF:a.js\nLF:4\nLH:4\nend_of_record\n' }, { 'a.js': 'x();\n' });
  const { coverage, notes } = await judge(root);
  assert.deepEqual(coverage.changed, { base: 'HEAD~1', lines: null, files: [], missing: [] });
  assert.deepEqual(notes, ['Changed-line coverage leaves out a.js: the reports give only sums there.']);
});

test('a path that maps to no file is listed, and doubted', async () => {
  const result = await judge(
    writeProject({ 'a.js': CODE, 'lcov.info': lcov({ 'a.js': hits(9, 9), '/ci/gone.js': [0] }) }),
  );
  assert.deepEqual(result.coverage.unmapped, ['/ci/gone.js']);
  assert.deepEqual(brief(result), ['uncovered-file high low /ci/gone.js']);
});

test('a report of nothing but tests is no data, and no finding', async () => {
  const { coverage, findings } = await judge(writeProject(measured({ 'a.test.js': [0] })));
  assert.deepEqual([coverage.overall, findings], [null, []]);
});

test('a path narrows coverage to its sources, and one with only tests to the sources around it', async () => {
  const files = { 'api/src/a.js': [1, 1, 1, 1], 'api/src/b.js': [0], 'web/c.js': [0, 0] };
  const root = writeProject(measured(files, { 'api/test/a.test.js': TEST }));
  const narrowed = async (options) => {
    const result = await judge(root, options);
    return [result.coverage.overall, brief(result), result.notes];
  };
  const api = { covered: 4, total: 5 };
  assert.deepEqual(await narrowed({ paths: ['api'] }), [api, ['uncovered-file high high api/src/b.js'], []]);
  assert.deepEqual(await narrowed({ paths: ['api/test'] }), [
    api,
    [],
    ['The scope names only tests, so coverage is that of api.'],
  ]);
  assert.deepEqual(await narrowed({ files: ['**/*.test.js'] }), [
    { covered: 4, total: 7 },
    ['low-coverage medium high lcov.info'],
    ['The scope names only tests, so coverage is that of the whole root.'],
  ]);
});

test('warns of a report that is older than its sources', async () => {
  const root = writeProject(measured({ 'a.js': [1], 'b.js': [1] }));
  const writtenAt = (seconds) => Object.entries(seconds).forEach(([file, at]) => utimesSync(join(root, file), at, at));
  writtenAt({ 'lcov.info': 1000, 'a.js': 900, 'b.js': 1001 });
  assert.deepEqual((await judge(root)).warnings, []);
  writtenAt({ 'b.js': 1100 });
  assert.deepEqual((await judge(root)).warnings, [
    'lcov.info is older than 1 source file (b.js): run the tests with coverage again',
  ]);
});

test('with no report there is only the command that makes one', async () => {
  const root = writeProject({ 'go.mod': 'module m\n', 'app/build.gradle': '' });
  assert.deepEqual(await judge(root, {}, ['jest', 'testing', 'testify', 'junit5', 'playwright']), {
    coverage: null,
    findings: [],
    warnings: [],
    notes: [],
    hints: [
      'No coverage report was found. To make one for jest: npx jest --coverage --coverageReporters=lcov',
      'No coverage report was found. To make one for testing, testify: go test -coverprofile=coverage.out ./...',
      'No coverage report was found. To make one for junit5: ./gradlew test jacocoTestReport (needs the jacoco plugin, with its XML report on)',
    ],
  });
});
