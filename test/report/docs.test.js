import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { rules } from '../../dist/index.js';
import { generatedFiles, RULE_PAGES } from '../../scripts/generated-files.js';
import { auditProject, runCli } from '../support/project.js';

const repository = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(repository, path), 'utf8').replaceAll('\r\n', '\n');

const EXAMPLE_PROJECTS = {
  js: { marker: { 'package.json': { devDependencies: { vitest: '*' } } }, name: (stem) => `${stem}.test.js` },
  python: { marker: { 'pytest.ini': '[pytest]\n' }, name: (stem) => `test_${stem}.py` },
  go: { marker: { 'go.mod': 'module example.com/shop\n' }, name: (stem) => `${stem}_test.go` },
};

async function fires({ id, example }, code) {
  const { marker, name } = EXAMPLE_PROJECTS[example.language];
  const stems = id === 'multiple-focused-files' ? ['cart', 'order'] : ['cart'];
  const report = await auditProject({ ...marker, ...Object.fromEntries(stems.map((stem) => [name(stem), code])) });
  assert.notEqual(report.summary.tests, 0, 'the example declares no test');
  return report.findings.some(({ rule, confidence }) => rule === id && confidence !== 'low');
}

for (const rule of rules().rules.filter(({ example }) => example)) {
  test(`${rule.id} fires on its bad example, and not on its good one`, async () => {
    const fired = { bad: await fires(rule, rule.example.bad), good: await fires(rule, rule.example.good) };
    assert.deepEqual(fired, { bad: true, good: false });
  });
}

test('the rule pages and the JSON Schema are current (`npm run docs` writes them)', () => {
  const paths = ['schema.json', ...readdirSync(join(repository, RULE_PAGES)).map((name) => `${RULE_PAGES}/${name}`)];
  const generated = generatedFiles();
  const stale = [...new Set([...paths, ...Object.keys(generated)])].filter(
    (path) => !paths.includes(path) || read(path) !== generated[path],
  );
  assert.deepEqual(stale, []);
});

test('every flag is in docs/cli.md', () => {
  const flags = runCli(repository, ['--help']).stdout.match(/--[a-z-]+/g);
  assert.ok(flags.includes('--min-confidence'), 'the first help shows the options of audit');
  assert.deepEqual(
    flags.filter((flag) => !read('docs/cli.md').includes(`\`${flag}`)),
    [],
  );
});

test('every config key is in docs/configuration.md', () => {
  const keys = Object.keys(JSON.parse(read('schema.json')).properties);
  assert.deepEqual(
    keys.filter((key) => !read('docs/configuration.md').includes(`\`${key}`)),
    [],
  );
});

function anchorsOf(page) {
  const headings = read(page).match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every relative link in the docs leads to a file, and to its heading', () => {
  const pages = readdirSync(join(repository, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
  const broken = ['README.md', ...pages.map((name) => join('docs', name))].flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)]
      .filter(([, link, anchor]) => {
        const target = link ? join(dirname(page), link) : page;
        return !existsSync(join(repository, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test("every command's help has an example", () => {
  const commands = runCli(repository, ['--help']).stdout.match(/(?<=^ {2})\w+(?= \[options\])/gm);
  assert.ok(commands.includes('prune'));
  assert.deepEqual(
    commands.filter((name) => !runCli(repository, [name, '--help']).stdout.includes(`Examples:\n  testworth ${name}`)),
    [],
  );
});

test('the help opens on the three questions, and puts every other command under a heading', () => {
  const groups = runCli(repository, ['--help']).stdout.split('\n\n');
  const names = groups.map((group) => group.match(/(?<=^ {2})\w+(?= \[)/gm)).filter(Boolean);
  assert.deepEqual(names, [
    ['audit', 'diff', 'prove'],
    ['list', 'coverage', 'mocks', 'prune'],
    ['run', 'smoke', 'results', 'flaky'],
    ['init', 'mcp', 'rules', 'help'],
  ]);
});
