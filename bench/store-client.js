// One step on a generated record. Usage: node bench/store-client.js make|load|update FOLDER
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { linePrints } from '../dist/evidence/record/edits.js';
import { beginRecord, readRecord, writeRecord } from '../dist/evidence/record/index.js';
import { filesOnDisk } from '../dist/evidence/record/snapshot.js';
import { replaceStored } from '../dist/evidence/record/store.js';

const [step, root] = process.argv.slice(2);
const [TESTS, FILES, TEST_FILES] = [100_000, 15_000, 5000];
const [REGIONS, REACHED_FILES, LOADED_FILES] = [60, 25, 200];
const suiteName = 'vitest';
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const paths = times(FILES, (index) => `src/module${index}.ts`);
const regions = times(REGIONS, (index) => {
  const line = 5 * index + 1;
  if (index === 0) return { kind: 'module', line, endLine: 5 * REGIONS };
  return { kind: 'function', name: `function${index}`, line, endLine: line + 4, body: [line + 1, line + 3] };
});

let state = 1;
/** Lehmer's generator. Regular data would flatter any packing. */
const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
const functions = times(REGIONS - 1, (index) => index + 1);
const someRegions = () => functions.filter(() => below(3) === 0);

function declaredTest(index) {
  const [file, name] = [paths[index % TEST_FILES], `does the thing number ${index}`];
  return { id: `${file}::a group of tests::${name}`, file, suite: ['a group of tests'], name, line: 1 };
}

function make() {
  mkdirSync(join(root, 'src'));
  for (const path of paths) {
    const lines = times(5 * REGIONS, (index) => `${index % 5 === 0 ? '' : '  '}${below(1e9)}`);
    writeFileSync(join(root, path), lines.join('\n'));
  }
  const files = filesOnDisk(root, paths);
  for (const [path, file] of files)
    file.outline = () => ({ lines: linePrints(readFileSync(join(root, path))), regions });
  const tests = times(TESTS, (index) => ({
    ...declaredTest(index),
    suiteName,
    outcome: 'passed',
    duration: below(1e5) / 1e6,
    passes: 1,
    failures: 0,
    time: 1.7e12,
    hits: () => new Map(times(REACHED_FILES, () => [paths[below(FILES)], someRegions()])),
  }));
  const shared = times(TEST_FILES, (index) => ({
    suiteName,
    testFiles: [paths[index]],
    hits: () => new Map(paths.slice(index, index + LOADED_FILES).map((path) => [path, [0]])),
  }));
  replaceStored(
    root,
    { paths: [] },
    { time: 1, files, watched: new Map([[suiteName, new Set(paths)]]), tests, shared },
  );
}

/** Changes a line of one function, and records one test that reaches it. */
function update() {
  const [file] = paths;
  writeFileSync(
    join(root, file),
    readFileSync(join(root, file), 'utf8').split('\n').with(7, `  ${Date.now()}`).join('\n'),
  );
  const declared = times(TESTS, declaredTest);
  const [test] = declared;
  const recording = { regions: new Map([[file, regions]]), traces: [{ test, hits: new Map([[file, [1]]]) }] };
  const launches = [{ tests: [{ ...test, status: 'passed', duration: 0.01 }], recording }];
  const run = { suiteName, directory: '', declared, only: new Set([test.id]), launches };
  writeRecord(beginRecord({ root, files: paths, projects: [] }), [run]);
}

function load() {
  const { tests } = readRecord(root);
  if (tests.length !== TESTS || !tests.at(-1).hits()) throw new Error('The record has lost tests, or their reach.');
}

({ make, load, update })[step]();
