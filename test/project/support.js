import { spawnSync } from 'node:child_process';
import assert from 'node:assert/strict';
import { readLayout } from '../../dist/project/layout.js';
import { writeProject } from '../support/project.js';

export function layoutAt(root, settings = {}, scope = []) {
  return readLayout(root, { tests: [], sources: [], ignore: [], layers: {}, ...settings }, scope);
}

export function layoutOf(files, settings, scope) {
  return layoutAt(writeProject(files), settings, scope);
}

/** Writes an empty file for each path of `expected`, and answers `question` for each. */
export function answersFor(expected, question, others = {}, settings = {}) {
  const paths = Object.keys(expected);
  const layout = layoutOf({ ...Object.fromEntries(paths.map((path) => [path, ''])), ...others }, settings);
  return Object.fromEntries(paths.map((path) => [path, layout[question](path)]));
}

export function git(root, ...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  const { status, stderr } = spawnSync('git', args, { cwd: root, env, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
}
