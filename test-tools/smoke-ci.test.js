// Each test of these projects notes its own name when it runs, so that the real runner shows what a tier selects.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, it } from 'node:test';
import { shellLine } from '../dist/toolchains/shell/quote.js';
import { generateIn } from '../test/smoke/ci-support.js';
import { writeProject } from '../test/support/project.js';
import { installedProject } from './support/node-runners.js';
import { runTool, toolEnvironment } from './support/tools.js';

const TOOLS = process.env.TESTWORTH_TOOLS || join(homedir(), '.cache', 'testworth-tools');
const ODD = ["it's a $HOME (x)+", '[id]', '${{ github.sha }}'];

function runTier(root, script) {
  const log = join(root, 'ran.log');
  writeFileSync(log, '');
  const env = { ...toolEnvironment(), RAN: log };
  const { status, stdout, stderr } = spawnSync('bash', [`ci-smoke/${script}`], { cwd: root, env, encoding: 'utf8' });
  const ran = readFileSync(log, 'utf8').split('\n').filter(Boolean).toSorted();
  return { status, ran, output: stdout + stderr };
}

async function assertSelects(root, platform, chosen, expected = chosen) {
  await generateIn(root, platform, (file) => (chosen.includes(file) ? 'T1' : 'T2'));
  const { status, ran, output } = runTier(root, `${platform}/t1.sh`);
  assert.deepEqual({ status, ran }, { status: 0, ran: expected.toSorted() }, output);
  assert.deepEqual(runTier(root, `${platform}/t0.sh`), { status: 0, ran: [], output: 'No test is in T0.\n' });
}

const filesOf = (paths, contentOf) => Object.fromEntries(paths.map((path) => [path, contentOf(path)]));
const noting = (header) => (path) =>
  `${header}\ntest('notes', () => { fs.appendFileSync(process.env.RAN, ${JSON.stringify(`${path}\n`)}); });\n`;
const vitest = noting("import fs from 'node:fs'; import { test } from 'vitest';");
const FS = "const fs = require('node:fs');";

describe('a JavaScript selection', () => {
  const chosen = ['test/a.test.js', ...ODD.map((name) => `test/${name}/b.test.js`)];
  const others = ['lib/test/a.test.js', 'test/i/b.test.js', 'lib/test/[id]/b.test.js', 'Test/A.test.js'];
  const runners = {
    vitest: [{ devDependencies: { vitest: '*' } }, vitest],
    jest: [{ scripts: { test: 'jest --config jest.unit.json' } }, noting(FS)],
    mocha: [
      { mocha: { spec: '{lib,test,Test}/**/*.test.js' } },
      noting(`${FS} const { it: test } = require('mocha');`),
    ],
    'node:test': [{}, noting(`${FS} const { test } = require('node:test');`)],
    playwright: [
      { devDependencies: { '@playwright/test': '*' } },
      noting(`${FS} const { test } = require('@playwright/test');`),
    ],
  };
  for (const [runner, [manifest, contentOf]] of Object.entries(runners)) {
    it(`runs exactly the tier under ${runner}`, async () => {
      // Playwright matches paths in either case.
      const paths = [...chosen, ...others.filter((path) => runner !== 'playwright' || !path.startsWith('Test'))];
      const files = { 'package.json': manifest, 'jest.unit.json': {}, ...filesOf(paths, contentOf) };
      await assertSelects(installedProject(files), 'node', chosen);
    });
  }

  it("runs each package of a monorepo under its own runner, or the root's", async () => {
    const root = installedProject({
      'package.json': { workspaces: ['packages/*'], devDependencies: { vitest: '*' } },
      'vitest.config.mjs': "export default { test: { projects: ['packages/a', 'packages/b'] } };",
      'packages/a/package.json': { name: 'a' },
      'packages/b/package.json': { name: 'b' },
      'packages/c/package.json': { name: 'c', devDependencies: { jest: '*' } },
      ...filesOf(
        ['a/x.test.js', 'a/x.test.jsx', 'a/deep/x.test.js', 'b/x.test.js'].map((path) => `packages/${path}`),
        vitest,
      ),
      ...filesOf(['packages/c/x.test.js', 'packages/c/y.test.js'], noting(FS)),
    });
    await assertSelects(root, 'node', ['packages/a/x.test.js', 'packages/c/x.test.js']);
    writeFileSync(
      join(root, 'packages/a/x.test.js'),
      "import { test } from 'vitest'; test('fails', () => { throw 1; });",
    );
    assert.equal(runTier(root, 'node/t1.sh').status, 1);
  });
});

describe('a Python selection', () => {
  const note = (path) => `open(os.environ["RAN"], "a").write(${JSON.stringify(`${path}\n`)})`;
  const chosen = ['api/tests/test_a.py', 'test_top.py', ...ODD.map((name, at) => `api/tests/${name}/test_odd${at}.py`)];
  const paths = [...chosen, 'api/tests/test_ab.py', 'api/tests/[id]/test_c.py', 'test_other.py'];

  it('runs exactly the tier under pytest', async () => {
    const files = filesOf(paths, (path) => `import os\ndef test_notes():\n    assert ${note(path)}\n`);
    await assertSelects(writeProject({ 'pytest.ini': '', 'api/pytest.ini': '', ...files }), 'python', chosen);
  });

  it('runs exactly the tier under unittest', async () => {
    const head = 'import os, unittest\nclass Notes(unittest.TestCase):\n    def test_notes(self):\n        assert ';
    const files = filesOf(paths, (path) => `${head}${note(path)}\n`);
    await assertSelects(writeProject({ 'requirements.txt': '', ...files }), 'python', chosen);
  });

  it('fails when a test does, and still runs the next project', async () => {
    const root = writeProject({
      'a/pytest.ini': '',
      'a/test_a.py': 'def test_fails():\n    assert 0\n',
      'b/pytest.ini': '',
      'b/test_b.py': `import os\ndef test_notes():\n    assert ${note('b')}\n`,
    });
    await generateIn(root, 'python', () => 'T0');
    const { status, ran } = runTier(root, 'python/t0.sh');
    assert.deepEqual({ status, ran }, { status: 1, ran: ['b'] });
  });
});

describe('a Go selection', () => {
  const NOTE = `package p
import "os"
func note(name string) {
	log, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0)
	log.WriteString(name + "\\n")
}
`;
  const test = (name, id) => `package p\nimport "testing"\nfunc ${name}(t *testing.T) { note("${id}") }\n`;

  it('runs exactly the tier, by module, package, name and tag', async () => {
    const root = writeProject({
      ...filesOf(['go.mod', 'tool/go.mod'], () => 'module example.com/shop\ngo 1.19\n'),
      ...filesOf(['a/note.go', 'b/note.go', 'b/inner/note.go', 'tool/note.go'], () => NOTE),
      'a/pay_test.go': test('TestPay', 'a pay'),
      'a/later_test.go': test('TestPayLater', 'a later'),
      'a/slow_test.go': `//go:build integration\n\n${test('TestSlow', 'a slow')}`,
      'b/pay_test.go': test('TestPay', 'b pay'),
      'b/later_test.go': test('TestPayLater', 'b later'),
      'b/inner/later_test.go': test('TestPayLater', 'inner later'),
      'tool/tool_test.go': test('TestTool', 'tool'),
    });
    const chosen = ['a/pay_test.go', 'a/slow_test.go', 'b/later_test.go', 'tool/tool_test.go'];
    await assertSelects(root, 'go', chosen, ['a pay', 'a slow', 'b later', 'tool']);
  });

  it('runs the methods of one file of a testify suite', async () => {
    const method = (name) => `package p\nfunc (s *Shop) Test${name}() { note("${name}") }\n`;
    const root = writeProject({
      'go.mod': 'module example.com/shop\ngo 1.19\nrequire github.com/stretchr/testify v1.9.0\n',
      'note.go': NOTE,
      'pay_test.go': method('Pay'),
      'later_test.go': method('PayLater'),
      'suite_test.go': `package p
import ("testing"; "github.com/stretchr/testify/suite")
type Shop struct{ suite.Suite }
func TestShop(t *testing.T) { suite.Run(t, new(Shop)) }
`,
    });
    runTool(root, 'go', 'mod', 'tidy');
    await assertSelects(root, 'go', ['pay_test.go'], ['Pay']);
  });
});

describe('a workflow', () => {
  it('gives bash each word as it is, and GitHub no expression', () => {
    const words = [...ODD, '', 'a\\', '`x`', '"', '^(A|B)$', '*', '~', '#', 'two\nlines', '!x'];
    const line = shellLine(['printf', '%s\\0', ...words]);
    assert.deepEqual(runTool('.', 'bash', '-c', line).split('\0').slice(0, -1), words);
    assert.doesNotMatch(line, /\$\{\{/);
  });

  it('passes actionlint on every platform', async () => {
    const junit = (name) =>
      `package shop;\nimport org.junit.Test;\npublic class ${name} { @Test public void pays() {} }\n`;
    const swift = 'import XCTest\nfinal class PayTests: XCTestCase { func testPays() { XCTAssertTrue(pay()) } }\n';
    const root = writeProject({
      'web/package.json': { devDependencies: { vitest: '*' } },
      'web/pnpm-lock.yaml': '',
      'web/a.test.js': vitest('a'),
      "it's $api/pytest.ini": '',
      "it's $api/test_a.py": 'def test_a():\n    assert 1\n',
      'go/go.mod': 'module shop\n',
      'go/a_test.go': 'package p\nimport "testing"\nfunc TestA(t *testing.T) {}\n',
      'ios/Package.swift': 'let package = Package(name: "Shop", targets: [.testTarget(name: "ShopTests")])\n',
      'ios/Tests/ShopTests/PayTests.swift': swift,
      'android/settings.gradle': "include ':app'\n",
      'android/app/build.gradle': "plugins { id 'com.android.application' }\n",
      'android/app/src/test/java/shop/PayTest.java': junit('PayTest'),
      'android/app/src/androidTest/java/shop/ScreenTest.java': junit('ScreenTest'),
      'jvm/settings.gradle': '',
      'jvm/build.gradle': "plugins { id 'java' }\n",
      'jvm/src/test/java/shop/TillTest.java': junit('TillTest'),
    });
    const workflows = [];
    for (const platform of ['ios', 'android', 'jvm', 'node', 'python', 'go']) {
      const files = await generateIn(root, platform, () => 'T1');
      assert.doesNotMatch(files[`workflows/smoke-${platform}.yml`], /No test is in T1/);
      workflows.push(`ci-smoke/workflows/smoke-${platform}.yml`);
    }
    const env = { ...process.env, PATH: [join(TOOLS, 'actionlint', 'bin'), process.env.PATH].join(delimiter) };
    const { error, status, stdout } = spawnSync('actionlint', workflows, { cwd: root, env, encoding: 'utf8' });
    assert.deepEqual({ error, status, stdout }, { error: undefined, status: 0, stdout: '' });
  });
});
