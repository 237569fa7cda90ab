// Measures the recall of `no-assertion`: takes the checks out of random tests in a scratch copy, and audits that.
// usage: node scripts/recall.js [--sample 40] [--seed 1] REPOSITORY...
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { audit } from '../dist/index.js';
import { contains, unlabelled, walk } from '../dist/model/traverse.js';
import { openWorkspace, readTestFiles } from '../dist/workspace/index.js';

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

function editsFor({ behaviour: { checks } }, { text, facts }) {
  const outermost = checks.filter((check, index) => !checks.some((other, at) => at < index && holds(other, check)));
  return outermost.map((check) => {
    const kept = actionsIn(check, checks, facts).map(({ start, end }) => text.slice(start, end));
    const semicolon = text[check.end - 1] === ';' ? ';' : '';
    return { start: check.start, end: check.end, text: `noted(${kept.join(', ')})${semicolon}` };
  });
}

async function sampleTests(root, size, seed) {
  const workspace = await openWorkspace({ root });
  const byLanguage = new Map();
  await readTestFiles(workspace, 'behaviour', ({ file }) => {
    if (file.language === 'other') return;
    const code = workspace.linker.sources.parse(file.path);
    const tests = byLanguage.get(file.language) ?? [];
    byLanguage.set(file.language, tests);
    for (const test of file.tests.filter(({ behaviour }) => behaviour?.checks.length > 0)) {
      const rank = createHash('sha256').update(`${seed} ${test.id}`).digest('hex');
      tests.push({ rank, id: test.id, name: test.name, path: file.path, text: code.text, edits: editsFor(test, code) });
    }
  });
  return [...byLanguage].map(([language, tests]) => [
    language,
    tests.toSorted((a, b) => (a.rank < b.rank ? -1 : 1)).slice(0, size),
  ]);
}

function strip(copy, tests) {
  for (const path of new Set(tests.map((test) => test.path))) {
    const own = tests.filter((test) => test.path === path);
    const edits = own.flatMap((test) => test.edits).toSorted((a, b) => b.start - a.start);
    const text = edits.reduce(
      (whole, edit) => whole.slice(0, edit.start) + edit.text + whole.slice(edit.end),
      own[0].text,
    );
    writeFileSync(join(copy, path), text);
  }
}

/** Each test's outcome. One that is quiet and not unsure may rightly be: a helper or a hook can still check for it. */
async function outcomes(copy, tests) {
  const paths = [...new Set(tests.map((test) => test.path))];
  const { findings } = await audit({ root: copy, cwd: copy, paths });
  const places = new Map();
  await readTestFiles(await openWorkspace({ root: copy, cwd: copy, paths }), 'behaviour', ({ file, lines }) => {
    for (const test of file.tests) places.set(test.id, { line: lines.lineAt(test.nameStart), test });
  });
  return tests.map(({ id, path }) => {
    const { line, test } = places.get(id) ?? {};
    const finding = findings.find((f) => f.rule === 'no-assertion' && f.file === path && f.line === line);
    const place = `${path}:${line}`;
    if (finding) return { place, outcome: finding.confidence === 'low' ? 'unsure' : 'reported', why: finding.message };
    if (!test?.behaviour) return { place, outcome: 'broken', why: 'taking the checks out broke its syntax' };
    return {
      place,
      outcome: 'still checks',
      why: test.behaviour.checks.length > 0 ? 'in its own text' : 'through a helper, a hook or the runner',
    };
  });
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sample: { type: 'string', default: '40' }, seed: { type: 'string', default: '1' } },
});
for (const root of positionals.map((path) => resolve(path))) {
  const copy = mkdtempSync(join(tmpdir(), 'testworth-recall-'));
  try {
    cpSync(root, copy, { recursive: true, filter: (path) => !['.git', 'node_modules'].includes(basename(path)) });
    for (const [language, tests] of await sampleTests(root, Number(values.sample), values.seed)) {
      if (tests.length === 0) continue;
      strip(copy, tests);
      const results = await outcomes(copy, tests);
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
