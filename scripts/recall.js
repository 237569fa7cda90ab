// Measures the recall of `no-assertion`: takes the checks out of random tests in a scratch copy, and audits that.
// usage: node scripts/recall.js [--sample 40] [--seed 1] REPOSITORY...
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { audit } from '../dist/index.js';
import { contains, unlabelled, walk } from '../dist/model/traverse.js';
import { openWorkspace, readTestFiles } from '../dist/analysis/workspace/index.js';

const MOST_ROUNDS = 25;

const holds = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;

/** The calls whose results a check looked at. They stay, as they would if a person deleted the assertion. */
function actionsIn(check, checks, facts) {
  let actions = [];
  for (const step of facts.steps.filter((candidate) => holds(candidate, check))) {
    walk(step, (code) => {
      if (code.kind !== 'chain' || code.start !== check.start || code.end !== check.end)
        return holds(code, check) || code.kind !== 'chain';
      actions = (code.links.find(({ args }) => args?.length)?.args ?? []).map(unlabelled);
      return false;
    });
  }
  return actions.filter(
    (code) =>
      code.kind === 'chain' &&
      code.links.some(({ args }) => args) &&
      !contains(code, (part) => part.kind === 'routine') &&
      !checks.some((other) => holds(code, other)),
  );
}

/** The edits that take out a test's own checks, or else the call through which a helper checks for it. */
function editsFor({ behaviour }, { text, facts }) {
  const checks = behaviour?.checks.length ? behaviour.checks : [behaviour?.checkedElsewhere.through ?? []].flat();
  const outermost = checks.filter((check, index) => !checks.some((other, at) => at < index && holds(other, check)));
  return outermost.map((check) => {
    const kept = actionsIn(check, checks, facts).map(({ start, end }) => text.slice(start, end));
    const semicolon = text[check.end - 1] === ';' ? ';' : '';
    return { start: check.start, end: check.end, text: `noted(${kept.join(', ')})${semicolon}` };
  });
}

async function readTests(root, paths) {
  const workspace = await openWorkspace({ root, cwd: root, paths });
  const tests = [];
  await readTestFiles(workspace, 'behaviour', ({ file, lines }) => {
    if (file.language === 'other') return;
    const code = workspace.linker.sources.parse(file.path);
    // Type tests and benchmarks are unsure by design.
    const isExcused = (test) => [...file.marks, ...test.marks].some(({ kind }) => kind === 'may-not-check');
    for (const test of file.tests) {
      const place = { path: file.path, line: lines.lineAt(test.nameStart), language: file.language };
      tests.push({ ...test, ...place, excused: isExcused(test), text: code.text, edits: editsFor(test, code) });
    }
  });
  return tests;
}

function sample(tests, size, seed) {
  const rank = ({ id }) => createHash('sha256').update(`${seed} ${id}`).digest('hex');
  const ranked = tests.filter(({ edits, excused }) => edits.length > 0 && !excused).map((test) => [rank(test), test]);
  return ranked
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, size)
    .map(([, test]) => test);
}

/** Strips until no check is left, since one helper's call can hide another's. Gives the tests as they are then. */
async function strip(copy, chosen) {
  const paths = [...new Set(chosen.map((test) => test.path))];
  const ids = new Set(chosen.map((test) => test.id));
  let tests = chosen;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const changed = new Set(tests.filter(({ edits }) => edits.length > 0).map((test) => test.path));
    if (changed.size === 0) break;
    for (const path of changed) {
      const own = tests.filter((test) => test.path === path);
      const edits = own.flatMap((test) => test.edits).toSorted((a, b) => b.start - a.start);
      writeFileSync(
        join(copy, path),
        edits.reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), own[0].text),
      );
    }
    const again = (await readTests(copy, [...changed])).filter(({ id }) => ids.has(id));
    tests = [...tests.filter((test) => !changed.has(test.path)), ...again];
  }
  const { findings } = await audit({ root: copy, cwd: copy, paths });
  return chosen.map((before) =>
    outcomeOf(tests.find(({ id }) => id === before.id) ?? { ...before, behaviour: undefined }, findings),
  );
}

function outcomeOf({ path, line, behaviour }, findings) {
  const finding = findings.find((f) => f.rule === 'no-assertion' && f.file === path && f.line === line);
  const place = `${path}:${line}`;
  if (finding) return { place, outcome: finding.confidence === 'low' ? 'unsure' : 'reported', why: finding.message };
  if (!behaviour) return { place, outcome: 'broken', why: 'taking the checks out broke its syntax' };
  return {
    place,
    outcome: 'still checks',
    why: behaviour.checkedElsewhere.through ? 'through helpers' : 'through a hook or the runner',
  };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string', default: '40' }, seed: { type: 'string', default: '1' } },
});
for (const root of positionals.map((path) => resolve(path))) {
  const copy = mkdtempSync(join(tmpdir(), 'testworth-recall-'));
  try {
    cpSync(root, copy, { recursive: true, filter: (path) => !['.git', 'node_modules'].includes(basename(path)) });
    const tests = await readTests(copy);
    for (const language of new Set(tests.map((test) => test.language))) {
      const chosen = sample(
        tests.filter((test) => test.language === language),
        Number(values.sample),
        values.seed,
      );
      if (chosen.length === 0) continue;
      const results = await strip(copy, chosen);
      const count = (outcome) => results.filter((result) => result.outcome === outcome).length;
      const counts = ['reported', 'unsure', 'still checks', 'broken'].map((outcome) => `${count(outcome)} ${outcome}`);
      console.log(`${basename(root)} ${language}: of ${results.length} stripped tests, ${counts.join(', ')}`);
      for (const { place, outcome, why } of results)
        if (outcome !== 'reported') console.log(`  ${outcome}: ${place} ${why}`);
    }
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
