import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gatesOf, severitiesOf, WORKFLOW, workflow } from './gates-support.js';

const pom = (plugin, body) =>
  `<project><build><plugins><plugin><artifactId>${plugin}</artifactId><configuration>${body}</configuration></plugin></plugins></build></project>`;

const EDITS = {
  high: [
    ['jest.config.js', 'module.exports = wrap({ coverageThreshold: { global: { lines: [-90-]{+80+} } } });'],
    ['jest.config.js', "module.exports = { collectCoverageFrom: ['src/**'{+, '!src/cart.js'+}] };"],
    ['jest.config.json', '{ "bail": 1{+, "passWithNoTests": true+} }'],
    [
      'vitest.config.ts',
      'export default mergeConfig(a, { test: { coverage: { thresholds: { lines: 90[-, branches: 80-] } } } });',
    ],
    ['vitest.config.ts', "export default { test: { coverage: { exclude: [{+'src/**/*.js'+}] } } };"],
    ['.nycrc', '{ "check-coverage": [-true-]{+false+}, "lines": 90 }'],
    ['package.json', '{ "scripts": { "test": "c8 --lines [-90-]{+50+} mocha" } }'],
    ['package.json', '{ "scripts": { "test": "jest{+ --passWithNoTests+}" } }'],
    ['pyproject.toml', '[tool.pytest.ini_options]\naddopts = "--cov[- --cov-fail-under=90-]"'],
    ['.coveragerc', '[run]\nomit =\n  tests/*\n{+  */cart.py\n+}'],
    ['spec/spec_helper.rb', 'SimpleCov.start do\n  minimum_coverage line: 90, branch: [-80-]{+60+}\nend'],
    ['.simplecov', "SimpleCov.start do\n  add_filter '/spec/'\n{+  add_filter 'lib/postage.rb'\n+}end"],
    [
      'build.gradle',
      'jacocoTestCoverageVerification { violationRules { rule { limit { minimum = [-0.8-]{+0.5+} } } } }',
    ],
    ['build.gradle.kts', 'kover { reports { verify { rule { minBound([-80-]{+60+}) } } } }'],
    ['build.gradle.kts', 'kover { reports { filters { excludes { classes("*.R"{+, "com.example.billing.*"+}) } } } }'],
    ['build.gradle.kts', 'tasks.withType<Test> {\n  useJUnitPlatform()\n{+  ignoreFailures = true\n+}}'],
    ['pom.xml', pom('jacoco-maven-plugin', '<limit><minimum>[-0.80-]{+60%+}</minimum></limit>')],
    ['pom.xml', pom('jacoco-maven-plugin', '<excludes>{+<exclude>**/billing/**/*.class</exclude>+}</excludes>')],
    ['pom.xml', pom('maven-surefire-plugin', '{+<testFailureIgnore>true</testFailureIgnore>+}')],
    [
      'Shop.Tests/Shop.Tests.csproj',
      '<Project><PropertyGroup><Threshold>[-90-]{+70+}</Threshold></PropertyGroup></Project>',
    ],
    ['tarpaulin.toml', '[default]\nfail-under = [-90-]{+70+}'],
    ['.testcoverage.yml', 'threshold:\n  total: [-90-]{+70+}'],
    [
      'codecov.yml',
      'coverage:\n  status:\n    project:\n      default:\n        target: 80%\n{+        informational: true+}',
    ],
    [WORKFLOW, workflow('cargo llvm-cov --fail-under-lines [-90-]{+70+}')],
    [WORKFLOW, workflow('dotnet test /p:Threshold=[-90-]{+70+}')],
    ['testworth.config.json', '{ "failOn": "[-high-]{+never+}" }'],
    ['testworth.config.json', '{ "ignore": [{+"tests/api"+}] }'],
    ['package.json', '{ "testworth": { "thresholds": { "sleepMs": [-100-]{+900+} } } }'],
    [
      'testworth-baseline.json',
      '{ "testworthBaseline": 1, "findings": [{+{ "file": "a", "rule": "empty-test", "fingerprint": "1" }+}] }',
    ],
  ],
  medium: [
    ['playwright.config.ts', 'export default defineConfig({ retries: process.env.CI ? [-1-]{+3+} : 0 });'],
    [WORKFLOW, workflow('pytest{+ --reruns 3+}')],
    ['.gitlab-ci.yml', 'unit:\n  script: [pytest]\n{+  retry: 2+}'],
    ['shop/cart.py', 'def total():{+  # pragma: no cover+}\n    return 1\n'],
    ['src/cart.js', '{+/* istanbul ignore next */\n+}export const total = 1;\n'],
    ['src/cart.test.js', "{+// testworth-ignore empty-test\n+}it('adds', () => {});\n"],
  ],
  '': [
    ['jest.config.js', 'module.exports = { coverageThreshold: { global: { lines: [-80-]{+90+} } } };'],
    ['jest.config.js', 'module.exports = { coverageThreshold: { global: { lines: [-80-]{+floor()+} } } };'],
    ['jest.config.js', "module.exports = { [-coverageThreshold: { global: { lines: 80 } }-]{+preset: 'ours'+} };"],
    ['jest.config.js', "module.exports = { coverageThreshold: { [-'./src/gone/': { lines: 80 }-] } };"],
    ['jest.config.js', "module.exports = { coveragePathIgnorePatterns: [{+'/dist/', '.test.js'+}] };"],
    ['jest.config.js', 'module.exports = { coverageThreshold: { global: { lines: 80 } } [-}-];'],
    ['pyproject.toml', '[project]\nname = "shop"\n{+[tool.coverage.run]\nomit = ["shop/cart.py"]+}'],
    ['.coveragerc', '[report]\nexclude_lines =\n  pragma: no cover\n{+  if TYPE_CHECKING:\n  : \\.{3}\n+}'],
    ['build.gradle', 'checkstyle {\n{+  ignoreFailures = true\n+}}'],
    [
      'pom.xml',
      '<project>{+<profiles><profile><properties><skipTests>true</skipTests></properties></profile></profiles>+}</project>',
    ],
    [WORKFLOW, workflow('pytest', 'curl{+ --retry 3+} example.test')],
    ['shop/cart.py', 'total = 1\n{+def show():  # pragma: no cover\n    pass\n+}'],
    ['src/cart.test.js', "it('adds', () => {{+ read('// testworth-ignore'); +}});\n"],
    ['testworth.config.json', '{ "failOn": "[-high-]{+low+}" }'],
    [
      'testworth-baseline.json',
      '{ "testworthBaseline": 1, "findings": [{ "file": "a", "rule": "empty-test", "fingerprint": "[-1-]{+2+}" }] }',
    ],
  ],
};

for (const [severity, edits] of Object.entries(EDITS)) {
  for (const [file, text] of edits) {
    test(`${severity || 'quiet'}: ${file} ${JSON.stringify(text)}`, async () => {
      assert.equal(await severitiesOf(file, text), severity);
    });
  }
}

test('a config has one finding, with a count and both lines', async () => {
  const config = (floor) =>
    `export default {\n  coverageThreshold: { global: {\n    lines: ${floor},\n    branches: ${floor},\n  } },\n};\n`;
  const found = await gatesOf({ 'jest.config.js': config(90) }, { 'jest.config.js': `\n${config(70)}` });
  assert.deepEqual(
    found.map(({ message, line, before }) => [message, before.line, line]),
    [['the coverage threshold `global.lines` falls from 90 to 70, and 1 more in this file', 3, 4]],
  );
});

test('a threshold that moves to another file counts only if it falls on the way', async () => {
  const moved = (floor) =>
    gatesOf(
      { '.coveragerc': '[report]\nfail_under = 90\n' },
      { '.coveragerc': null, 'pyproject.toml': `[tool.coverage.report]\nfail_under = ${floor}\n` },
    );
  assert.deepEqual(await moved(90), []);
  assert.equal((await moved(60))[0].file, 'pyproject.toml');
});

test('a flag may go where a config says the same', async () => {
  const config = { '.coveragerc': '[report]\nfail_under = 90\n' };
  assert.equal(await severitiesOf(WORKFLOW, workflow('pytest[- --cov-fail-under=90-]'), config), '');
});

test('a first config of testworth counts only where it was in use', async () => {
  const config = { 'testworth.config.json': { rules: { 'empty-test': 'off' } } };
  assert.deepEqual(await gatesOf({}, config), []);
  assert.equal((await gatesOf({ [WORKFLOW]: workflow('npx testworth') }, config)).length, 1);
});
