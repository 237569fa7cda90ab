import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parse } from 'yaml';
import { writeProject } from '../support/project.js';
import { commandsIn, generateIn, membersIn } from './ci-support.js';

const CI = '.github/workflows/ci.yml';
const workflow = (...runs) => ({ [CI]: { jobs: { test: { steps: runs.map((run) => ({ run })) } } } });
const VITEST = "import { it } from 'vitest';\nit('works', () => {});\n";
const PYTEST = 'def test_works():\n    assert 1\n';
const goTest = (name) => `package p\nimport "testing"\nfunc ${name}(t *testing.T) { t.Fail() }\n`;

describe('the commands of CI', () => {
  it('fills in the matrix, the environment and the folder', async () => {
    const root = writeProject(`
      -- ${CI} --
      env: { FLAGS: -q -x }
      defaults: { run: { working-directory: api } }
      jobs:
        test:
          strategy:
            matrix:
              suite: [a, b, c]
              exclude: [{ suite: c }]
              include: [{ suite: a, more: --slow }, { suite: d e }]
          steps:
            - run: |
                # don't run: pytest old
                pytest $FLAGS \\
                  "\${{ matrix.suite }}" \${{ matrix.more }} > log 2>&1
            - { if: false, run: pytest never }
            - { uses: an/emulator@v2, with: { script: '(cd app && ./gradlew check); go test \${{ vars.WHAT }}' } }
    `);
    assert.deepEqual(await commandsIn(root), [
      ['api', 'pytest', '-q', '-x', 'a', '--slow'],
      ['app', './gradlew', 'check'],
      ['', 'go', 'test', '${{vars.WHAT}}'],
      ['api', 'pytest', '-q', '-x', 'b'],
      ['api', 'pytest', '-q', '-x', 'd e'],
    ]);
  });

  it('follows package scripts, shell scripts and make targets, and survives a loop', async () => {
    const root = writeProject({
      ...workflow('nyc npm test -- unit', 'pnpm --filter web test', 'make check', 'npm run loop'),
      'package.json': { scripts: { test: 'TZ=UTC jest', loop: 'npm run loop' } },
      'web/package.json': { name: 'web', scripts: { test: 'vitest' } },
      Makefile: 'WHAT = ./pkg\ncheck: unit\nunit:\n\t@./go.sh $(WHAT)\nother:\n\tpytest\n',
      'go.sh': 'go test "$@"\n',
    });
    const commands = await commandsIn(root);
    assert.deepEqual(
      commands.filter(([, program]) => !/nyc|npm|make|\.sh/.test(program)),
      [
        ['', 'jest', 'unit'],
        ['web', 'vitest'],
        ['', 'go', 'test', './pkg'],
      ],
    );
  });

  it('follows the targets of Nx into each package', async () => {
    const root = writeProject({
      ...workflow('npx nx affected --targets=lint,test:lib'),
      'package.json': {},
      'web/package.json': { scripts: { 'test:lib': 'vitest', e2e: 'cypress run' } },
    });
    assert.deepEqual((await commandsIn(root)).slice(1), [['web', 'vitest']]);
  });

  it('reads GitLab, and passes over broken files', async () => {
    const root = writeProject({
      [CI]: 'jobs: [unclosed',
      '.github/workflows/odd.yml': 'jobs: { a: 1, b: { steps: [null, { run: [] }], strategy: { matrix: x } } }',
      '.travis.yml': 'a: &a [*a]',
      '.gitlab-ci.yml': 'variables: { DIR: api }\ntest:\n  script: [cd $DIR, pytest]\n',
    });
    assert.deepEqual(await commandsIn(root), [['api', 'pytest']]);
  });
});

describe('the files that CI runs today', () => {
  it('follows the filters of Vitest', async () => {
    const root = writeProject({
      ...workflow('npm install jest vitest', 'npx vitest run --project e2e unit --exclude "**/slow*"'),
      'package.json': { devDependencies: { vitest: '*' } },
      'unit/a.test.js': VITEST,
      'unit/slow.test.js': VITEST,
      'e2e/b.test.js': VITEST,
    });
    assert.deepEqual(await membersIn(root, 'node'), { 'unit/a.test.js': ['ci.yml (vitest)'] });
  });

  it('follows tox, testpaths and --ignore', async () => {
    const root = writeProject({
      ...workflow('pip install pytest tox', 'tox'),
      'tox.ini': '[pytest]\ntestpaths = unit\n[testenv]\ncommands =\n  pytest --ignore unit/test_b.py {posargs}\n',
      'unit/test_a.py': PYTEST,
      'unit/test_b.py': PYTEST,
      'other/test_c.py': PYTEST,
    });
    assert.deepEqual(await membersIn(root, 'python'), { 'unit/test_a.py': ['ci.yml (pytest)'] });
  });

  it('leaves out Go files with a tag that is not set, and inner modules', async () => {
    const root = writeProject({
      ...workflow('go test -race ./...'),
      'go.mod': 'module shop\n',
      'a/a_test.go': goTest('TestA'),
      'a/b_test.go': `//go:build integration\n\n${goTest('TestB')}`,
      'tool/go.mod': 'module tool\n',
      'tool/c_test.go': goTest('TestC'),
    });
    assert.deepEqual(await membersIn(root, 'go'), { 'a/a_test.go': ['ci.yml (go test)'] });
  });
});

describe('a generated workflow', () => {
  for (const [manager, lock, expected] of [
    ['pip', {}, "python -m pip install 'pip>=25.1'\npython -m pip install pytest --group tests -e '.[test]'"],
    ['uv', { 'uv.lock': '' }, 'pipx install uv\nuv sync --group tests --extra test'],
  ]) {
    it(`installs the dependency groups and extras for tests with ${manager}`, async () => {
      const project =
        '[project]\noptional-dependencies.test = []\n[dependency-groups]\ndocs = []\ntests = ["pytest"]\n';
      const root = writeProject({ ...lock, 'pyproject.toml': project, 'pytest.ini': '', 'test_a.py': PYTEST });
      const { jobs } = parse((await generateIn(root, 'python', () => 'T0'))['workflows/smoke-python.yml']);
      assert.equal(jobs.t0.steps.find(({ name }) => name === 'Install').run, expected);
    });
  }

  it('starts no runner for an empty tier, and each tier on its own events', async () => {
    const root = writeProject({ 'pytest.ini': '', 'test_a.py': PYTEST });
    const files = await generateIn(root, 'python', () => 'T1');
    const { on, permissions, jobs } = parse(files['workflows/smoke-python.yml']);
    assert.deepEqual(Object.keys(on), ['pull_request', 'schedule', 'push', 'release', 'workflow_dispatch']);
    assert.deepEqual(permissions, { contents: 'read' });
    assert.deepEqual(
      Object.values(jobs).map((job) => [job.if.match(/(?<=')\w+(?=')/g).join(' '), job.steps.at(-1).run]),
      [
        ['pull_request T0', "echo 'No test is in T0.'"],
        ['schedule T1', 'bash ci-smoke/python/t1.sh'],
        ['push release T2', 'bash ci-smoke/python/t2.sh'],
      ],
    );
    assert.doesNotMatch(files['python/t0.sh'], /pytest/);
  });
});
