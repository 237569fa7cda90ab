import assert from 'node:assert/strict';
import { run } from '../../dist/index.js';
import { writeProject } from '../../test/support/project.js';
import { toolEnvironment } from './tools.js';

/** The report of a run in a folder, with the installed tools on the PATH. */
export async function reportIn(root, options = {}, env = {}) {
  const changes = { PATH: toolEnvironment().PATH, VIRTUAL_ENV: '', ...env };
  const before = { ...process.env };
  Object.assign(process.env, changes);
  try {
    return await run({ root, cwd: root, ...options });
  } finally {
    for (const name of Object.keys(changes)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

/** The only suite of a project. */
export async function suiteOf(description, options, env) {
  const { suites } = await reportIn(writeProject(description), options, env);
  assert.equal(suites.length, 1);
  return suites[0];
}

export function countsOf({ status, passed, failed, skipped }) {
  return `${status}: ${passed} passed, ${failed} failed, ${skipped} skipped`;
}

/** Each failure as its last name, its place and the first line of its message. */
export function failuresOf({ failures }) {
  return failures.map(({ name, file, line, message }) => [
    name.split(' > ').at(-1),
    `${file}:${line}`,
    message?.split('\n')[0],
  ]);
}

export function linesOf({ coverage }) {
  return [coverage?.linesCovered, coverage?.linesTotal];
}
