import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  audit,
  coverage,
  diff,
  flaky,
  init,
  list,
  mocks,
  prune,
  results,
  rules,
  run,
  smoke,
} from '../../dist/index.js';
import * as formats from '../../dist/report/formats.js';
import { isEarlierReport } from '../../dist/report/recognise.js';
import { branched, LOOSENED } from '../diff/repository.js';
import { proofOf, stoppedProof } from '../report/proof-sample.js';
import { runCli, writeProject } from '../support/project.js';

const SKIPPED = "it.skip('old', () => { cy.visit('/'); cy.contains('Old'); });\n";
const JUNIT = '<testsuite name="a"><testcase name="x"/></testsuite>\n';
const FILES = {
  'package.json': { devDependencies: { cypress: '*' } },
  'a.test.js': "it.only('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n",
  'README.md': '# Shop\n',
  'a.xml': JUNIT,
  'lcov.info': 'SF:a.js\nDA:1,1\nend_of_record\n',
  'cypress/a/admin/one.cy.js': SKIPPED,
  'cypress/b/admin/two.cy.js': SKIPPED,
};
const CSV = 'tmp/selenium-audit/admin.csv';

function project() {
  const root = writeProject(FILES);
  return { root, here: { root, cwd: root }, read: (path) => readFileSync(join(root, path), 'utf8') };
}

for (const [file, args] of [
  ['a.test.js', ['--output', 'a.test.js', '--update-baseline']],
  ['README.md', ['--format', 'markdown', '--output', 'README.md']],
  ['package.json', ['list', '--format', 'json', '--output', 'package.json']],
  ['a.xml', ['results', 'a.xml', '--output', 'a.xml']],
  ['lcov.info', ['coverage', '--output', 'lcov.info']],
  ['package.json', ['--backlog-file', 'package.json', '--select', 'all']],
]) {
  test(`${args.join(' ')} is refused before anything is written`, () => {
    const { root, read } = project();
    const [before, names] = [read(file), readdirSync(root)];
    const { status, stdout, stderr } = runCli(root, args);
    assert.deepEqual([status, stdout, read(file), readdirSync(root)], [2, '', before, names]);
    assert.match(stderr, new RegExp(`^error: ${file} .*\n.*--force`));
  });
}

test('a report replaces an earlier one, and any other file by force', () => {
  const { root, read } = project();
  const statuses = [
    ['--format', 'html'],
    ['--format', 'json'],
  ].map((args) => runCli(root, [...args, '--output', 'out']).status);
  assert.deepEqual([statuses, JSON.parse(read('out')).summary.tests], [[1, 1], 3]);
  assert.equal(runCli(root, ['rules', '--output', 'README.md', '--force']).status, 0);
  assert.match(read('README.md'), /focused-test/);
});

test('every format of every command is known again as a report', async () => {
  const [{ here }, empty] = [project(), { cwd: writeProject({}) }];
  const [files, path] = [['a.xml'], 'cypress/a'];
  const shop = branched();
  shop.write(LOOSENED);
  const reports = {
    DIFF: await Promise.all(
      [{}, { accept: ['all'] }, { staged: true }].map((more) => diff({ cwd: shop.root, ...more })),
    ),
    PROVE: [proofOf(), proofOf({ depth: 'lines', findings: [] }), stoppedProof()],
    AUDIT: [await audit(here), await audit(empty)],
    MOCKS: [await mocks(here), await mocks(empty)],
    LIST: [await list(here), await list(empty)],
    COVERAGE: [await coverage(here)],
    PRUNE: [
      await prune({ ...here, path, sample: 1 }),
      await prune({ ...here, path }),
      await prune({ ...here, verify: 'tmp/selenium-audit/a.csv' }),
    ],
    SMOKE: [await smoke(here), await smoke(empty)],
    RUN: [await run({ ...here, dryRun: true }), await run(empty)],
    RESULTS: [await results({ ...here, files })],
    FLAKY: [await flaky({ ...here, files })],
    INIT: [await init(here), await init(here)],
    RULES: [rules(), rules('no-assertion'), rules('low-coverage')],
  };
  const unknown = [];
  for (const [name, views] of Object.entries(formats)) {
    for (const [format, load] of Object.entries(views)) {
      const render = await load();
      const texts = reports[name.replace('_FORMATS', '')].flatMap((report) =>
        [false, true].map((verbose) => render(report, { color: false, width: 120, verbose, time: new Date(0) })),
      );
      unknown.push(
        ...texts
          .filter((text) => !isEarlierReport(text, name.replace('_FORMATS', '').toLowerCase(), format))
          .map((text) => `${name} ${format}: ${text.slice(0, 200)}`),
      );
    }
  }
  assert.deepEqual(unknown, []);
});

test("another tool's results are replaced only by results of the same format", () => {
  assert.deepEqual(
    ['junit', 'ctrf', 'terminal'].map((format) => isEarlierReport(JUNIT, 'run', format)),
    [true, false, false],
  );
  assert.equal(isEarlierReport('{\n  "schemaVersion": 1,\n  "id": "a-mod"\n}\n', 'run', 'json'), false);
});

for (const [link, args] of [
  ['out', ['--output', 'out/report.txt', '--force']],
  ['out', ['--patch', 'out/fix.patch']],
  ['docs', ['--backlog', '--select', 'all']],
  ['tmp', ['prune', 'cypress/a']],
  ['ci-smoke', ['smoke']],
  ['logs', ['mocks', '--log-dir', 'logs']],
]) {
  test(`${args.join(' ')} follows no link out of the root`, () => {
    const [{ root }, outside] = [project(), writeProject({})];
    symlinkSync(outside, join(root, link));
    const { status, stderr } = runCli(root, args);
    assert.deepEqual([status, readdirSync(outside)], [2, []]);
    assert.match(stderr, /A link leads .+ out of the root/);
  });
}

test('a link to a missing file outside the root is not followed, and a place that is named outright is written', async () => {
  const [{ root, here }, outside] = [project(), writeProject({})];
  symlinkSync(join(outside, 'known.json'), join(root, 'testworth-baseline.json'));
  await assert.rejects(audit({ ...here, updateBaseline: true }), /out of the root/);
  assert.deepEqual(readdirSync(outside), []);
  await audit({ ...here, updateBaseline: true, baseline: join(outside, 'known.json') });
  assert.deepEqual(readdirSync(outside), ['known.json']);
});

test('a second prune replaces its own CSV, and keeps one that was edited, with no patch', async () => {
  const { root, here, read } = project();
  const options = { ...here, path: 'cypress/a/admin' };
  await prune(options);
  appendFileSync(join(root, 'cypress/a/admin/one.cy.js'), SKIPPED.replace('old', 'older'));
  await prune(options);
  const edited = read(CSV).replace('DELETE_SKIPPED', 'KEEP');
  writeFileSync(join(root, CSV), edited);
  await assert.rejects(prune({ ...options, patch: 'p.patch' }), /admin\.csv was edited[^]*--verify/);
  assert.deepEqual([read(CSV), existsSync(join(root, 'p.patch'))], [edited, false]);
  assert.equal((await prune({ ...here, verify: CSV, patch: 'p.patch' })).patch.tests, 1);
  await assert.rejects(prune(options), /was edited/);
  await prune({ ...options, force: true });
  assert.doesNotMatch(read(CSV), /KEEP/);
});

test('a row that --verify lowered is no edit', async () => {
  const { root, here, read } = project();
  await prune({ ...here, path: 'cypress/a/admin' });
  writeFileSync(join(root, 'cypress/a/admin/one.cy.js'), `\n${SKIPPED}`);
  assert.equal((await prune({ ...here, verify: CSV })).downgraded.length, 1);
  await prune({ ...here, path: 'cypress/a/admin' });
  assert.match(read(CSV), /one\.cy\.js,2,old,DELETE_SKIPPED,HIGH/);
});

test('two folders of one name do not share a CSV', async () => {
  const { here, read } = project();
  await prune({ ...here, path: 'cypress/a/admin' });
  await assert.rejects(
    prune({ ...here, path: 'cypress/b/admin' }),
    /rows of other tests, such as cypress\/a[^]*--run-dir/,
  );
  assert.match(read(CSV), /one\.cy\.js/);
});

test('--verify keeps a title above the header, and refuses bytes that it would lose', async () => {
  const { root, here, read } = project();
  await prune({ ...here, path: 'cypress/a/admin' });
  const reviewed = `Révision\r\n${read(CSV).replace('.js,1,', '.js,9,')}`;
  writeFileSync(join(root, CSV), reviewed, 'latin1');
  await assert.rejects(prune({ ...here, verify: CSV }), /is not UTF-8/);
  assert.equal(readFileSync(join(root, CSV), 'latin1'), reviewed);
  writeFileSync(join(root, CSV), reviewed);
  await prune({ ...here, verify: CSV });
  assert.match(read(CSV), /^Révision\r\nfile,[^]*test not found/);
});

test('a patch that was edited is kept', async () => {
  const { root, here, read } = project();
  await audit({ ...here, patch: 'p.patch' });
  const edited = read('p.patch').replace("+it('adds'", "+it('sums'");
  writeFileSync(join(root, 'p.patch'), edited);
  await assert.rejects(audit({ ...here, patch: 'p.patch' }), /p\.patch may have been edited/);
  assert.equal(read('p.patch'), edited);
});

test('generating for one folder keeps the rest of the plan in the scripts', async () => {
  const root = writeProject({
    'package.json': { scripts: { test: 'node --test' } },
    'web/login.test.js': "test('logs in', () => { assert.ok(login()); });\n",
    'api/pay.test.js': "test('pays', () => { assert.ok(pay()); });\n",
  });
  await smoke({ cwd: root, generate: true });
  await smoke({ cwd: root, path: 'web', generate: true });
  assert.match(readFileSync(join(root, 'ci-smoke/node/t2.sh'), 'utf8'), /api\/pay\.test\.js/);
});
