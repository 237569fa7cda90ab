import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lastOutput, measure, scratch } from './measure.js';

const here = (path) => join(import.meta.dirname, path);
const readJson = (path) => JSON.parse(readFileSync(here(path), 'utf8'));
const CLI = here(`../${readJson('../package.json').bin.testworth}`);
const OXLINT = here('../node_modules/oxlint/bin/oxlint');
const LINTED = [0, 1];

export function testworth(args, options) {
  return measure([CLI, ...args], options);
}

export function audit(root, args, options) {
  return testworth(['audit', ...args, '--root', root, '--fail-on', 'never'], { cwd: root, ...options });
}

export function bareParse({ root, language, files }) {
  const list = join(scratch, `${language}.json`);
  writeFileSync(list, JSON.stringify(files));
  return { name: 'bare parse', run: () => measure([here('bare-parse.js'), language, list], { cwd: root }) };
}

/** With the rules that its Jest and Vitest plugins turn on by default, and no others. */
export function oxlint({ root, files }) {
  const plugins = ['jest', 'vitest'];
  measure([OXLINT, '--rules', '--format', 'json'], { cwd: scratch });
  const rules = JSON.parse(lastOutput())
    .filter(({ scope, category }) => plugins.includes(scope) && category === 'correctness')
    .map(({ scope, value }) => [`${scope}/${value}`, 'warn']);
  const config = join(scratch, 'oxlint.json');
  writeFileSync(
    config,
    JSON.stringify({ plugins, categories: { correctness: 'off' }, rules: Object.fromEntries(rules) }),
  );
  const args = [OXLINT, '--config', config, '--disable-nested-config', '--no-ignore', '--format', 'json', ...files];
  const run = () => {
    const measured = measure(args, { cwd: root, statuses: LINTED });
    expectAll('oxlint', JSON.parse(lastOutput()).number_of_files, files);
    return measured;
  };
  return { name: `oxlint ${readJson('../node_modules/oxlint/package.json').version}, ${rules.length} rules`, run };
}

export function eslint({ root, files }) {
  const main = here('node_modules/eslint/bin/eslint.js');
  if (!existsSync(main)) {
    const { status } = spawnSync('npm ci --include=dev --ignore-scripts', {
      cwd: here('.'),
      shell: true,
      stdio: ['ignore', 2, 2],
    });
    if (status !== 0) throw new Error('ESLint could not be installed. Run npm ci in bench/.');
  }
  const args = [main, '--config', here('eslint-rules.js'), '--no-ignore', '--no-inline-config', '--format', 'json'];
  const run = () => {
    const measured = measure([...args, ...files], { cwd: root, statuses: LINTED });
    expectAll('ESLint', JSON.parse(lastOutput()).length, files);
    return measured;
  };
  return { name: `ESLint ${readJson('node_modules/eslint/package.json').version}`, slow: true, run };
}

function expectAll(tool, count, files) {
  if (count !== files.length) throw new Error(`${tool} read ${count} of ${files.length} files.`);
}
