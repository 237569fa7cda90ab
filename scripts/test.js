// Runs test/**/*.test.js, or those whose path holds one of the arguments. The files are listed here because
// `node --test` takes no globs on Node 20, and no folders on Node 22.
// With --tools it runs test-tools/**/*.test.js instead, which need what scripts/install-tools.sh installs.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Projects as earlier releases left them, with test files of their own. */
const STORED = join('test', 'released', '/');
const folder = process.argv.includes('--tools') ? 'test-tools' : 'test';
const flags = process.argv.slice(2).filter((argument) => argument.startsWith('-') && argument !== '--tools');
const words = process.argv.slice(2).filter((argument) => !argument.startsWith('-'));
const files = readdirSync(folder, { recursive: true })
  .map((name) => join(folder, name))
  .filter(
    (path) =>
      path.endsWith('.test.js') &&
      !path.startsWith(STORED) &&
      (words.length === 0 || words.some((word) => path.includes(word))),
  )
  .toSorted();

if (files.length === 0) {
  console.error(`No test file matches: ${words.join(' ')}`);
  process.exit(2);
}
const args = ['--test', '--test-reporter=spec', ...flags, ...files];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
