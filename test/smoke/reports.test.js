import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { renderSmokeMarkdown, smokeDocuments } from '../../dist/report/smoke/index.js';
import { plannedFile, planWith, workbookFor } from './sample-plan.js';

const sectionOf = (markdown, title) => markdown.split(`## ${title}\n\n`)[1].split('\n\n## ')[0].trimEnd().split('\n');
const partsOf = async (plan) => unzipSync(await workbookFor(plan));
const tabsOf = (parts) =>
  [...strFromU8(parts['xl/workbook.xml']).matchAll(/<sheet [^>]*name="(.*?)"/g)].map((m) => m[1]);

describe('the smoke plan in Markdown', () => {
  it('shows tiers, checks, flows, risks and what was not analysed', () => {
    const markdown = renderSmokeMarkdown(planWith(['waits']), { verbose: false });
    const titles = ['Checks', 'Core flows', 'iOS T0: every pull request', 'iOS T1: daily', 'Flaky risks', 'Notes'];
    assert.deepEqual(
      titles.map((title) => sectionOf(markdown, title).at(-1)),
      [
        '  - `LoginTest.kt`: is pinned',
        '| login | T1 | none seen |',
        'No files.',
        '| `LoginTests.swift` | Covers login. | `All.xctestplan` | unit | 2 | ≈0.3 | 3.55 |',
        '| iOS | T1 | `LoginTests.swift` | 7 | `waits` | sleep | Calls `sleep` | Await the result |',
        '- **Not analysed:** `Big.kt`: too large',
      ],
    );
    assert.match(markdown, /^\| Android \| T1 \| daily \| no \| 1 \| 2 \| 700 \| 700 \| 600 \|$/m);
  });

  it("keeps a platform's report to that platform, with its own timing and the evidence", async () => {
    const documents = await smokeDocuments(planWith(['waits']), { workbook: false });
    assert.deepEqual(
      documents.map(({ path }) => path),
      ['reports/smoke-plan.md', 'reports/smoke-plan-ios.md', 'reports/smoke-plan-android.md'],
    );
    const android = documents[2].content;
    assert.doesNotMatch(android, /iOS|swift|waits/);
    assert.match(android, /^2 tests in 1 file\. Durations are measured\.$/m);
    assert.match(android, /`LoginTest.kt` \| \*\*5\*\* login \| \*\*4\*\* pure \| \*\*3\*\* clock /);
  });

  it('keeps a name with markup in its cell', () => {
    const row = sectionOf(renderSmokeMarkdown(planWith(['a|<b>\nc']), {}), 'Flaky risks').at(-1);
    assert.equal(row.split(' | ')[4], '<code>a&#124;&lt;b&gt;\\\\nc</code>');
  });

  it('says so when there are no tests', () => {
    const empty = { platforms: [], files: [], tiers: [], checks: [], flows: [], unanalysed: [] };
    assert.match(renderSmokeMarkdown(planWith([], empty), {}), /^# Smoke plan\n\nNo test files were found\.\n/);
  });
});

describe('the smoke workbook', () => {
  it('always has its four tabs, and one more for each other platform', async () => {
    const plan = planWith([], { platforms: ['go'], files: [plannedFile('a_test.go', 'go')] });
    assert.deepEqual(tabsOf(await partsOf(plan)), [
      'Summary',
      'iOS Detail',
      'Android Detail',
      'Go Detail',
      'Flaky Report',
    ]);
  });

  it('freezes each header, and holds no formula', async () => {
    const sheets = Object.entries(await partsOf(planWith(['=1+1', '@SUM(A1)'])))
      .filter(([path]) => /^xl\/worksheets\/\w+\.xml$/.test(path))
      .map(([, bytes]) => strFromU8(bytes));
    const facts = sheets.map((xml) => ({ frozen: /<pane [^>]*ySplit="1"/.test(xml), formula: /<f[ >]/.test(xml) }));
    assert.deepEqual(
      facts,
      Array.from({ length: 4 }, () => ({ frozen: true, formula: false })),
    );
  });

  it('cuts a text that is too long for a cell', async () => {
    const strings = strFromU8((await partsOf(planWith(['x'.repeat(40_000)])))['xl/sharedStrings.xml']);
    assert.equal(/<t>(x+…)<\/t>/.exec(strings)[1].length, 32_767);
  });

  it('is the same bytes at another time, in another zone', async (t) => {
    const first = await workbookFor(planWith(['waits']));
    t.mock.timers.enable({ apis: ['Date'], now: Date.UTC(2040, 5, 1) });
    process.env.TZ = 'Pacific/Auckland';
    assert.deepEqual(await workbookFor(planWith(['waits'])), first);
  });
});
