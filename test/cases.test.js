import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { SUPPORT_PAGE, supportPage } from '../scripts/support-matrix.js';
import { caseNames, runCase } from './support/run-case.js';

const words = process.env.CASES?.split(/[\s,]+/) ?? [''];
const names = caseNames().filter((name) => words.some((word) => name.includes(word)));
const outcomes = new Map();

/** The support page needs every outcome too, and no case has to run twice for it. */
function outcomeOf(name) {
  if (!outcomes.has(name)) outcomes.set(name, runCase(name));
  return outcomes.get(name);
}

test('there are cases to run', () => {
  assert.notDeepEqual(names, []);
});

for (const name of names) {
  test(name, async () => {
    assert.deepEqual((await outcomeOf(name)).problems, []);
  });
}

test(`${SUPPORT_PAGE} is current`, { skip: process.env.CASES !== undefined && 'it needs every case' }, async () => {
  const written = readFileSync(join(import.meta.dirname, '..', SUPPORT_PAGE), 'utf8').replaceAll('\r\n', '\n');
  const isCurrent = written === (await supportPage(outcomeOf));
  assert.ok(isCurrent, `${SUPPORT_PAGE} is not what the cases prove: mend any that fail, then run \`npm run docs\``);
});
