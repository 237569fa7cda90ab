// A small repository that holds every path that the manual's examples name.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const HEADER = "import assert from 'node:assert/strict';\nimport { it } from 'node:test';\n";
const PACKAGE = JSON.stringify({ type: 'module', scripts: { test: 'node --test' } });
const PASSING = "it('totals', () => {\n  console.log('here');\n  assert.equal(total([1, 2]), 3);\n});\n";
const UNCHECKED = [1, 2, 3, 4, 5, 6].map((n) => `it('adds ${n}', () => {\n  total([${n}]);\n});\n`).join('');
const SOURCE = 'export const total = (prices) => prices.reduce((a, b) => a + b, 0);\n';
const LCOV = 'SF:src/cart.js\nDA:1,1\nend_of_record\n';
const junit = (inside = '') =>
  `<testsuite name="cart"><testcase name="totals" file="src/cart.test.js" time="0.1">${inside}</testcase></testsuite>`;
const each = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));

const FILES = {
  ...each(['package.json', 'api/package.json'], PACKAGE),
  ...each(['src/cart.js', 'api/cart.js'], SOURCE),
  ...each(['lcov.info', 'out/lcov.info', 'artifacts/lcov.info', 'coverage/lcov.info'], LCOV),
  ...each(['junit.xml', 'monday.xml', 'wednesday/a.xml', 'reports/a.xml', 'build/test-results/a.xml'], junit()),
  'tuesday.xml': junit('<failure message="late"/>'),
  'coverage.xml':
    '<coverage><packages><package><classes><class filename="src/cart.js"><lines><line number="1" hits="1"/></lines></class></classes></package></packages></coverage>',
  'src/cart.test.js': `${HEADER}import { total } from './cart.js';\n${PASSING}${UNCHECKED}`,
  'api/cart.test.js': `${HEADER}import { total } from './cart.js';\n${PASSING}`,
  'config/routes.rb': 'Rails.application.routes.draw do\n  resources :users\nend\n',
  'spec/system/admin/users_spec.rb':
    "RSpec.describe 'users', type: :system do\n  it 'lists them' do\n    visit '/users'\n    expect(page).to have_content('Users')\n  end\nend\n",
  // The Ruby is there to be read; running it would need Rails.
  'testworth.config.json': JSON.stringify({ run: { exclude: ['rspec'] } }),
  '.gitignore': 'node_modules\n',
};

export function writeSample(folder) {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: folder });
  git('init', '-q');
  git('commit', '-qm', 'start', '--allow-empty');
  git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  git('add', '-A');
  git('commit', '-qm', 'cart');
}
