import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { prune } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const FILES = {
  'spec/system/cart_spec.rb':
    'describe "cart" do\n  it("adds; tea") { visit "/" }\n  xit("=sums") { visit "/" }\n  it("empties") { visit "/" }\nend\n',
  'spec/requests/cart_spec.rb':
    'describe "cart" do\n  it("adds") { get "/" }\n  xit("off") { get "/" }\n  it("maybe") { skip if ci?; get "/" }\nend\n',
};
const COVERED = {
  file: 'spec/system/cart_spec.rb',
  line: 2,
  test_name: 'adds; tea',
  verdict: 'DELETE_COVERED',
  confidence: 'HIGH',
  skip_date: '',
  skip_ticket: '',
  existing_coverage: 'spec/requests/cart_spec.rb:2',
  auditor_note: '',
  reason: 'Covered, "fully"',
  suggested_action: 'Remove it block at spec/system/cart_spec.rb:2',
};
const SKIPPED = { ...COVERED, line: 3, test_name: '=sums', verdict: 'DELETE_SKIPPED', existing_coverage: '' };

function csvOf(rows, options = {}) {
  return stringify(rows, { header: true, escape_formulas: true, ...options });
}

async function verified(csv, options = {}) {
  const root = writeProject({ ...FILES, 'out/cart.csv': csv });
  const again = () => prune({ root, cwd: root, verify: 'out/cart.csv', ...options });
  return { ...(await again()), again, saved: () => readFileSync(join(root, 'out/cart.csv'), 'utf8') };
}

const FAULTS = [
  [{ existing_coverage: 'see the request spec' }, 'DELETE_COVERED', 'citation malformed'],
  [{ existing_coverage: '' }, 'DELETE_COVERED', 'citation malformed'],
  [{ existing_coverage: 'spec/requests/cart_spec.rb:2, spec/a_spec.rb:3' }, 'DELETE_COVERED', 'citation malformed'],
  [{ existing_coverage: 'spec/requests/cart_spec.rb:1' }, 'PARTIAL', 'citation unverified'],
  [{ existing_coverage: 'spec/requests/gone_spec.rb:2' }, 'PARTIAL', 'citation unverified'],
  [{ existing_coverage: 'spec/requests/cart_spec.rb:3' }, 'PARTIAL', 'citation unverified'],
  [{ existing_coverage: 'spec/requests/cart_spec.rb:4' }, 'DELETE_COVERED', 'citation unverified'],
  [{ existing_coverage: 'spec/system/cart_spec.rb:2' }, 'PARTIAL', 'citation unverified'],
  [{ existing_coverage: 'spec/system/cart_spec.rb:4' }, 'PARTIAL', 'citation unverified'],
  [{ line: 4 }, 'DELETE_COVERED', 'test not found'],
  [{ verdict: 'DELETE_SKIPPED', existing_coverage: '' }, 'DELETE_SKIPPED', 'skip unverified'],
];

for (const [change, verdict, label] of FAULTS) {
  test(`a row with ${JSON.stringify(change)} is lowered once, and kept`, async () => {
    const { rows, downgraded, saved, again } = await verified(csvOf([{ ...COVERED, ...change }, SKIPPED]));
    const [row, other] = rows;
    assert.deepEqual([row.verdict, row.confidence, row.reason], [verdict, 'LOW', `${COVERED.reason} (${label})`]);
    assert.doesNotMatch(row.suggested_action, /^Remove/);
    assert.deepEqual([other, downgraded.length], [SKIPPED, 1]);
    const first = saved();
    assert.equal(parse(first, { columns: true })[0].confidence, 'LOW');
    assert.deepEqual((await again()).downgraded, []);
    assert.equal(saved(), first);
  });
}

const ROWS = [COVERED, SKIPPED];
const SAVED = {
  'a BOM, CRLF and semicolons': csvOf(ROWS, { bom: true, delimiter: ';', record_delimiter: 'windows' }),
  'tabs in UTF-16': Buffer.from(`\uFEFF${csvOf(ROWS, { delimiter: '\t' })}`, 'utf16le'),
  'trailing empty rows': `${csvOf(ROWS)},,,,,,,,,,\n\n`,
  'reordered columns': csvOf(ROWS, { columns: Object.keys(COVERED).toReversed(), quoted: true }),
  'a space after each comma': csvOf(ROWS, { delimiter: ', ' }),
  'a separator line': `sep=;\n${csvOf(ROWS, { delimiter: ';' })}`,
  'other letter case': csvOf(ROWS).replace('test_name', 'Test Name').replace('HIGH', ' high'),
};

for (const [how, csv] of Object.entries(SAVED)) {
  test(`a CSV with ${how} gives the same rows`, async () => {
    assert.deepEqual((await verified(csv)).rows, ROWS);
  });
}

test('added columns are kept, and a formula stays guarded', async () => {
  const { saved } = await verified(csvOf([{ owner: 'web team', ...SKIPPED }]));
  assert.deepEqual(parse(saved(), { columns: true }), [
    { ...SKIPPED, line: '3', test_name: "'=sums", owner: 'web team' },
  ]);
});

test('the patch and the sample follow the checked rows', async () => {
  const csv = csvOf([COVERED, { ...SKIPPED, confidence: 'LOW' }]);
  const { patch, samples } = await verified(csv, { patch: 'prune.patch', sample: 5 });
  assert.equal(patch.tests, 1);
  assert.deepEqual(samples, [
    {
      confidence: 'HIGH',
      test: { file: COVERED.file, line: 2, lines: ['  it("adds; tea") { visit "/" }'] },
      citation: { file: 'spec/requests/cart_spec.rb', line: 2, lines: ['  it("adds") { get "/" }'] },
    },
  ]);
});

test('a CSV that cannot be checked is an error, and stays as it is', async () => {
  const elsewhere = { ...SKIPPED, file: 'spec/system/other_spec.rb' };
  const bad = [
    ['', /has no header/],
    [csvOf(ROWS).replace('verdict', 'result'), /lacks the column verdict/],
    [csvOf([{ ...COVERED, verdict: 'DROP' }]), /row 2: "DROP" is no verdict/],
    [csvOf([{ ...COVERED, line: 'two' }]), /row 2: "two" is no line number/],
    [`${csvOf(ROWS).trimEnd()},more\n`, /row 3 has more cells/],
    [`${csvOf(ROWS)}"open`, /Quote Not Closed/],
    [csvOf([elsewhere]), /pass --root/],
  ];
  for (const [csv, message] of bad) {
    const root = writeProject({ ...FILES, 'cart.csv': csv });
    await assert.rejects(prune({ root, cwd: root, verify: 'cart.csv' }), message);
    assert.equal(readFileSync(join(root, 'cart.csv'), 'utf8'), csv);
  }
});
