import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { cleanEnvironment } from '../../test/support/project.js';

const TOOLS = process.env.TESTWORTH_TOOLS || join(homedir(), '.cache', 'testworth-tools');
const NODE_MODULES = join(TOOLS, 'node', 'node_modules');
const REMEDY = 'Run scripts/install-tools.sh first.';

/** The environment in which the installed tools come first on the PATH. */
export function toolEnvironment() {
  const path = [join(NODE_MODULES, '.bin'), join(TOOLS, 'python', 'bin'), process.env.PATH].join(delimiter);
  return cleanEnvironment({ PATH: path, NO_COLOR: '1', NODE_TEST_CONTEXT: undefined });
}

/** Runs a tool that has to succeed, and gives what it printed. A tool that is missing fails the test. */
export function runTool(cwd, command, ...args) {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, env: toolEnvironment(), encoding: 'utf8' });
  assert.equal(error, undefined, `Cannot start ${command}. ${REMEDY}`);
  assert.equal(status, 0, `${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Lets a project import the installed npm packages. */
export function linkNodeModules(root) {
  assert.ok(existsSync(NODE_MODULES), `${NODE_MODULES} is missing. ${REMEDY}`);
  symlinkSync(NODE_MODULES, join(root, 'node_modules'));
}
