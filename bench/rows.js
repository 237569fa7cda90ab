// Each row yields results: a title, the measured contestants, and the targets that they are held to.
import { basename, join } from 'node:path';
import { again, comingAndGoing } from './caching.js';
import { largeChange, medianCommit } from './changes.js';
import { audit, oxlint, testworth } from './contestants.js';
import { cachedCopy } from './folders.js';
import { generate } from './generate/index.js';
import { lastOutput, measure, scratch } from './measure.js';
import { median } from './median.js';
import { PROVING } from './proving.js';
import { RUNNING } from './running.js';
import { inTurns, spread, target } from './statistics.js';
import { store } from './store.js';

const LEAST_MEGABYTES = 15;
const LIKE_OURS = ['no-focused-tests', 'no-disabled-tests', 'expect-expect', 'valid-expect', 'no-identical-title'].map(
  (name) => `jest/${name}`,
);
const HOOK_FILES = 5;
const JSON_FORMAT = ['--format', 'json'];

/** For each language, the suite with the most test code. */
function largest(suites, isWanted) {
  const ascending = suites.filter(({ language }) => isWanted(language)).toSorted((a, b) => a.megabytes - b.megabytes);
  return new Map(ascending.map((suite) => [suite.language, suite])).values();
}

const isScript = (language) => language === 'javascript';

function uncached({ root, scope }) {
  return { name: 'testworth', run: () => audit(root, [...scope, '--no-cache', ...JSON_FORMAT]) };
}

function tooSmall({ megabytes }) {
  return megabytes < LEAST_MEGABYTES ? `the target is for ${LEAST_MEGABYTES} MB or more` : undefined;
}

function* full({ suites, turns }) {
  for (const suite of largest(suites(), isScript)) {
    const measured = inTurns([uncached(suite), oxlint(suite), oxlint(suite, LIKE_OURS)], turns);
    const targets = [target(measured[0].seconds / measured[1].seconds, 'times oxlint', 'at most', 7)];
    yield {
      title: `JavaScript and TypeScript, no cache: ${suite.label}`,
      measured,
      targets,
      unjudged: tooSmall(suite),
    };
  }
}

function* cached({ suites, turns }) {
  for (const suite of largest(suites(), isScript)) {
    const { root, cache, change } = cachedCopy(suite.root);
    const changed = spread(suite.files, turns.rounds + 1);
    const run = (round) => {
      change(changed[round % changed.length]);
      return audit(root, [...suite.scope, ...JSON_FORMAT], { cache });
    };
    const measured = inTurns([{ name: 'testworth', run }, oxlint({ ...suite, root })], turns);
    const targets = [target(measured[0].seconds / measured[1].seconds, 'times oxlint', 'at most', 2)];
    yield { title: `Cached, one file changed: ${suite.label}`, measured, targets, unjudged: tooSmall(suite) };
  }
}

function* languages({ suites, turns }) {
  for (const suite of largest(suites(), (language) => !isScript(language))) {
    yield {
      title: `${suite.language}, no cache: ${suite.label}`,
      measured: inTurns([uncached(suite)], turns),
      targets: [],
    };
  }
}

function* hook({ suites, turns }) {
  for (const folder of new Set(suites().map(({ root }) => root))) {
    const files = suites().flatMap((suite) => (suite.root === folder ? suite.files : []));
    const { root, cache, change, forget } = cachedCopy(folder);
    const audits = spread(files.toSorted(), HOOK_FILES).map((file) => ({
      name: file,
      run: () => {
        change(file);
        // Commits rarely name the same files, so a round must not gain from the one before.
        forget();
        return audit(root, [file], { cache, bare: true });
      },
    }));
    const middle = audits[audits.length >> 1].name;
    const cold = { name: `${middle}, no cache`, run: () => audit(root, [middle, '--no-cache'], { bare: true }) };
    const node = { name: 'node -e 0', run: () => measure(['-e', '0'], { bare: true }) };
    const measured = inTurns([node, ...audits, cold], turns);
    const ratios = measured.slice(1, -1).map(({ seconds }) => seconds / measured[0].seconds);
    const targets = [
      target(median(ratios), 'times node -e 0 for the median file', 'under', 8),
      target(Math.max(...ratios), 'times node -e 0 for the slowest file', 'under', 8),
    ];
    yield { title: `One changed file: ${basename(folder)}, ${files.length} test files`, measured, targets };
  }
}

function* scale({ sizes, seed, turns }) {
  const audits = sizes.map((tests, index) => {
    const root = join(scratch, `scale-${index}`);
    generate(root, tests, seed);
    const run = () => {
      const measured = uncached({ root, scope: [] }).run();
      const found = JSON.parse(lastOutput()).summary.tests;
      if (found !== tests) throw new Error(`The audit found ${found} of ${tests} tests.`);
      return measured;
    };
    return { name: `${tests.toLocaleString('en')} tests`, slow: true, run };
  });
  const measured = inTurns(audits, turns);
  const [small, large] = measured;
  const targets = [
    target(large.seconds / small.seconds, 'times the time', 'at most', (12 * sizes[1]) / (10 * sizes[0])),
    target(Math.max(small.megabytes, large.megabytes) / 1024, 'GB', 'under', 2),
  ];
  yield { title: 'Scale, no cache: generated repositories', measured, targets };
}

function* prune({ browserTests, turns }) {
  if (browserTests === undefined) return;
  // Outside git, a folder of tests would be its own root, with no application to compare them with.
  const root = /^(.*)[\\/](?:spec|tests?|cypress|e2e)(?:[\\/]|$)/.exec(browserTests)?.[1] ?? browserTests;
  const args = ['prune', browserTests, '--root', root, '--run-dir', join(scratch, 'prune'), ...JSON_FORMAT];
  const measured = inTurns([{ name: 'testworth', run: () => testworth(args) }], turns);
  const { rows, lacked } = JSON.parse(lastOutput());
  const title = `Prune: ${basename(browserTests)}, ${rows.length} tests`;
  yield { title, measured, targets: [target(measured[0].seconds, 's', 'at most', 10)], unjudged: lacked[0] };
}

export const ROWS = {
  full,
  cached,
  languages,
  hook,
  again,
  files: comingAndGoing,
  scale,
  prune,
  commit: medianCommit,
  change: largeChange,
  ...RUNNING,
  ...PROVING,
  store,
};
