// The rows for `testworth diff`. Their times are CPU, git's included.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { audit, client, testworth } from './contestants.js';
import { generate } from './generate/index.js';
import { lastOutput, scratch } from './measure.js';
import { inTurns, target } from './statistics.js';

const [COMMITS, SEARCHED_COMMITS] = [21, 2000];
const FILES = 1000;
/** A generated file has 30 tests on average. */
const TESTS = 40 * FILES;
const REPORT = ['--format', 'json'];

function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
}

/** For each way to call diff, a function that measures one commit. */
function waysIn(root) {
  const options = { cwd: root, cpu: true };
  const flags = ['--root', root, '--fail-on', 'never', ...REPORT];
  return Object.entries({
    command: (commit) => testworth(['diff', '--base', `${commit}^`, '--head', commit, ...flags], options),
    library: (commit) => client('library', 'diff', { base: `${commit}^`, head: commit }, options),
    MCP: (commit) => client('mcp', 'diff', { base: `${commit}^`, head: commit }, options),
  });
}

function coldAudit(root, files) {
  return { name: 'audit, no cache', run: () => audit(root, [...files, '--no-cache', ...REPORT], { cpu: true }) };
}

function targetsOf([cold, ...ways], limit) {
  return ways.map(({ name, seconds }) =>
    target(seconds / cold.seconds, `audits through the ${name}`, 'at most', limit),
  );
}

/** The latest commits with one parent that touch one of these files. */
function commitsTouching(root, files) {
  const log = ['log', '--min-parents=1', '--max-parents=1', `-${SEARCHED_COMMITS}`, '--no-renames', '--relative'];
  return git(root, '-c', 'core.quotePath=false', ...log, '--name-only', '--format=%x00%H')
    .split('\0')
    .map((entry) => entry.split('\n'))
    .flatMap(([commit, ...paths]) => (paths.some((path) => files.has(path)) ? commit : []))
    .slice(0, COMMITS);
}

export function* medianCommit({ suites, turns }) {
  for (const root of new Set(suites().map((suite) => suite.root))) {
    const files = new Set(suites().flatMap((suite) => (suite.root === root ? suite.files : [])));
    const commits = existsSync(join(root, '.git')) ? commitsTouching(root, files) : [];
    if (commits.length === 0) continue;
    const ways = waysIn(root).map(([name, run]) => ({ name, run: (round) => run(commits[round % commits.length]) }));
    const contestants = [{ ...coldAudit(root, []), slow: true }, ...ways];
    const measured = inTurns(contestants, { ...turns, rounds: commits.length });
    yield {
      title: `diff, the median commit that touches tests, in CPU time: ${basename(root)}`,
      measured,
      targets: targetsOf(measured, 0.2),
    };
  }
}

/** Changes a number in one test of each of `FILES` files, and gives those files. */
function editTests(root) {
  testworth(['list', '--root', root, ...REPORT], { cwd: root });
  const edited = new Set();
  for (const { file, line, endLine } of JSON.parse(lastOutput()).tests) {
    if (edited.size === FILES || edited.has(file)) continue;
    const lines = readFileSync(join(root, file), 'utf8').split('\n');
    const at = lines.findLastIndex((text, index) => index >= line && index < endLine && /\b\d+\b/.test(text));
    if (at < 0) continue;
    writeFileSync(join(root, file), lines.with(at, lines[at].replace(/\b\d+\b/, '$&1')).join('\n'));
    edited.add(file);
  }
  return [...edited];
}

export function* largeChange({ seed, turns }) {
  const root = join(scratch, 'change');
  const commitAll = () => {
    const settings = ['user.name=bench', 'user.email=bench@example.test', 'commit.gpgsign=false', 'gc.auto=0'];
    git(root, 'add', '--all');
    git(root, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '--no-verify', '--message=.');
  };
  generate(root, TESTS, seed);
  git(root, 'init', '--quiet');
  commitAll();
  const files = editTests(root);
  commitAll();
  const ways = waysIn(root).map(([name, diff]) => {
    const run = () => {
      const measured = diff('HEAD');
      const found = JSON.parse(lastOutput()).summary.files;
      if (found !== FILES) throw new Error(`The ${name} found ${found} of ${FILES} changed files.`);
      return measured;
    };
    return { name, run };
  });
  const contestants = [coldAudit(root, files), ...ways].map((contestant) => ({ ...contestant, slow: true }));
  const measured = inTurns(contestants, turns);
  yield { title: `diff, ${FILES} generated test files, in CPU time`, measured, targets: targetsOf(measured, 2) };
}
