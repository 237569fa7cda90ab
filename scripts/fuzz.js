// Puts damaged inputs through testworth until the time is up, and exits 1 when one crashed or hung it.
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { supervise } from '../test/fuzz/supervisor.js';
import { folderTargets, inputOf, ownTargets } from '../test/fuzz/targets.js';
import { writeProject } from '../test/support/project.js';

function stop(problem) {
  console.error(
    `${problem}\nUsage: npm run fuzz -- [FOLDER] [--seed S] [--minutes M] [--only TARGET,...] [--input NAME]`,
  );
  process.exit(2);
}

const text = { type: 'string' };
const options = { seed: { ...text, default: '1' }, minutes: { ...text, default: '1' }, only: text, input: text };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (!(Number(values.minutes) > 0)) stop('--minutes takes a number above 0.');
if (positionals.length > 1) stop('Give one folder at most.');

const [folder] = positionals;
const targets = await (folder ? folderTargets(resolve(process.env.INIT_CWD ?? '.', folder)) : ownTargets());
const chosen = values.input?.split(':', 1) ?? values.only?.split(',') ?? Object.keys(targets);
if (chosen.length === 0) stop(`There is no test file in ${folder}.`);
if (chosen.some((name) => !Object.hasOwn(targets, name))) stop(`The targets are ${Object.keys(targets).join(', ')}.`);

const supervisor = supervise();
const tallies = chosen.map((target) => ({ target, read: 0, refused: 0, crash: 0, hang: 0, ms: 0 }));
const seen = new Set();
const deadline = performance.now() + Number(values.minutes) * 60_000;
do {
  // Each target gets the same share of the time.
  const tally = tallies.reduce((least, next) => (next.ms < least.ms ? next : least));
  const name =
    values.input ?? `${tally.target}:${values.seed}:${tally.read + tally.refused + tally.crash + tally.hang}`;
  const input = inputOf(targets[tally.target], name);
  const start = performance.now();
  const { kind, detail, failed } = await supervisor.run(input);
  tally.ms += Math.round(performance.now() - start);
  tally[kind]++;
  if (failed && !seen.has(tally.target + detail)) {
    seen.add(tally.target + detail);
    const saved = mkdtempSync(join(tmpdir(), 'testworth-fuzz-'));
    cpSync(writeProject(input.files), saved, { recursive: true });
    console.log(`${kind} on ${name} (${input.steps.flat().join(' ')}), saved in ${saved}\n${detail}\n`);
    process.exitCode = 1;
  }
} while (values.input === undefined && performance.now() < deadline);
supervisor.close();
console.table(tallies);
