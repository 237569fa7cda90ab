import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawnSync } from 'node:child_process';
import { writeProject } from '../support/project.js';

/** A project with one configured suite for each script, whose result file is NAME.xml. */
export function scriptedProject(scripts, settings = {}, files = {}) {
  const suites = Object.keys(scripts).map((name) => ({
    name,
    command: [process.execPath, `${name}.cjs`],
    results: [`${name}.xml`],
    ...settings,
  }));
  const sources = Object.entries(scripts).map(([name, script]) => [
    `${name}.cjs`,
    `const fs = require('node:fs');
    const report = (cases) => fs.writeFileSync('${name}.xml', '<testsuite name="">' + cases + '</testsuite>');
    const PASS = '<testcase name="adds"/>';
    const FAIL = '<testcase name="rounds"><failure message="1 is not 2"/></testcase>';
    ${script}`,
  ]);
  return writeProject({ 'testworth.config.json': { run: { suites } }, ...Object.fromEntries(sources), ...files });
}

/** A suite as its status, its counts (passed/failed/skipped) and the names of its failures. */
export function brief({ status, passed, failed, skipped, failures }) {
  return [status, `${passed}/${failed}/${skipped}`, ...failures.map(({ name }) => name)];
}

/** A script that leaves its pid in NAME.pid and never ends. */
export function lingering(name, first = '') {
  return `${first}; const files = require('node:fs');
    files.writeFileSync('${name}.tmp', String(process.pid)); files.renameSync('${name}.tmp', '${name}.pid');
    setInterval(() => {}, 1000);`;
}

/** Code that starts a script as a child. */
export function starting(script, options) {
  return `require('node:child_process').spawn(process.execPath, ['-e', ${JSON.stringify(script)}], ${options}).unref();`;
}

export async function untilStarted(root, names) {
  while (!names.every((name) => existsSync(join(root, `${name}.pid`)))) await sleep(20);
}

/** Which of the lingering scripts still run. A zombie has ended. */
export function survivors(root, names) {
  return names.filter((name) => {
    const pid = readFileSync(join(root, `${name}.pid`), 'utf8');
    const { stdout } = spawnSync('ps', ['-o', 'state=', '-p', pid], { encoding: 'utf8' });
    return /^\s*[^Z\s]/.test(stdout);
  });
}
