import { readFileSync, writeFileSync } from 'node:fs';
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

/** Calls a command in a new process, through the `library` or `mcp`, on the folder `cwd`. */
export function client(way, command, given, options) {
  return measure([here('client.js'), way, options.cwd, command, JSON.stringify(given)], options);
}

/** With the rules that its Jest and Vitest plugins turn on by default, and no others. */
export function oxlint({ root, files }, only) {
  const plugins = ['jest', 'vitest'];
  measure([OXLINT, '--rules', '--format', 'json'], { cwd: scratch });
  const rules = JSON.parse(lastOutput())
    .filter(({ scope, category, value }) =>
      only
        ? only.includes(`${scope}/${value.replaceAll('_', '-')}`)
        : plugins.includes(scope) && category === 'correctness',
    )
    .map(({ scope, value }) => [`${scope}/${value}`, 'warn']);
  const config = join(scratch, `oxlint-${rules.length}.json`);
  writeFileSync(
    config,
    JSON.stringify({ plugins, categories: { correctness: 'off' }, rules: Object.fromEntries(rules) }),
  );
  const args = [OXLINT, '--config', config, '--disable-nested-config', '--no-ignore', '--format', 'json', ...files];
  const run = () => {
    const measured = measure(args, { cwd: root, statuses: LINTED });
    const count = JSON.parse(lastOutput()).number_of_files;
    if (count !== files.length) throw new Error(`oxlint read ${count} of ${files.length} files.`);
    return measured;
  };
  return { name: `oxlint ${readJson('../node_modules/oxlint/package.json').version}, ${rules.length} rules`, run };
}
