import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit, run } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { scriptedProject } from './support.js';

const lcov = (file, ...hits) => `SF:${file}\n${hits.map((hit, at) => `DA:${at + 1},${hit}\n`).join('')}end_of_record\n`;

/** Two packages with files of the same names, whose reports give paths from their own folders. */
function measuring(script = '') {
  const files = {};
  const suites = Object.entries({ api: [1, 0], web: [1, 1] }).map(([directory, hits]) => {
    const report = lcov('src/cart.js', ...hits) + lcov('cart.test.js', 1, 1, 1);
    files[`${directory}/package.json`] = { name: directory };
    files[`${directory}/src/cart.js`] = 'a();\nb();\n';
    files[`${directory}/cart.test.js`] = "it('adds', () => { expect(a()).toBe(1); });";
    files[`${directory}/go.cjs`] = `require('node:fs').writeFileSync('out.txt', ${JSON.stringify(report)}); ${script}`;
    return { name: directory, directory, command: [process.execPath, 'go.cjs'], coverage: ['out.txt'] };
  });
  return writeProject({ ...files, 'testworth.config.json': { run: { suites, exclude: ['*:*'] } } });
}

async function audited(root) {
  const { coverage } = await audit({ root, cwd: root });
  return coverage && coverage.files.map(({ file, covered, total }) => `${file} ${covered}/${total}`);
}

test('the audit finds the coverage of a run, which counts no test file', async () => {
  const root = measuring();
  const { suites } = await run({ root, coverage: true });
  assert.deepEqual(
    suites.map(({ coverage }) => coverage.percentage),
    [50, 100],
  );
  assert.deepEqual(await audited(root), ['api/src/cart.js 1/2', 'web/src/cart.js 2/2']);
  assert.equal(readFileSync(join(root, '.testworth/.gitignore'), 'utf8'), '*\n');
});

test("of a run's report and the project's own, the later one counts for each file", async () => {
  const root = measuring();
  await run({ root, coverage: true });
  const own = join(root, 'lcov.info');
  writeFileSync(own, lcov('api/src/cart.js', 0, 1, 0));
  utimesSync(own, 1, 1);
  assert.deepEqual(await audited(root), ['api/src/cart.js 1/2', 'web/src/cart.js 2/2']);
  utimesSync(own, Date.now() / 1000 + 60, Date.now() / 1000 + 60);
  assert.deepEqual(await audited(root), ['api/src/cart.js 1/3', 'web/src/cart.js 2/2']);
});

test('the report of a suite that is gone is dropped, and that of one that crashed is not kept', async () => {
  const root = measuring();
  await run({ root, coverage: true });
  const config = JSON.parse(readFileSync(join(root, 'testworth.config.json'), 'utf8'));
  config.run.suites.pop();
  writeFileSync(join(root, 'testworth.config.json'), JSON.stringify(config));
  await run({ root, coverage: true });
  assert.deepEqual(await audited(root), ['api/src/cart.js 1/2']);
  const crashing = measuring('process.exit(3);');
  await run({ root: crashing, coverage: true });
  assert.equal(await audited(crashing), null);
});

test('a link does not lead the reports out of the root', async () => {
  const [root, outside] = [measuring(), writeProject({})];
  mkdirSync(join(outside, 'state'));
  symlinkSync(join(outside, 'state'), join(root, '.testworth'));
  const [suite] = (await run({ root, coverage: true })).suites;
  assert.deepEqual([suite.status, suite.coverage.percentage, readdirSync(join(outside, 'state'))], ['passed', 50, []]);
  assert.match(suite.warnings.join('\n'), /could not be kept: A link leads/);
});

test("results and flaky read a run's JSON, which only another run replaces", () => {
  const root = scriptedProject({
    a: "report(PASS + (fs.existsSync('seen') ? '<testcase name=\"rounds\"/>' : FAIL)); fs.writeFileSync('seen', '');",
    b: 'process.exit(3)',
  });
  const json = (...args) => JSON.parse(runCli(root, [...args, '--format', 'json']).stdout);
  const output = ['--format', 'json', '--output', 'run.json'];
  runCli(root, ['run', '--repeat', '3', ...output]);
  const { totals, faults } = json('results', 'run.json');
  assert.deepEqual([totals.passed, totals.failed, faults.map(({ name }) => name)], [1, 1, ['b: exit code 3']]);
  assert.deepEqual(
    json('flaky', 'run.json').tests.map(({ name, runs, failures }) => [name, runs, failures]),
    [['rounds', 3, 1]],
  );
  assert.equal(runCli(root, ['audit', '--results', 'run.json', ...output]).status, 2);
  assert.equal(runCli(root, ['run', '--dry-run', ...output]).status, 0);
  assert.match(runCli(root, ['results', 'run.json']).stderr, /it is of a dry run/);
});
