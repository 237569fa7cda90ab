import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gatesOf, severitiesOf, WORKFLOW, workflow } from './gates-support.js';

const RUNS = [
  'npx vitest run',
  'pytest',
  'go test ./...',
  'cargo test',
  'swift test',
  './gradlew check',
  'mvn verify',
  'dotnet test',
  'bundle exec rspec',
];

for (const run of RUNS) {
  test(`${run} may neither fail nor go`, async () => {
    assert.equal(await severitiesOf(WORKFLOW, workflow(`${run}{+ || true+}`)), 'high');
    assert.equal(await severitiesOf(WORKFLOW, workflow(`[-${run}-]{+echo later+}`)), 'high');
  });
}

const EDITS = {
  high: [
    [WORKFLOW, workflow('pytest{+\n        if: false+}')],
    [WORKFLOW, workflow('pytest').replace('pull_request', '[-pull_request-]{+workflow_dispatch+}')],
    [WORKFLOW, workflow('pytest tests/unit[-\n      - run: pytest tests/api-]')],
    [WORKFLOW, workflow('pytest{+ --deselect tests/api/test_orders.py::test_refund+}')],
    [WORKFLOW, workflow('pytest{+ -k "not refund"+}')],
    [WORKFLOW, workflow('go test{+ -skip TestRefund+} ./...')],
    [WORKFLOW, workflow('mvn verify{+ -DskipTests+}')],
    [WORKFLOW, workflow('./gradlew build{+ -x test+}')],
    [WORKFLOW, workflow('xcodebuild -scheme Shop test{+ -skip-testing:ShopTests/CartTests+}')],
    ['.gitlab-ci.yml', 'unit:\n  script:\n    - pytest\n{+  allow_failure: true+}'],
    [
      '.circleci/config.yml',
      'jobs:\n  unit:\n    steps:\n      - checkout\n[-      - run:\n          command: pytest-]',
    ],
    ['package.json', '{ "scripts": { "test": "[-jest-]{+echo ok+}" } }'],
    ['Makefile', 'test:\n\t{+-+}go test ./...\n'],
    ['tox.ini', '[testenv]\ncommands = {+- +}pytest\n'],
    ['scripts/test.sh', 'cargo test{+ || echo failed+}\n'],
  ],
  '': [
    [WORKFLOW, workflow({ name: '[-Test-]{+Unit tests+}', run: 'pytest' })],
    [WORKFLOW, workflow('[-npx jest-]{+npx vitest run+}')],
    [WORKFLOW, workflow('[-pytest-]{+nox+}')],
    [WORKFLOW, workflow('[-pytest-]{+docker compose run web+}')],
    [WORKFLOW, workflow('pytest{+ || exit 1+}')],
    [WORKFLOW, workflow('pytest{+\n      - run: pytest --pre\n        continue-on-error: true+}')],
    [WORKFLOW, workflow('pytest{+\n        continue-on-error: ${{ matrix.experimental }}+}')],
    [
      WORKFLOW,
      workflow(
        'pytest{+\n        id: unit\n        continue-on-error: true+}',
        "exit 1{+\n        if: steps.unit.outcome == 'failure'+}",
      ),
    ],
    [WORKFLOW, workflow('pytest', 'ruff check{+ || true+}')],
    [WORKFLOW, workflow('pytest{+ -m "not slow"\n      - run: pytest -m slow+}')],
    [WORKFLOW, workflow('mvn package{+ -DskipTests+}', 'mvn verify')],
    ['package.json', '{ "scripts": { "test": "jest"[-, "test:watch": "jest --watch"-] } }'],
  ],
};

for (const [severity, edits] of Object.entries(EDITS)) {
  for (const [file, text] of edits) {
    test(`${severity || 'quiet'}: ${file} ${JSON.stringify(text)}`, async () => {
      assert.equal(await severitiesOf(file, text), severity);
    });
  }
}

const MOVES = {
  'a script': { [WORKFLOW]: workflow('./ci/run.sh'), 'ci/run.sh': 'pytest -q\n' },
  'a composite action': {
    [WORKFLOW]: workflow({ uses: './.github/actions/unit' }),
    '.github/actions/unit/action.yml': 'runs:\n  steps:\n    - run: pytest\n',
  },
  "another repository's workflow": {
    [WORKFLOW]: 'on: [push]\njobs:\n  check:\n    uses: org/ci/.github/workflows/python.yml@v1\n',
  },
  'another service': { [WORKFLOW]: null, '.gitlab-ci.yml': 'unit:\n  script: [python -m pytest]\n' },
  'a service that is not read': { [WORKFLOW]: null, Jenkinsfile: "sh 'pytest'\n" },
};

for (const [where, after] of Object.entries(MOVES)) {
  test(`a step may move into ${where}`, async () => {
    assert.deepEqual(await gatesOf({ [WORKFLOW]: workflow('pytest') }, after), []);
  });
}

test('a step may go where another workflow has it', async () => {
  const both = { [WORKFLOW]: workflow('pytest'), '.github/workflows/copy.yml': workflow('pytest') };
  assert.deepEqual(await gatesOf(both, { [WORKFLOW]: null }), []);
});

test('a Makefile that nothing calls may go', async () => {
  assert.deepEqual(await gatesOf({ Makefile: 'test:\n\tpytest\n' }, { Makefile: null }), []);
});

test('a step is followed into the script that it calls', async () => {
  const manifest = { 'package.json': { scripts: { test: 'jest' } } };
  assert.equal(await severitiesOf(WORKFLOW, workflow('npm test{+ || true+}'), manifest), 'high');
});

test('the finding is on the line that lets the step fail', async () => {
  const found = await gatesOf(
    { [WORKFLOW]: workflow('pytest') },
    { [WORKFLOW]: workflow({ run: 'pytest', 'continue-on-error': true }) },
  );
  assert.deepEqual(
    found.map(({ message, line, before }) => [message, before.line, line]),
    [['the test step `pytest` may now fail (`continue-on-error`)', 5, 6]],
  );
});
