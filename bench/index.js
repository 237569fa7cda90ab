// Measures testworth against its speed targets, and exits 1 when one is missed. docs/development.md describes the rows.
import { realpathSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { suitesOf } from './folders.js';
import { generate } from './generate/index.js';
import { scratch } from './measure.js';
import { projectAt } from './projects.js';
import { ROWS } from './rows.js';

const USAGE = `Usage: npm run bench -- [FOLDER...] [--only ${Object.keys(ROWS).join(',')}] [--rounds N]
         [--slow-rounds N] [--sizes SMALL,LARGE] [--prune FOLDER] [--project FOLDER]... [--break FILE]...
         [--tests N] [--seed S]
       npm run bench -- --generate FOLDER [--tests N] [--seed S]`;
const text = (fallback) => ({ type: 'string', ...(fallback && { default: fallback }) });
const OPTIONS = {
  only: text(),
  rounds: text('5'),
  'slow-rounds': text('1'),
  sizes: text('100000,1000000'),
  prune: text(),
  project: { ...text(), multiple: true, default: [] },
  break: { ...text(), multiple: true, default: [] },
  generate: text(),
  tests: text('20000'),
  seed: text('1'),
};

// npm runs a script in the package's folder, wherever it was called.
const fromCaller = (path) => resolve(process.env.INIT_CWD ?? '.', path);

function count(given, flag) {
  if (!/^[1-9]\d*$/.test(given)) throw new Error(`--${flag} takes whole numbers from 1 up, not "${given}".\n${USAGE}`);
  return Number(given);
}

function inputsOf(values, positionals) {
  const folders = positionals.map((folder) => realpathSync(fromCaller(folder)));
  const [small, large = ''] = values.sizes.split(',');
  let suites, projects;
  const findSuites = () => {
    if (folders.length > 0) return folders.flatMap(suitesOf);
    const root = join(scratch, 'generated');
    generate(root, count(values.tests, 'tests'), values.seed);
    return suitesOf(root);
  };
  return {
    suites: () => (suites ??= findSuites()),
    projects: () => (projects ??= values.project.map((folder) => projectAt(realpathSync(fromCaller(folder))))),
    broken: values.break,
    turns: { rounds: count(values.rounds, 'rounds'), slowRounds: count(values['slow-rounds'], 'slow-rounds') },
    sizes: [count(small, 'sizes'), count(large, 'sizes')],
    seed: values.seed,
    browserTests: values.prune && fromCaller(values.prune),
  };
}

function print({ title, measured, notes = [], targets, unjudged }) {
  console.log(`\n${title}`);
  for (const { name, seconds, megabytes, rounds } of measured) {
    const peak = megabytes > 0 ? `${megabytes.toFixed(0)} MB` : '';
    console.log(`${seconds.toFixed(3).padStart(10)} s ${peak.padStart(8)}  median of ${rounds}  ${name}`);
  }
  for (const note of notes) console.log(`  ${note}`);
  for (const { text, holds } of targets) {
    console.log(`  ${unjudged ? `not judged, as ${unjudged}` : holds ? 'holds' : 'MISSED'}: ${text}`);
  }
}

function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.generate !== undefined) {
    generate(fromCaller(values.generate), count(values.tests, 'tests'), values.seed);
    return;
  }
  const names = values.only?.split(',') ?? Object.keys(ROWS).filter((name) => name !== 'prune' || values.prune);
  const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown !== undefined) throw new Error(`There is no row "${unknown}".\n${USAGE}`);
  const inputs = inputsOf(values, positionals);
  const machine = `${availableParallelism()} x ${cpus()[0]?.model}, ${(totalmem() / 2 ** 30).toFixed(0)} GB`;
  console.log(`${machine}, ${process.platform}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
  for (const name of names) {
    let isMeasured = false;
    for (const result of ROWS[name](inputs)) {
      print(result);
      isMeasured = true;
      if (!result.unjudged && result.targets.some(({ holds }) => !holds)) process.exitCode = 1;
    }
    if (!isMeasured) console.log(`\n${name}: not measured, as no folder was given that has such tests`);
  }
}

try {
  main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
