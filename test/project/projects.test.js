import assert from 'node:assert/strict';
import { test } from 'node:test';
import { layoutOf } from './support.js';

function summaryOf(files, settings) {
  return layoutOf(files, settings).projects.map(({ directory, stack, name, frameworks }) =>
    [directory || '.', stack, name, frameworks.join('+')].filter(Boolean).join(' '),
  );
}

test('every stack of a monorepo is found', () => {
  const files = {
    'android/build.gradle.kts':
      'plugins { kotlin("jvm") }\ntestImplementation(libs.junit)\ntestImplementation(kotlin("test"))',
    'android/gradle/libs.versions.toml':
      '[libraries]\njunit = "org.junit.jupiter:junit-jupiter:5.10.0"\nold = "junit:junit:4.13"',
    'api/go.mod':
      'module example.com/api\nrequire (\n\tgithub.com/stretchr/testify v1.9.0\n\tgithub.com/onsi/ginkgo/v2 v2.1.0 // indirect\n)',
    'core/Cargo.toml': '[package]\nname = "core"',
    'ios/App.xcodeproj/project.xcworkspace/contents.xcworkspacedata': '',
    'ios/AppTests/CartTests.swift': 'import Testing',
    'java/pom.xml': '<!-- junit-jupiter --><artifactId>testng</artifactId>',
    'ml/requirements.txt': 'pytest==8.0',
    'ml/tests/conftest.py': '',
    'net/Shop.Tests.csproj': '<PackageReference Include="NUnit" />',
    'site/Gemfile': "gem 'rspec-rails'",
    'site/package.json': { scripts: { test: 'node --import tsx --test' } },
    'web/package.json': { name: 'web', devDependencies: { '@playwright/test': '1', jest: '29' } },
    'web/tsconfig.json': {},
  };
  assert.deepEqual(summaryOf(files), [
    'android kotlin junit5+kotlin-test',
    'api go example.com/api testing+testify',
    'core rust core cargo-test',
    'ios swift swift-testing',
    'java java testng',
    'ml python pytest',
    'net dotnet nunit',
    'site node-js node:test',
    'site ruby rspec',
    'web node-ts web jest+playwright',
  ]);
});

test('members inherit frameworks unless they declare their own; fixtures and ignored folders are no projects', () => {
  const files = {
    'package.json': { devDependencies: { vitest: '3' } },
    'packages/a/package.json': { name: 'a' },
    'packages/b/package.json': { name: 'b' },
    'packages/b/.mocharc.yml': 'spec: checks',
    'test/fixtures/c/package.json': '{',
    'old/package.json': {},
  };
  assert.deepEqual(summaryOf(files, { ignore: ['old'] }), [
    '. node-js vitest',
    'packages/a node-js a vitest',
    'packages/b node-js b mocha',
  ]);
});

test('a file belongs to the nearest project of its language, or to none', () => {
  const layout = layoutOf({ 'go.mod': 'module a', 'web/package.json': {} });
  const directories = ['web/a_test.go', 'web/a.test.ts', 'a.test.js', 'test_a.py'].map(
    (path) => layout.projectOf(path)?.directory,
  );
  assert.deepEqual(directories, ['', 'web', undefined, undefined]);
});

const PYTEST = { python_files: ['check_*.py', 'it_*.py'], testpaths: ['qa'] };
const INI =
  'python_files =\r\n  check_*.py\r\n  # a comment\r\n  it_*.py\r\ntestpaths = qa\r\n[other]\r\npythonpath = x';
const TOML = 'python_files = "check_*.py it_*.py"\ntestpaths = ["qa"]';

for (const [name, content, expected] of [
  ['pyproject.toml', `[tool.pytest.ini_options]\n${TOML}`, PYTEST],
  ['pytest.toml', `[pytest]\n${TOML}`, PYTEST],
  ['pytest.ini', `[pytest]\r\n${INI}`, PYTEST],
  ['tox.ini', `[tox]\n[pytest]\n${INI}`, PYTEST],
  ['setup.cfg', `[tool:pytest]\n${INI}`, PYTEST],
  [
    'package.json',
    { jest: { rootDir: 'src', testMatch: ['<rootDir>/*.it.js'], testRegex: 'x$' } },
    { testMatch: ['src/*.it.js'], testRegex: ['x$'] },
  ],
  [
    'jest.config.js',
    'process.exit(1); module.exports = { testMatch: [`a/*.js`, computed] }',
    { testMatch: ['a/*.js'] },
  ],
  ['.mocharc.jsonc', '{ // where\n "spec": "a/*.js" }', { spec: ['a/*.js'] }],
  ['cypress.config.ts', "export default { e2e: { specPattern: 'a/*.ts' as string } }", { specPattern: ['a/*.ts'] }],
]) {
  test(`runner settings in ${name}`, () => {
    const manifest = expected === PYTEST ? {} : { 'package.json': {} };
    const { projects } = layoutOf({ ...manifest, [name]: content });
    assert.deepEqual(
      projects.map(({ runnerSettings }) => runnerSettings),
      [expected],
    );
  });
}

test('a broken manifest is a warning, and still marks a project', () => {
  const { projects, warnings } = layoutOf({
    'Cargo.toml': '[package',
    'package.json': '{',
    'jest.config.js': 'module.exports = { testMatch: [',
    'vitest.config.js': `export default { test: { include: ${'['.repeat(30_000)}`,
    'web/package.json': 'null',
  });
  assert.deepEqual(
    projects.map(({ stack }) => stack),
    ['node-js', 'rust', 'node-js'],
  );
  assert.deepEqual(
    warnings.map((warning) => warning.split(':')[0]),
    ['Cargo.toml', 'jest.config.js', 'package.json', 'vitest.config.js'],
  );
});

test("another project's runner config is read on first use, and gives no warning", () => {
  const files = {
    'api/package.json': {},
    'api/jest.config.js': 'module.exports = { testMatch: [',
    'web/package.json': {},
    'web/vitest.config.js': "export default { test: { include: ['checks/*.js'] } };",
    'web/checks/cart.js': '',
  };
  assert.deepEqual(layoutOf(files, {}, ['web']).warnings, []);
  const layout = layoutOf(files, {}, ['api']);
  assert.equal(layout.warnings.length, 1);
  assert.equal(layout.roleOf('web/checks/cart.js'), 'test');
});
