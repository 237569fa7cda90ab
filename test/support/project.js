import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TARGET_VARIABLES } from '../../dist/host/compared.js';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'testworth-')));
process.env.TESTWORTH_CACHE_DIR = join(scratch, 'cache');
// The pull request that these tests run in is not that of their projects.
for (const name of TARGET_VARIABLES) delete process.env[name];
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Splits a string in which each `-- path --` line starts a file. The indentation of the first such line is removed. */
export function splitFiles(text) {
  const indent = /^([ \t]*)-- .+ --$/m.exec(text)?.[1] ?? '';
  const [head, ...parts] = text.replaceAll(new RegExp(`^${indent}`, 'gm'), '').split(/^-- (.+) --\n/m);
  const files = {};
  for (let index = 0; index < parts.length; index += 2) files[parts[index]] = parts[index + 1].replace(/\n +$/, '\n');
  return { head, files };
}

/**
 * Writes a project into a new temporary folder, and returns that folder. The description is a string for `splitFiles`,
 * or an object from path to content: a string, a Buffer, or data to be written as JSON.
 */
export function writeProject(description) {
  const root = mkdtempSync(join(scratch, 'project-'));
  const files = typeof description === 'string' ? splitFiles(description).files : description;
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  return root;
}

async function callLibrary(command, description, options) {
  const library = await import('../../dist/index.js');
  const root = writeProject(description);
  return library[command]({ root, cwd: root, ...options });
}

export function auditProject(description, options = {}) {
  return callLibrary('audit', description, options);
}

export function listProject(description, options = {}) {
  return callLibrary('list', description, options);
}

/** The findings at medium or high confidence as `rule file:line`, in the report's order. */
export async function findingsOf(description, options = {}) {
  const { findings } = await auditProject(description, options);
  return findings.filter(({ confidence }) => confidence !== 'low').map((f) => `${f.rule} ${f.file}:${f.line}`);
}

/** The environment of a child process, without the caller's colour settings. */
export function cleanEnvironment(extra = {}) {
  return { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, ...extra };
}

/** Runs the built command in a folder. */
export function runCli(cwd, args = [], env = {}) {
  const options = { cwd, env: cleanEnvironment(env), encoding: 'utf8', maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  return { status, stdout, stderr };
}
