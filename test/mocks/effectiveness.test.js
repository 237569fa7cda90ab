import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judgeFile } from '../../dist/commands/mocks/effectiveness.js';
import { CALL_ONLY, IMPORTS, mocksOf, PACKAGE, QUOTE, soundTests, stubbedTest } from './sample.js';

const scores = ({ verificationLines, affectedLines, effectiveness }) => [
  verificationLines,
  affectedLines,
  effectiveness,
];

test('effectiveness stays within 0 to 100%, and overlapping scopes count once', () => {
  let seed = 5;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  for (let round = 0; round < 1000; round += 1) {
    const mask = Uint8Array.from({ length: 1 + below(40) }, (_, line) => (line > 0 ? below(2) : 0));
    const scope = () => [1 + below(45), 1 + below(45)].toSorted((a, b) => a - b);
    const findings = Array.from({ length: below(5) }, () => ({
      confidence: 'medium',
      mock: { priority: 'P1', scopes: Array.from({ length: 1 + below(3) }, scope) },
    }));
    const lines = [...mask.keys()].filter((line) => mask[line]);
    const scopes = findings.flatMap(({ mock }) => mock.scopes);
    const affected = lines.filter((line) => scopes.some(([first, last]) => first <= line && line <= last));

    const judged = judgeFile(mask, findings);
    const { effectiveness } = judged;
    assert.deepEqual([judged.verificationLines, judged.affectedLines], [lines.length, affected.length]);
    assert.ok(
      lines.length === 0 ? effectiveness === null : effectiveness >= 0 && effectiveness <= 100,
      `round ${round}`,
    );
    assert.deepEqual(judgeFile(mask, [...findings.toReversed(), ...findings]), judged);
  }
});

for (const [priority, confidence, lines, expected] of [
  ['P0', 'high', 100, true],
  ['P0', 'medium', 20, false],
  ['P0', 'medium', 19, true],
  ['P1', 'high', 20, false],
  ['P1', 'medium', 19, true],
  ['P2', 'high', 1, false],
]) {
  test(`${priority} at ${confidence} confidence on 1 of ${lines} lines: rewrite ${expected}`, () => {
    const mask = new Uint8Array(lines + 1).fill(1, 1);
    assert.equal(judgeFile(mask, [{ confidence, mock: { priority, scopes: [[1, 1]] } }]).rewriteRequired, expected);
  });
}

test('files are scored, and listed for rewriting by priority, then lowest effectiveness', async () => {
  const report = await mocksOf({
    ...QUOTE,
    'a.test.js': IMPORTS + CALL_ONLY,
    'b.test.js': IMPORTS + stubbedTest() + soundTests(47),
    'c.test.js': IMPORTS + stubbedTest() + soundTests(1),
    'd.test.js': IMPORTS + CALL_ONLY + soundTests(19),
    'e.test.js': IMPORTS + soundTests(25),
  });
  assert.deepEqual(
    report.files.map((file) => [file.file, ...scores(file), file.priority]),
    [
      ['a.test.js', 1, 1, 0, 'P1'],
      ['b.test.js', 50, 2, 96, 'P0'],
      ['c.test.js', 4, 2, 50, 'P0'],
      ['d.test.js', 20, 1, 95, 'P1'],
      ['e.test.js', 25, 0, 100, null],
    ],
  );
  assert.deepEqual(
    [scores(report), report.priorities, report.rewriteRequired, report.rewrite],
    [[100, 6, 94], { P0: 2, P1: 2, P2: 0 }, true, ['c.test.js', 'b.test.js', 'a.test.js']],
  );
});

test('with no tests there is nothing to measure', async () => {
  const report = await mocksOf(PACKAGE);
  assert.deepEqual([scores(report), report.rewriteRequired, report.files], [[0, 0, null], false, []]);
});

for (const [why, head, options] of [
  ['suppressed', '// testworth-ignore-file mocked-subject -- a demo\n', {}],
  ['turned off', '', { rules: { 'mock/T1': 'off' } }],
]) {
  test(`a finding that is ${why} affects no line`, async () => {
    const report = await mocksOf({ ...QUOTE, 'a.test.js': head + IMPORTS + stubbedTest() }, options);
    assert.deepEqual([scores(report), report.rewrite, report.gate.passed], [[3, 0, 100], [], true]);
  });
}

test('a baseline passes the gate, and changes no measure', async () => {
  const project = { ...QUOTE, 'a.test.js': IMPORTS + stubbedTest() };
  const [plain, known] = [await mocksOf(project), await mocksOf(project, { updateBaseline: true })];
  assert.deepEqual([plain.gate.passed, known.gate.passed, known.rewrite], [false, true, ['a.test.js']]);
  assert.deepEqual([known.files, known.priorities], [plain.files, plain.priorities]);
});

test('a finding under the confidence limit affects no line', async () => {
  const project = { ...QUOTE, 'a.test.js': IMPORTS + CALL_ONLY.replace('keeps the profile', 'calls save') };
  const affected = async (minConfidence) => (await mocksOf(project, { minConfidence })).affectedLines;
  assert.deepEqual([await affected('medium'), await affected('low')], [0, 1]);
});

test('a file that mixes layers gets advice', async () => {
  const mixed = `${IMPORTS}${soundTests(1)}describe('quote integration', () => {\n${soundTests(1)}});\n`;
  const { advice } = await mocksOf({ ...QUOTE, 'a.test.js': mixed, 'b.test.js': IMPORTS + soundTests(1) });
  const message = 'It mixes unit and integration tests. Split it into one file for each layer.';
  assert.deepEqual(advice, [{ file: 'a.test.js', message }]);
});
