import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeProject } from '../support/project.js';

const SETTINGS = ['user.name=t', 'user.email=t@example.invalid', 'commit.gpgsign=false', 'protocol.file.allow=always'];

export const CART = 'src/cart.test.js';
export const HEAD = "import { expect, it } from 'vitest';\nimport { tax, total } from './cart.js';\n\n";
export const TAXES = "it('taxes', () => {\n  expect(tax(100)).toBe(20);\n});\n\n";
export const TOTALS = "it('totals', () => {\n  expect(total([1, 2])).toBe(3);\n});\n";
export const SHOP = {
  'package.json': '{ "devDependencies": { "vitest": "*" } }\n',
  'src/cart.js':
    'export const total = (prices) => prices.reduce((a, b) => a + b, 0);\nexport const tax = (n) => n / 5;\n',
  [CART]: HEAD + TAXES + TOTALS,
};
export const WITHOUT_TAXES = { [CART]: HEAD + TOTALS };
export const LOOSENED = { [CART]: HEAD + TAXES + TOTALS.replace('toBe(3)', 'toBeDefined()') };

/** The checkout in a folder. In `write` and `commit`, null removes a file. */
export function checkoutAt(root) {
  const git = (...args) =>
    execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: root,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) {
      const path = join(root, name);
      mkdirSync(dirname(path), { recursive: true });
      if (text === null) rmSync(path);
      else writeFileSync(path, text);
    }
  };
  const commit = (files = {}) => {
    write(files);
    git('add', '-A');
    git('commit', '-qm', 'change', '--allow-empty');
    return git('rev-parse', 'HEAD');
  };
  const clone = (...flags) => {
    const folder = writeProject({});
    git('clone', '-q', ...flags, `file://${root}`, folder);
    return checkoutAt(folder);
  };
  return { root, git, write, commit, clone };
}

export function emptyRepository() {
  const repository = checkoutAt(writeProject({}));
  repository.git('init', '-qb', 'main');
  repository.git('config', 'uploadpack.allowFilter', 'true');
  return repository;
}

/** `main` has one commit, `base`, and the branch `work` is checked out there. */
export function branched(files = SHOP) {
  const repository = emptyRepository();
  const base = repository.commit(files);
  repository.git('checkout', '-qb', 'work');
  return { ...repository, base };
}
