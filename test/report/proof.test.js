import assert from 'node:assert/strict';
import { test } from 'node:test';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { schema } from 'mutation-testing-report-schema';
import { PROVE_FORMATS } from '../../dist/report/formats.js';
import { proofFinding, proofOf, stoppedProof } from './proof-sample.js';
import { VIEW } from './samples.js';

const FOR_PEOPLE = ['terminal', 'markdown', 'sarif', 'github', 'html'];
const render = async (format, report, view) => (await PROVE_FORMATS[format]())(report, { ...VIEW, ...view });

test('the terminal shows the break as a diff, the tests that passed and the nearest one', async () => {
  const text = await render('terminal', proofOf());
  const diff = [
    '4 | export function tax(cents) {',
    '5 -   if (cents < 100) return 0;',
    '6 -   return cents / 5;',
    '  +   return 0;',
    '7 | }',
  ];
  assert.ok(text.includes(diff.join('\n')), text);
  assert.match(text, /= passed: 9 tests with this break: "cart > adds tax", "checks out" and 7 more\n/);
  assert.match(text, /= nearest test: "cart > adds tax" \(test\/cart\.test\.js:7\)\n/);
  assert.match(text, /\n2 functions: 2 run \(100\.0%\), 1 checked \(50\.0%\); 1 unchecked\.\n/);
});

for (const format of FOR_PEOPLE) {
  test(`${format} has both sides of the break, and its tests`, async () => {
    const text = await render(format, proofOf());
    for (const part of ['return cents / 5;', '  return 0;', '9 tests with this break', 'test/cart.test.js:7'])
      assert.ok(text.includes(part), part);
  });

  test(`${format} does not show a stopped run as a pass, and names its gaps`, async () => {
    const text = await render(format, stoppedProof());
    assert.doesNotMatch(text.replace(/<script>[^]*/, ''), /Passed[:( ]|"executionSuccessful": true|readiness good/);
    for (const part of ['time limit ended this run early', 'time ran out', 'cypress is not supported', 'is flaky'])
      assert.ok(text.includes(part), part);
  });

  test(`in ${format}, the project's text stays text`, async () => {
    const own = '\u001B[2J\n::error::x</script><img>';
    const reports = [stoppedProof(own), proofOf({ findings: [proofFinding({}, own)] })];
    for (const report of reports) {
      const text = await render(format, report);
      assert.ok(!text.includes('\u001B') && !text.includes('\n::error::x'));
      if (format === 'html') assert.ok(!text.includes('<img>'));
    }
  });
}

test("a test's finding shows the test, and the break where that lies", async () => {
  const excerpt = { firstLine: 4, lines: ["test('adds tax', () => {"] };
  const findings = [proofFinding({ rule: 'test-misses-subject', severity: 'medium', file: 'a.test.js', excerpt })];
  for (const format of ['terminal', 'markdown'])
    assert.match(
      await render(format, proofOf({ findings })),
      /test\('adds tax'[^]*he break, at `?src\/cart\.js:4[^]*\+ +return 0;/,
    );
});

test('a body that starts below the head of its function is shown with that head', async () => {
  const excerpt = { firstLine: 4, lines: ['def tax(cents):', '    return cents / 5'] };
  const broken = { file: 'src/cart.js', line: 5, before: ['    return cents / 5'], after: ['    return None'] };
  const text = await render('terminal', proofOf({ findings: [proofFinding({ excerpt, break: broken })] }));
  assert.match(text, /\n4 \| def tax\(cents\):\n5 - +return cents \/ 5\n {2}\+ +return None\n/);
});

test('the terminal caps findings and long bodies, and --verbose does not', async () => {
  const before = ['function f() {', ...Array.from({ length: 30 }, (_, index) => `  step${index}();`), '}'];
  const long = { file: 'src/cart.js', line: 4, before, after: ['function f() {}'] };
  const report = proofOf({ findings: Array.from({ length: 50 }, () => proofFinding({ break: long })) });
  const [short, full] = [await render('terminal', report), await render('terminal', report, { verbose: true })];
  const counts = (text) => [/^high\[/gm, /^ {2}high\[\S+ src/gm, /step29/g].map((it) => text.match(it)?.length ?? 0);
  assert.deepEqual(
    [counts(short), counts(full)],
    [
      [5, 15, 0],
      [50, 0, 50],
    ],
  );
  assert.match(short, /… 28 more lines[^]*\n30 findings not shown/);
});

test('files are listed by how many of their functions are run and unchecked', async () => {
  const files = [
    { file: 'whole.js', functions: 9, run: 9, checked: 9, unknown: 0 },
    { file: 'bare.js', functions: 8, run: 0, checked: 0, unknown: 1 },
    { file: 'weak.js', functions: 4, run: 3, checked: 1, unknown: 0 },
  ];
  const text = await render('terminal', proofOf({ files }));
  assert.deepEqual(
    text.match(/^[ \d]+\w+\.js$/gm).map((row) => row.trim().replaceAll(/ +/g, ' ')),
    ['4 3 1 2 0 weak.js', '8 0 0 0 1 bare.js'],
  );
  const tile = /<title>weak\.js: 4 functions: 3 run, 1 checked<\/title>(.*?)<\/svg>/.exec(
    await render('html', proofOf({ files })),
  )[1];
  assert.deepEqual(
    [...tile.matchAll(/class="(\w+)"><rect x="(.*?)" width="(.*?)"/g)].map((match) => match.slice(1).join(' ')),
    ['full 0.00% 25.00%', 'zero 25.00% 50.00%', 'bare 75.00% 25.00%'],
  );
});

test('annotations leave out what is only for information, unless it fails the gate', async () => {
  const findings = [proofFinding({ rule: 'untested-function', severity: 'info', break: null })];
  const gate = { failOn: 'info', minConfidence: 'medium', passed: false };
  assert.doesNotMatch(await render('github', proofOf({ findings })), /^::/m);
  assert.match(await render('github', proofOf({ findings, gate })), /^::notice file=src\/cart\.js/);
});

test('the mutation report fits its schema, and its spans fit its source', async () => {
  const validate = addFormats(new Ajv({ strict: false })).compile(schema);
  const reportOf = async (proof) => JSON.parse(await render('mutation-report', proof));
  const [whole, stopped, empty] = await Promise.all(
    [proofOf(), stoppedProof(), proofOf({ functions: [] })].map(reportOf),
  );
  for (const report of [whole, stopped, empty]) assert.ok(validate(report), JSON.stringify(validate.errors));
  assert.equal(validate(await reportOf(proofOf({ sources: {} }))), false);

  const { source, mutants } = whole.files['src/cart.js'];
  const [killer] = whole.testFiles['test/cart.test.js'].tests;
  assert.deepEqual(
    mutants.map(({ status, killedBy, location: { start } }) => [
      status,
      killedBy,
      source.split('\n')[start.line - 1].slice(start.column - 1),
    ]),
    [
      ['Killed', [killer.id], '{'],
      ['Survived', undefined, '{'],
    ],
  );
  assert.equal(stopped.files['src/cart.js'].mutants[1].status, 'Pending');
});
