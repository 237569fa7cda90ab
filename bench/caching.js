// The rows for the cache under each reading command. Their times are CPU, and each is held against a cold audit.
import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { audit, client, testworth } from './contestants.js';
import { cachedCopy } from './folders.js';
import { inTurns, spread, target } from './statistics.js';

const MOST_AUDITS = 0.25;
/** Below this, the start of the process is too much of a cold audit. */
const LEAST_SECONDS = 4;
const REPORT = ['--format', 'json'];

function resultOf(title, root, contestants, turns) {
  const cold = {
    name: 'audit, no cache',
    slow: true,
    run: () => audit(root, ['--no-cache', ...REPORT], { cpu: true }),
  };
  const measured = inTurns([cold, ...contestants], turns);
  const [{ seconds: whole }, ...others] = measured;
  return {
    title,
    measured,
    targets: others.map(({ name, seconds }) => target(seconds / whole, `audits for ${name}`, 'at most', MOST_AUDITS)),
    unjudged: whole < LEAST_SECONDS ? `the target is for a cold audit of ${LEAST_SECONDS} s or more` : undefined,
  };
}

export function* again({ suites, turns }) {
  for (const folder of new Set(suites().map(({ root }) => root))) {
    const { root, cache } = cachedCopy(folder);
    const options = { cwd: root, cache, cpu: true };
    const contestants = ['audit', 'list', 'mocks', 'smoke'].flatMap((command) => [
      { name: command, run: () => testworth([command, '--root', root, ...REPORT], { ...options, statuses: [0, 1] }) },
      ...['library', 'mcp'].map((way) => ({
        name: `${command}, ${way}`,
        run: () => client(way, command, {}, options),
      })),
    ]);
    yield resultOf(`A second run: ${basename(folder)}`, root, contestants, turns);
  }
}

export function* comingAndGoing({ suites, turns }) {
  for (const folder of new Set(suites().map(({ root }) => root))) {
    const { root, cache } = cachedCopy(folder);
    const tests = suites().flatMap((suite) => (suite.root === folder ? suite.files : []));
    const chosen = spread(tests.toSorted(), turns.rounds + 1);
    const run = () => audit(root, REPORT, { cache, cpu: true });
    const after = (name, change, undo) => ({
      name,
      run: (round) => {
        const path = join(root, chosen[round % chosen.length]);
        const other = join(dirname(path), basename(path).replace(/^(?:test_)?/, '$&Other'));
        run();
        change(path, other);
        const measured = run();
        undo(path, other);
        return measured;
      },
    });
    const aside = join(cache, 'removed');
    const contestants = [
      after('an added file', copyFileSync, (_, other) => rmSync(other)),
      after(
        'a removed file',
        (path) => renameSync(path, aside),
        (path) => renameSync(aside, path),
      ),
      after('a renamed file', renameSync, (path, other) => renameSync(other, path)),
    ];
    yield resultOf(`An audit after a test file came or went: ${basename(folder)}`, root, contestants, turns);
  }
}
