// Each of these once passed, or failed, without cause.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { audit, list, mocks, results, smoke } from '../../dist/index.js';
import { commit, repository, write } from '../host/support.js';
import { auditProject, findingsOf, runCli, writeProject } from '../support/project.js';

const SOUND = "it('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n";
const FOCUSED = SOUND.replace('it', 'it.only');
const BROKEN = 'const = ;\n';
const conflict = (text) => `<<<<<<< HEAD\n${text}=======\n>>>>>>> other\n`;
const focusIn = async (files) => (await findingsOf(files)).filter((finding) => finding.startsWith('focused-test'));
const brief = ({ findings }) => findings.map(({ rule, severity, confidence }) => `${rule} ${severity} ${confidence}`);

for (const [files, message] of [
  [['scr/**'], /scr\/\*\* matches no file/],
  [['src/**', 'tset/**'], /--files tset\/\*\* matches no file/],
  [['*.test.js'], /Did you mean '\*\*\/\*\.test\.js'/],
  [['!src/**'], /matches no file/],
  [['vendor/**'], /only files that are left out/],
]) {
  test(`the globs ${files} are an error`, async () => {
    const cwd = writeProject({ 'src/a.test.js': FOCUSED, 'vendor/b.test.js': SOUND });
    for (const command of [audit, mocks, list])
      await assert.rejects(command({ cwd, files }), { name: 'InputError', message });
  });
}

test('an empty folder is an error, and a source file is none', async () => {
  const cwd = writeProject({ 'a.js': '', 'a.test.js': FOCUSED });
  mkdirSync(join(cwd, 'submodule'));
  await assert.rejects(audit({ cwd, paths: ['submodule'] }), /submodule holds no file/);
  assert.equal((await audit({ cwd, paths: ['a.js'] })).gate.passed, true);
});

test('a scope in which no test file can be read is an error', async () => {
  const cwd = writeProject({ 'a.test.js': BROKEN + SOUND });
  for (const command of [audit, mocks, list, smoke]) {
    await assert.rejects(
      command({ cwd }),
      /No test file in scope could be analysed\.\na\.test\.js: syntax error on line 1/,
    );
  }
});

for (const [file, text, line] of [
  ['a.test.js', BROKEN + FOCUSED, 2],
  ['a.test.ts', conflict("fdescribe('a', () => {});\n"), 2],
  ['b.test.js', `${SOUND}describe('a', () => {\n${conflict(FOCUSED)}});\n`, 6],
  ['c.test.js', `${SOUND}describe('a', () => {\n  ${BROKEN}  it.only('b', () => f());\n});\n`, 6],
  ['spec/a_spec.rb', conflict("describe 'a' do\n  it 'b', :focus do\n  end\nend\n"), 3],
  ['spec/b_spec.rb', conflict('RSpec.fdescribe Cart do\nend\n'), 2],
  ['a_test.go', conflict('var _ = FDescribe("a", func() {})\n'), 2],
  ['Tests/ASpec.swift', 'class ASpec: ) {\nfit("a") {}\n', 2],
  ['src/test/ASpec.kt', conflict('class ASpec : FunSpec({ test("f:a") {} })\n'), 2],
]) {
  test(`a focus marker counts in ${file}, which does not parse`, async () => {
    assert.deepEqual(await focusIn({ [file]: text }), [`focused-test ${file}:${line}`]);
  });
}

test('in text that does not parse, comments, strings and other functions are no markers, and one can be suppressed', async () => {
  const text = `${BROKEN}// it.only('a')\nf("it.only('a')", \`\nfit('a')\`);\nmodel.fit('x');\nfit(x);\n// testworth-ignore\n${FOCUSED}`;
  assert.deepEqual(await focusIn({ 'a.test.js': text, 'b.test.js': SOUND }), []);
});

test('what was not analysed, or failed, makes the release conditional', async () => {
  const readiness = async (files, options) =>
    (await auditProject({ 'a.test.js': SOUND, ...files }, options)).assessment.readiness;
  const failure = '<testsuite><testcase name="adds"><failure/></testcase></testsuite>';
  assert.deepEqual(
    [
      await readiness({}),
      await readiness({ 'b.test.js': BROKEN + SOUND }),
      await readiness({ 'b.test.js': SOUND.replace('\n', `\n  ${BROKEN}`) }),
      await readiness({ 'r.xml': failure }, { results: ['r.xml'] }),
    ],
    [
      { status: 'ready', reason: 'no critical or high finding' },
      { status: 'conditional', reason: '1 file could not be analysed' },
      { status: 'conditional', reason: '1 test could not be analysed' },
      { status: 'conditional', reason: 'the results hold 1 failure' },
    ],
  );
});

test('smoke --check fails on a test file that no tier can run', async () => {
  const cwd = writeProject({ 'a.test.js': SOUND, 'b.test.js': BROKEN + SOUND });
  await smoke({ cwd });
  const { passed, checks } = await smoke({ cwd, check: true });
  assert.deepEqual(
    [
      passed,
      checks.filter(({ status }) => status === 'failed').flatMap(({ concerns }) => concerns.map(({ file }) => file)),
    ],
    [false, ['b.test.js']],
  );
});

for (const [file, others, isRead] of [
  ['src/Pods/a.test.js', {}, true],
  ['ios/Pods/lib/a.test.js', { 'ios/Podfile': '' }, false],
  ['fixtures/list.test.js', { 'fixtures/league.js': '' }, true],
  ['src/fixtures/__tests__/list.test.js', { 'src/fixtures/league.js': '' }, true],
  ['test/fixtures/league.test.js', { 'src/fixtures/league.js': '' }, true],
  ['coverage/plan.test.ts', { 'coverage/plan.ts': '' }, true],
  ['test/fixtures/sample.test.js', {}, false],
  ['fixtures/sample.test.js', {}, false],
  [
    'fixtures/a.test.js',
    { 'fixtures/a.js': '', 'jest.config.js': "module.exports = { testPathIgnorePatterns: ['/fixtures/'] };" },
    false,
  ],
]) {
  test(`${file} beside [${Object.keys(others)}] is ${isRead ? 'read' : 'counted as left out'}`, async () => {
    const { gate, leftOut } = await auditProject({ 'package.json': {}, [file]: FOCUSED, ...others });
    assert.deepEqual([gate.passed, leftOut], isRead ? [false, []] : [true, [file]]);
  });
}

test('the terminal counts the test files that are left out, and --verbose names them', () => {
  const root = writeProject({ 'vendor/a.test.js': SOUND, 'vendor/b.test.js': SOUND });
  assert.match(runCli(root).stdout, /Left out 2 test files .*such as vendor\/a\.test\.js/);
  assert.match(runCli(root, ['--verbose']).stdout, /\n {2}vendor\/b\.test\.js\n/);
});

for (const where of ['a folder', 'untracked', 'tracked']) {
  test(`a name that is not UTF-8 is read in ${where} files`, { skip: process.platform !== 'linux' }, async () => {
    const cwd = where === 'a folder' ? writeProject({}) : repository({});
    const named = (path) => Buffer.concat([Buffer.from(cwd), Buffer.from(path, 'latin1')]);
    mkdirSync(named('/été'));
    writeFileSync(named('/été/café.test.js'), FOCUSED);
    if (where === 'tracked') commit(cwd);
    const file = '\uFFFDt\uFFFD/caf\uFFFD.test.js';
    const changed = { changed: true, base: where === 'tracked' ? 'HEAD~1' : 'HEAD' };
    for (const options of [{}, { paths: [file] }, ...(where === 'a folder' ? [] : [changed])]) {
      const [finding] = (await audit({ cwd, ...options })).findings;
      assert.deepEqual([finding.rule, finding.file], ['focused-test', file]);
    }
  });
}

test('the pre-commit hook takes every extension that is parsed', () => {
  const [{ files, types_or }] = parse(readFileSync(join(import.meta.dirname, '../../.pre-commit-hooks.yaml'), 'utf8'));
  const extensions = 'js jsx mjs cjs ts tsx mts cts py go rs swift kt java cs rb json'.split(' ');
  assert.deepEqual([extensions.filter((it) => !new RegExp(files).test(`a.${it}`)), types_or], [['json'], undefined]);
});

for (const [others, severity] of [
  [SOUND, 'medium'],
  [SOUND.replace('it', 'it.skip'), 'high'],
]) {
  test(`a skip is ${severity} in every scope`, async () => {
    const cwd = repository({ 'other.test.js': SOUND.repeat(20) + others.repeat(5) });
    write(cwd, { 'a.test.js': SOUND.replace('it', 'it.skip'), 'b.test.js': SOUND.repeat(10) });
    for (const options of [
      {},
      { paths: ['a.test.js'] },
      { files: ['a.*'], cache: false },
      { changed: true, base: 'HEAD' },
    ]) {
      const { findings } = await audit({ cwd, ...options });
      assert.equal(findings.find(({ file }) => file === 'a.test.js').severity, severity);
    }
  });
}

function measuredProject() {
  const cwd = repository({ 'a.js': 'a();\n', 'a.test.js': SOUND }, { 'a.js': 'a();\nb();\n' });
  write(cwd, { 'lcov.info': 'SF:a.js\nDA:1,0\nDA:2,0\nend_of_record\n' });
  const later = (path, seconds) => utimesSync(join(cwd, path), new Date(), new Date(Date.now() + seconds * 1000));
  later('lcov.info', 60);
  return { cwd, later, hook: async () => brief(await audit({ cwd, paths: ['a.js'] })) };
}

test('a coverage report says nothing sure of a file that was edited after it', async () => {
  const { cwd, later, hook } = measuredProject();
  assert.deepEqual(await hook(), ['uncovered-file critical high', 'changed-coverage medium high']);
  write(cwd, { 'a.test.js': SOUND.repeat(2) });
  later('a.test.js', 120);
  assert.deepEqual(await hook(), ['uncovered-file high high', 'changed-coverage medium low']);
  write(cwd, { 'a.js': 'a();\nb();\nc();\n' });
  later('a.js', 120);
  assert.deepEqual(await hook(), ['uncovered-file high low', 'changed-coverage medium low']);
});

test('a checkout that is newer than a report of the same code does not disarm the gate', async () => {
  const { later, hook } = measuredProject();
  for (const path of ['a.js', 'a.test.js']) later(path, 120);
  assert.deepEqual(await hook(), ['uncovered-file critical high', 'changed-coverage medium high']);
});

test('a link that is not followed is counted among tests, and refused among results', async () => {
  const failed = '<testsuite><testcase name="a"><failure/></testcase></testsuite>';
  const outside = writeProject({ 'a.test.js': FOCUSED, 'failed.xml': failed });
  const cwd = writeProject({ 'out/passed.xml': failed.replace('<failure/>', '') });
  symlinkSync(join(outside, 'a.test.js'), join(cwd, 'a.test.js'));
  symlinkSync(join(outside, 'failed.xml'), join(cwd, 'out/failed.xml'));
  assert.deepEqual((await audit({ cwd })).leftOut, ['a.test.js']);
  await assert.rejects(results({ cwd, files: ['out'] }), /failed\.xml is a link/);
});

test('a coverage report that cannot be read makes the release conditional', async () => {
  const { assessment } = await auditProject({ 'a.test.js': SOUND, 'lcov.info': 'SF:a.js\nDA:1,' });
  assert.deepEqual(assessment.readiness, { status: 'conditional', reason: 'the coverage could not be analysed' });
});

test('a forgotten value does not take the next flag', () => {
  const { status, stderr } = runCli(writeProject({}), ['--patch', '--verbose']);
  assert.deepEqual([status, stderr], [2, 'error: --patch <file> needs a value, and --verbose is a flag.\n']);
});
