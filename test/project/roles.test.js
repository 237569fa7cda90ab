import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answersFor, layoutOf } from './support.js';

function assertRoles(byRole, others, settings) {
  const expected = Object.fromEntries(
    Object.entries(byRole).flatMap(([role, paths]) => paths.map((path) => [path, role])),
  );
  assert.deepEqual(answersFor(expected, 'roleOf', others, settings), expected);
}

test('JavaScript', () => {
  assertRoles(
    {
      test: [
        'src/a.test.ts',
        'src/a.cy.tsx',
        'src/__tests__/b.js',
        'test/plain.js',
        'test/test-utils.js',
        'src/build/plan.spec.ts',
        'src/fixtures/table.test.ts',
        'src/third-party/pay.test.ts',
        'test/build/run.js',
      ],
      support: [
        'src/__mocks__/fs.js',
        'src/test-utils/render.tsx',
        'src/setupTests.ts',
        'cypress/support/commands.ts',
        'test/data.json',
      ],
      source: [
        'src/a.ts',
        'src/build/plan.ts',
        'src/fixtures/table.ts',
        'src/spec/openapi.ts',
        'src/latest.ts',
        'vitest.e2e.config.ts',
      ],
      excluded: [
        '.pnp.cjs',
        'dist/a.test.js',
        'build/a.js',
        'vendor/x/a.test.js',
        'test/fixtures/a.test.js',
        'src/__fixtures__/a.ts',
        'src/lint/fixtures/bad.test.js',
        'test/snapshots/a.js',
        'public/a.min.js',
      ],
    },
    { 'package.json': {} },
  );
});

test('Python', () => {
  assertRoles(
    {
      test: ['t/unit/test_a.py', 't/unit/cases.py', 't/unit/build/test_b.py', 'shop/tests.py', 'shop/test_utils.py'],
      support: ['t/unit/conftest.py', 'shop/testing/clock.py'],
      source: ['shop/test/client.py', 'shop/build/plan.py', 'shop/t/words.py'],
      excluded: ['build/lib/test_a.py', 'env/lib/test_a.py', 'shop/_vendor/six.py', 't/fixtures/test_a.py'],
    },
    { 'pyproject.toml': '', 'env/pyvenv.cfg': '' },
  );
});

test('Go and Rust', () => {
  assertRoles(
    {
      test: [
        'pkg/cmd/test/run_test.go',
        'build/plan_test.go',
        'pkg/vendor/a_test.go',
        'tests/api.rs',
        'src/io/tests.rs',
      ],
      support: ['test/helpers.go', 'internal/testutil/db.go', 'src/test_utils.rs'],
      source: ['pkg/cmd/test/run.go', 'pkg/vendor/a.go', 'src/lib.rs'],
      excluded: ['vendor/x/a_test.go', 'pkg/testdata/a_test.go', 'target/debug/a.rs'],
    },
    { 'go.mod': 'module shop', 'Cargo.toml': '' },
  );
});

test('Java and Kotlin', () => {
  assertRoles(
    {
      test: [
        'src/test/java/a/Cases.java',
        'src/test/java/a/fixtures/ATest.java',
        'src/test/java/a/vendor/BTest.java',
        'app/src/androidTest/kotlin/A.kt',
        'app/src/testDemo/kotlin/A.kt',
      ],
      support: ['src/testFixtures/java/a/Orders.java', 'core/testing/src/main/kotlin/TestClock.kt'],
      source: ['src/main/java/a/test/Probe.java', 'src/main/java/a/vendor/V.java', 'app/src/shared/kotlin/TlsSpec.kt'],
      excluded: ['target/generated/ATest.java', 'src/test/resources/ATest.java'],
    },
    { 'pom.xml': '' },
  );
});

test('C#, Swift, Ruby and languages without a parser', () => {
  assertRoles(
    {
      test: [
        'Checks/Paying.cs',
        'Shop.Tests/Fixtures/Db.cs',
        'AppTests/Cart.swift',
        'spec/fixtures_spec.rb',
        'spec/models/vendor/a_spec.rb',
        'test/cart_test.exs',
      ],
      support: ['spec/rails_helper.rb'],
      source: ['Shop/Cart.cs', 'app/views/vendors/show.rb', 'bin/setup.rb', 'docs/test_plan.md'],
      excluded: [
        'Checks/obj/Info.cs',
        'Pods/A/Tests/ATests.swift',
        'spec/fixtures/a_spec.rb',
        'vendor/bundle/a_spec.rb',
      ],
    },
    { Gemfile: '', 'Checks/Checks.csproj': '<PackageReference Include="Microsoft.NET.Test.Sdk" />' },
  );
});

test("the runners' own patterns add to the usual places", () => {
  assertRoles(
    {
      test: ['src/a.check.ts', 'src/a.test.ts', 'browser/login.ts', 'shop/check_cart.py', 'qa/paying.py'],
      source: ['src/a.ts', 'shop/cart.py'],
    },
    {
      'package.json': {},
      'vitest.config.ts': "export default { test: { include: ['src/*.check.ts'], coverage: { include: ['src/**'] } } }",
      'playwright.config.ts': "export default defineConfig({ testDir: './browser' })",
      'pytest.ini': '[pytest]\npython_files = check_*.py\ntestpaths = qa shop',
      'shop/__init__.py': '',
    },
  );
});

test('the configuration wins, and a folder name means everything below it', () => {
  assertRoles(
    {
      test: ['checks/deep/a.js', 'vendor/ours/a.js'],
      source: ['test/lib/a.js'],
      excluded: ['old/a.test.js', 'checks/slow/a.js'],
    },
    {},
    { tests: ['checks', './vendor/ours/'], sources: ['test/lib'], ignore: ['old', '**/slow'] },
  );
});

test('a target in a fixture folder is read', () => {
  const files = {
    'test/fixtures/app/a.test.js': '',
    'test/fixtures/app/a.js': '',
    'test/fixtures/app/dist/a.js': '',
    'test/fixtures/app/package.json': {},
  };
  const layout = layoutOf(files, {}, ['test/fixtures/app']);
  assert.deepEqual(Object.keys(files).map(layout.roleOf), ['test', 'source', 'excluded', 'source']);
});
