import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const MANIFEST = { 'package.json': { devDependencies: { vitest: '3' } } };
const SOUND = "it('adds', () => { expect(add(1, 2)).toBe(3); });\n";

function layered(counts, times = 1) {
  const files = Object.entries(counts).flatMap(([layer, count]) =>
    Array.from({ length: count * times }, (_, index) => [`test/${layer}/t${index}.test.js`, SOUND]),
  );
  return { ...MANIFEST, ...Object.fromEntries(files) };
}

const auditOf = (files, options) => {
  const root = writeProject(files);
  return audit({ root, cwd: root, ...options });
};

const SHAPES = [
  [{ integration: 1, e2e: 3 }, 'unit-absent', 'high'],
  [{ unit: 6, e2e: 4 }, 'inverted', 'medium'],
  [{ unit: 2, integration: 8 }, 'middle-heavy', 'medium'],
  [{ unit: 3 }, 'narrow', 'medium'],
  [{ unit: 7, integration: 2, e2e: 1 }, 'balanced', undefined],
  [{ unit: 7, e2e: 3 }, 'uneven', 'info'],
  [{ unit: 5, integration: 5 }, 'uneven', 'info'],
];
for (const [counts, verdict, severity] of SHAPES) {
  test(`the pyramid of ${JSON.stringify(counts)} is ${verdict}`, async () => {
    const { pyramid, findings } = await auditOf(layered(counts, 7));
    assert.deepEqual(
      [pyramid.verdict, findings.map((finding) => finding.severity)],
      [verdict, severity ? [severity] : []],
    );
  });
}

const EXCUSED = [
  ['the unit layer is broad', layered({ unit: 20, integration: 40 })],
  ['no path declares a layer', layered({ sums: 20 })],
  ['under 20 files', layered({ unit: 19 })],
  ['a library', { ...layered({ e2e: 20 }), 'package.json': { name: 'sums', exports: './index.js' } }],
  ['the counts of tests', { ...layered({ unit: 9, integration: 11 }), 'test/unit/t0.test.js': SOUND.repeat(30) }],
];
for (const [excuse, files] of EXCUSED) {
  test(`a pyramid is only information, given ${excuse}`, async () => {
    const { findings } = await auditOf(files);
    assert.deepEqual(
      findings.map(({ severity, message }) => [severity, message.includes(excuse)]),
      [['info', true]],
    );
  });
}

test('ranks by the protection that is lost, and a layer that is mostly skipped by itself', async () => {
  const { assessment } = await auditOf({
    ...MANIFEST,
    'a.test.js': `${SOUND.repeat(300)}it('sums', () => { add(1); });\ndescribe.skip('old', () => {\n${SOUND.repeat(8)}});\n`,
    'e2e/b.test.js': `${SOUND}describe.skip('pay', () => {\n${SOUND.repeat(3)}${SOUND.replace('it(', 'it.skip(')}});\n`,
  });
  assert.deepEqual(
    assessment.headlines.map(({ loss, severity }) => [loss, severity]),
    [
      ['4 of 5 e2e tests are skipped', 'medium'],
      ['8 tests are skipped', 'medium'],
      ['1 test checks nothing', 'high'],
    ],
  );
  assert.equal(assessment.ratings.find(({ area }) => area === 'hygiene').rating, 'weak');
});

for (const [severity, status, rating] of [
  ['critical', 'blocked', 'weak'],
  ['high', 'conditional', 'adequate'],
  ['medium', 'ready', 'strong'],
]) {
  test(`one ${severity} finding among many tests leaves its area ${rating}`, async () => {
    const files = { ...MANIFEST, 'a.test.js': `${SOUND.repeat(300)}it('sums', () => { add(1); });\n` };
    const { assessment } = await auditOf(files, { rules: { 'no-assertion': severity } });
    const assertions = assessment.ratings.find(({ area }) => area === 'assertions');
    assert.deepEqual([assessment.readiness.status, assertions.rating], [status, rating]);
  });
}

test('the pyramid of a part of a project is shown and not judged', async () => {
  const { pyramid, findings, checks } = await auditOf(layered({ unit: 2, e2e: 1 }), { paths: ['test/e2e'] });
  const { status } = checks.find(({ rule }) => rule === 'pyramid-shape');
  assert.deepEqual([pyramid.verdict, findings, status], ['unit-absent', [], 'not-applicable']);
});

const READINESS = [
  ['ready', SOUND],
  ['conditional', "it('adds', () => { add(1, 2); });\n"],
  ['blocked', SOUND.replace('it(', 'it.only(')],
];
for (const [status, code] of READINESS) {
  test(`a suite can be ${status} for release`, async () => {
    const { assessment } = await auditOf({ ...MANIFEST, 'a.test.js': code });
    assert.equal(assessment.readiness.status, status);
  });
}

test('rates each area, and names the worst things and the quick wins', async () => {
  const { assessment } = await auditOf({
    ...MANIFEST,
    'a.test.js': `${SOUND.replace('it(', 'it.only(')}it('sums', () => { add(1); });\nit('carries', () => { add(9); });\n`,
  });
  assert.deepEqual(
    assessment.ratings.map(({ area, rating }) => `${area} ${rating}`),
    [
      'coverage not-measured',
      'pyramid not-measured',
      'focus weak',
      'assertions weak',
      'determinism strong',
      'hygiene strong',
      'mocks strong',
    ],
  );
  assert.deepEqual(
    assessment.headlines.map(({ rule, count, line }) => [rule, count, line]),
    [
      ['focused-test', 1, 1],
      ['no-assertion', 2, 2],
    ],
  );
  assert.deepEqual(
    assessment.quickWins.map(({ rule, file }) => [rule, file]),
    [['focused-test', 'a.test.js']],
  );
});

test('--changed reports on the changed files alone, and not on the whole project', async () => {
  const empty = "it('adds', () => {});\n";
  const root = writeProject({
    ...MANIFEST,
    'old.test.js': empty,
    'add.js': 'add();\n',
    'lcov.info': 'SF:add.js\nDA:1,0\nend_of_record\n',
  });
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false', ...args],
      { cwd: root, stdio: 'ignore' },
    );
  git('init');
  git('add', '.');
  git('commit', '-m', 'start');
  writeFileSync(join(root, 'new.test.js'), empty);
  const { findings, changedSince } = await audit({ root, cwd: root, changed: true, base: 'HEAD' });
  assert.deepEqual(
    [changedSince, findings.map(({ rule, file }) => `${rule} ${file}`)],
    ['HEAD', ['empty-test new.test.js']],
  );
});

test('--changed outside git is an error', async () => {
  await assert.rejects(auditOf(layered({ unit: 1 }), { changed: true }), {
    name: 'InputError',
    message: /git cannot tell what changed/,
  });
});
