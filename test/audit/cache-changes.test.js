// Changes small projects at random, and compares each command's cached result with its uncached one.
// TESTWORTH_SEED chooses other changes, and TESTWORTH_ROUNDS makes more of them.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { test } from 'node:test';
import { audit, list, mocks, smoke } from '../../dist/index.js';
import { seededRandom } from '../../scripts/random.js';
import { splitFiles, writeProject } from '../support/project.js';
import { caseNames } from '../support/run-case.js';

const { TESTWORTH_SEED: SEED = '1', TESTWORTH_ROUNDS: ROUNDS = '2' } = process.env;
const STEPS = 6;
const COMMANDS = { audit, list, mocks, smoke: (options) => smoke({ ...options, write: false }) };

/** The cases in which files lean on each other. */
const PROJECTS = caseNames()
  .map((name) => {
    const text = readFileSync(join(import.meta.dirname, '../cases', name), 'utf8').replaceAll(/ ?«.*?»/g, '');
    return { name, files: splitFiles(text).files };
  })
  .filter(({ files }) => Object.keys(files).length > 2);

/** Each gives the new text by path; undefined removes the file. */
function changesOf({ pick, below }, files, original) {
  const paths = Object.keys(files);
  const path = pick(paths);
  const akin = pick(paths.filter((other) => posix.extname(other) === posix.extname(path)));
  const [folder, name] = [posix.dirname(path), posix.basename(path)];
  const elsewhere = pick([
    posix.join(posix.dirname(pick(paths)), name),
    posix.join(folder, pick(['a', 'z']) + name),
    posix.join(folder, name.replace(/[._]?(?:tests?|spec)_?/i, '')),
    posix.join(folder, name.replace(/\.\w+$/, '/index$&')),
  ]);
  const lines = files[path].split('\n');
  const lost = Object.keys(original).filter((one) => files[one] !== original[one]);
  const restored = Object.fromEntries(lost.map((one) => [one, original[one]]));
  const isFree = /\.\w+$/.test(elsewhere) && !paths.some((other) => `${other}/`.startsWith(`${elsewhere}/`));
  return [
    { [path]: lines.toSpliced(below(lines.length), 1).join('\n') },
    { [path]: files[path].replaceAll(/assert|expect|Error|Fatal/gi, 'note') },
    { [path]: files[akin] },
    ...(paths.length > 1 ? [{ [path]: undefined }, { [path]: undefined }] : []),
    ...(isFree ? [{ [elsewhere]: files[akin] }, { [path]: undefined, [elsewhere]: files[path] }] : []),
    ...(lost.length > 0 ? [restored, restored] : []),
  ];
}

function apply(root, files, change) {
  for (const [path, text] of Object.entries(change)) {
    if (text === undefined) {
      delete files[path];
      rmSync(join(root, path));
    } else {
      files[path] = text;
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  }
}

/** Compares every command, and counts the files that were read with the cache and without it. */
async function compare(root, history, counts) {
  for (const [name, command] of Object.entries(COMMANDS)) {
    const run = (cache) =>
      command({ root, cwd: root, cache, onProgress: () => (counts[cache] += 1) }).then(JSON.stringify, (error) => {
        if (error.name !== 'InputError') throw error;
        return error.message;
      });
    assert.equal(await run(true), await run(false), `${name} after ${history.join(', ')}`);
  }
}

for (const language of new Set(PROJECTS.map(({ name }) => posix.dirname(name)))) {
  test(`${language}: the cache changes no result, whatever is edited, added, removed or renamed`, async () => {
    const random = seededRandom(`${SEED} ${language}`);
    const counts = { true: 0, false: 0 };
    for (let round = 0; round < Number(ROUNDS); round += 1) {
      const { name, files: original } = random.pick(PROJECTS.filter((one) => one.name.startsWith(`${language}/`)));
      // Some are there from the start, and some come later.
      const files = Object.fromEntries(Object.entries(original).filter((_, at) => at === 0 || random.below(5) > 0));
      const [root, history] = [writeProject(files), [`${name} with ${Object.keys(files).join(' ')}`]];
      await compare(root, history, counts);
      for (let step = 0; step < STEPS; step += 1) {
        const change = random.pick(changesOf(random, files, original));
        history.push(...Object.entries(change).map(([path, text]) => `${text === undefined ? '-' : '+'}${path}`));
        apply(root, files, change);
        await compare(root, history, counts);
      }
    }
    assert.ok(counts.true < counts.false, 'the cache spared some files');
  });
}
