// A target has seeds, each a sound project with the files that may be damaged, and the steps to put it through.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { list } from '../../dist/index.js';
import { seededRandom } from '../../scripts/random.js';
import { SAMPLES, textOf } from '../coverage/samples.js';
import { parseCase } from '../support/case.js';
import { writeProject } from '../support/project.js';
import { caseNames } from '../support/run-case.js';
import { runSteps } from './commands.js';
import { mutate } from './mutate.js';
import { RAILS, WEB } from './prune-seeds.js';
import { RESULT_SEEDS } from './result-seeds.js';

const LANGUAGES = ['js', 'python', 'go', 'rust', 'ruby', 'java', 'kotlin', 'swift', 'csharp'];
const MOST_SEED_BYTES = 50_000;
const SHOP = {
  'package.json': '{ "devDependencies": { "vitest": "3" } }',
  'src/cart.js': 'export function add(count) {\n  return count ? count + 1 : 0;\n}\nexport const clear = () => 0;\n',
  'cart.test.js':
    "it('adds', () => { expect(add(1)).toBe(2); });\nit('sums', () => {});\nit.only('waits', () => {});\n",
};
const CONFIG = {
  version: 1,
  tests: ['checks/**/*.{js,ts}'],
  sources: ['src/**'],
  ignore: ['vendor/[a-c]*'],
  layers: { unit: ['*.test.js'], e2e: ['e2e'] },
  rules: { 'empty-test': 'high', 'debug-output': 'off' },
  assertions: ['verify*', 'check.that'],
  thresholds: { sleepMs: 100, skippedPercent: 5 },
  failOn: 'high',
  smoke: { timeBudgets: { T0: 60 }, criticalFlows: ['cart'], overrides: { '*.test.js': { tier: 'T1' } } },
};

const seed = (files, pattern = /./) => ({ files, open: Object.keys(files).filter((name) => pattern.test(name)) });
const reports = (texts) => texts.map((report) => seed({ ...SHOP, report }, /^report$/));
const pruning = (files, pattern, path) => ({ seeds: [seed(files, pattern)], steps: [['prune', path]] });

/** A seed whose open file is one that testworth itself wrote. `later` are changes that give the next run more to do. */
async function written(files, step, pattern, later = {}) {
  const root = writeProject(files);
  await runSteps(root, [step]);
  const file = readdirSync(root, { recursive: true }).find((path) => pattern.test(path));
  return { files: { ...files, ...later, [file]: readFileSync(join(root, file)) }, open: [file] };
}

function casesOf(language) {
  return caseNames()
    .filter((name) => name.startsWith(`${language}/`))
    .map((name) => seed(parseCase(readFileSync(join(import.meta.dirname, '../cases', name), 'utf8')).files));
}

export async function ownTargets() {
  const more = { 'till.test.js': "it('opens', () => {});\n" };
  const sheet = await written(WEB, ['prune', 'cypress/e2e'], /\.csv$/);
  const config = seed({ ...SHOP, 'testworth.config.json': JSON.stringify(CONFIG, null, 1) }, /config/);
  return {
    ...Object.fromEntries(
      LANGUAGES.map((name) => [name, { seeds: casesOf(name), copies: 4, steps: [['audit'], ['mocks']] }]),
    ),
    coverage: { seeds: reports(Object.keys(SAMPLES).map(textOf)), steps: [['coverage']] },
    results: { seeds: reports(RESULT_SEEDS), steps: [['results']] },
    config: { seeds: [config], steps: [['audit'], ['smoke']] },
    baseline: { seeds: [await written(SHOP, ['record'], /baseline/, more)], steps: [['audit'], ['record']] },
    backlog: { seeds: [await written(SHOP, ['backlog'], /\.md$/, more)], steps: [['backlog']] },
    plan: { seeds: [await written(SHOP, ['smoke'], /plan\.yaml$/, more)], steps: [['smoke']] },
    specs: { ...pruning(RAILS, /^spec/, 'spec/system'), copies: 4 },
    routes: pruning(RAILS, /^config/, 'spec/system'),
    views: pruning(RAILS, /books\/.*\.erb$|layouts/, 'spec/system'),
    controllers: pruning(RAILS, /controllers\/books|models\/book\.rb/, 'spec/system'),
    web: { ...pruning(WEB, /\.[jt]sx?$/, 'cypress/e2e'), copies: 4 },
    verify: { seeds: [sheet], steps: [['verify', sheet.open[0]]] },
  };
}

/** A target for each kind of test file in a folder, which is only read. */
export async function folderTargets(root) {
  const { tests } = await list({ root, cwd: root });
  const targets = {};
  for (const file of new Set(tests.map((test) => test.file))) {
    if (statSync(join(root, file)).size > MOST_SEED_BYTES) continue;
    const target = (targets[`folder${extname(file)}`] ??= { seeds: [], copies: 4, steps: [['audit']] });
    target.seeds.push(seed({ [file]: readFileSync(join(root, file)) }));
  }
  return targets;
}

/** A name beside the file's that is still a test's, if the file's was. */
function siblingOf(file, number) {
  return file.replace(/(?<=^|\/)(test_?)?(?=[^/]*$)/i, `$1Copy${number}`);
}

/**
 * The input that a name stands for: a seed with one of its open files damaged, and about a third of the others.
 * Damaged `copies` of test files join them, since one more file costs much less than one more run.
 */
export function inputOf({ seeds, steps, copies = 0 }, name) {
  const random = seededRandom(name);
  const { files, open } = random.pick(seeds);
  const damaged = (file) => {
    const donor = random.pick(seeds);
    return mutate(files[file], donor.files[random.pick(donor.open)], random);
  };
  const first = random.pick(open);
  const input = { ...files };
  for (const file of open) if (file === first || random.below(3) === 0) input[file] = damaged(file);
  const tests = open.filter((file) => /test|spec|\.cy\./i.test(file));
  for (let number = 0; number < copies && tests.length > 0; number++) {
    const file = random.pick(tests);
    input[siblingOf(file, number)] = damaged(file);
  }
  return { files: input, steps };
}
