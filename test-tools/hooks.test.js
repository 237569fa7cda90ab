import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { PRE_COMMIT, WORKFLOW } from '../dist/commands/init/snippets.js';
import { writeProject } from '../test/support/project.js';
import { runTool, toolEnvironment } from './support/tools.js';

const CHECKOUT = join(import.meta.dirname, '..');
const TOOLS = process.env.TESTWORTH_TOOLS || join(homedir(), '.cache', 'testworth-tools');
const AUTHOR = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
const body = "('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n";

function repositoryOf(files) {
  const root = writeProject(files);
  runTool(root, 'git', 'init', '-q');
  return root;
}

/** The working tree as it stands, as a repository that pre-commit can clone. */
function snapshot() {
  const paths = runTool(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  const root = repositoryOf(
    Object.fromEntries(paths.filter(Boolean).map((path) => [path, readFileSync(join(CHECKOUT, path))])),
  );
  runTool(root, 'git', 'add', '-A');
  runTool(root, 'git', ...AUTHOR, 'commit', '-qm', 'snapshot');
  return { root, commit: runTool(root, 'git', 'rev-parse', 'HEAD').trim() };
}

test('pre-commit installs the hooks, blocks a focused test and a deleted one, and passes other commits', () => {
  const hook = snapshot();
  const config = PRE_COMMIT.replace(/https:\S+/, hook.root).replace('REF', hook.commit);
  const cwd = repositoryOf({ '.pre-commit-config.yaml': config });
  const env = { ...toolEnvironment(), PRE_COMMIT_HOME: writeProject({}), npm_config_prefer_offline: 'true' };
  const commit = (files) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    runTool(cwd, 'git', 'add', '-A');
    const { status, stdout, stderr } = spawnSync('git', [...AUTHOR, 'commit', '-m', 'change'], {
      cwd,
      env,
      encoding: 'utf8',
    });
    return { status, output: stdout + stderr };
  };
  assert.equal(spawnSync('pre-commit', ['install'], { cwd, env }).status, 0);

  const blocked = commit({ '-a b.test.js': `it.only${body}` });
  assert.equal(blocked.status, 1);
  assert.match(blocked.output, /critical\[focused-test\]/);
  for (const files of [{ '-a b.test.js': `it${body}` }, { 'add.js': 'export const add = (a, b) => a + b;\n' }]) {
    const { status, output } = commit(files);
    assert.equal(status, 0, output);
    assert.match(output, /testworth\.+Passed\ntestworth diff\.+Passed/);
  }
  rmSync(join(cwd, '-a b.test.js'));
  const deleted = commit({});
  assert.equal(deleted.status, 1);
  assert.match(deleted.output, /high\[test-removed\]/);
});

test('actionlint passes the documented workflows, and knows the inputs of the action', () => {
  const lint = (step) => {
    const cwd = repositoryOf({
      'testworth/action.yml': readFileSync(join(CHECKOUT, 'action.yml')),
      '.github/workflows/printed.yml': WORKFLOW,
      '.github/workflows/shards.yml': /## Shards[^]*?```yaml\n([^]*?)```/.exec(
        readFileSync(join(CHECKOUT, 'docs/ci.md'), 'utf8'),
      )[1],
      '.github/workflows/local.yml': WORKFLOW.replace('OWNER/testworth@REF', `./testworth\n        ${step}`),
    });
    const env = { ...process.env, PATH: [join(TOOLS, 'actionlint', 'bin'), process.env.PATH].join(delimiter) };
    return spawnSync('actionlint', [], { cwd, env, encoding: 'utf8' });
  };
  const { status, stdout } = lint(
    'with: { command: diff, accept-label: ok, paths: src, fail-on: high, base: origin/main, working-directory: app }',
  );
  assert.equal(status, 0, stdout);
  assert.match(lint('with: { failon: high }').stdout, /input "failon" is not defined/);
});
