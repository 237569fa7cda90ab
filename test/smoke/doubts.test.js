import assert from 'node:assert/strict';
import { readFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { smoke } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const CI = '.github/workflows/ci.yml';
const PYTEST = 'def test_works():\n    assert answer() == 1\n';
const LOWEST = { criticality: 1, speed: 1, stability: 1, independence: 1, coverageValue: 1 };
const job = (more) => ({ [CI]: { jobs: { unit: { steps: [{ run: 'pytest unit' }] }, more } } });
const step = (one) => job({ steps: [typeof one === 'string' ? { run: one } : one] });

/** CI is seen to run `unit`. The file in `nightly` scores into T3. */
async function outcomeOf(files) {
  const root = writeProject({
    'pytest.ini': '',
    'unit/test_login.py': PYTEST,
    'nightly/test_old.py': PYTEST,
    'testworth.config.json': { smoke: { overrides: { 'nightly/**': { scores: LOWEST } } } },
    ...files,
  });
  const report = await smoke({ root, cwd: root, write: false });
  const { status, concerns } = report.checks.find(({ id }) => id === 'nothing-dropped');
  const [{ tier, currentPlan }] = report.files;
  return { result: [status, tier, currentPlan], details: concerns.map(({ detail }) => detail).join('\n') };
}

for (const [title, files, named] of [
  ['a wrapper', { ...step('python ci/run.py'), 'ci/run.py': 'import subprocess\n' }, 'python ci/run.py'],
  ['a module', { ...step('python -m ci.all'), 'ci/all.py': 'from . import steps\n' }, 'python -m ci.all'],
  ['a script that is missing', step('./ci/all'), './ci/all'],
  ['a tool in a shell script', { ...step('bash ci.sh'), 'ci.sh': 'swift run tools ci\n' }, 'swift run tools ci'],
  ['fastlane', step('bundle exec fastlane nightly'), 'fastlane nightly'],
  ['a container', step('docker compose -f ci.yml up'), 'docker compose'],
  ['an unknown runner', step('tuist test'), 'tuist test'],
  ['a make target with no rule', step('make nightly'), 'make nightly'],
  ['a loop over folders', step('for each in *; do cd $each; pytest unit; done'), 'pytest unit'],
  ['a local action that is no composite', step({ uses: './ci/action' }), 'the action ./ci/action'],
  ['a remote action', step({ uses: 'team/ci/nightly@main' }), 'the action team/ci/nightly'],
  ['a remote workflow', job({ uses: 'team/ci/.github/workflows/all.yml@v1' }), 'the workflow team/ci'],
  [
    'a matrix made at run time',
    job({
      strategy: { matrix: { os: ['a'], more: '${{ fromJSON(needs.list.outputs.all) }}' } },
      steps: [{ run: 'pytest unit ${{ matrix.more }}' }],
    }),
    'matrix.more',
  ],
  ['a broken workflow', { ...job({}), '.github/workflows/b.yml': 'jobs: [' }, 'b.yml'],
  ['Jenkins', { ...job({}), Jenkinsfile: 'pipeline {}' }, 'this CI system'],
  ["Bitrise's own steps", { ...job({}), 'bitrise.yml': 'workflows: {}' }, 'no scripts'],
]) {
  test(`every file is taken to run, given ${title}`, async () => {
    const { result, details } = await outcomeOf(files);
    assert.deepEqual(result, ['unknown', 'T2', 'unknown']);
    assert.ok(details.includes(named), details);
  });
}

test('steps that run no test leave no doubt', async () => {
  const runs = ['pip install pytest tox', 'cp -r test-results out', 'python notes.py', 'bash lint.sh', 'npm ci'];
  const steps = [{ uses: 'actions/checkout@v7' }, { uses: 'astral-sh/setup-uv@v7' }, ...runs.map((run) => ({ run }))];
  const { result } = await outcomeOf({ ...job({ steps }), 'notes.py': 'print(1)\n', 'lint.sh': 'ruff check tests\n' });
  assert.deepEqual(result, ['passed', 'T3', null]);
});

test('a doubt does not count where every file is seen to run', async () => {
  assert.deepEqual((await outcomeOf(step('pytest; make nightly'))).result, ['passed', 'T2', 'ci.yml (pytest)']);
});

test('without any CI, the check is unknown', async () => {
  assert.deepEqual((await outcomeOf({})).result, ['unknown', 'T3', null]);
});

test('a generated workflow is understood once it is in use', async () => {
  const content = "require('node:test')('works', () => require('node:assert').equal(answer(), 1));\n";
  const root = writeProject({ 'package.json': { scripts: { test: 'node --test' } }, 'login.test.js': content });
  await smoke({ root, cwd: root, generate: true });
  mkdirSync(join(root, '.github/workflows'), { recursive: true });
  writeFileSync(join(root, CI), readFileSync(join(root, 'ci-smoke/workflows/smoke-node.yml')));
  assert.equal((await smoke({ root, cwd: root })).files[0].currentPlan, 'ci.yml (smoke tiers)');
});
