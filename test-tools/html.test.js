import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { renderMocksHtml } from '../dist/report/html/mocks.js';
import { CALL_ONLY, IMPORTS, mocksOf, QUOTE, stubbedTest } from '../test/mocks/sample.js';
import { finding, HOSTILE, hostilePage, pageOf } from '../test/report/html-sample.js';
import { launchBrowser, openPage } from './browser.js';

const browser = await launchBrowser();
after(() => browser.close());

const MIXED = pageOf({
  findings: [
    finding({ message: 'focus' }),
    finding({ message: 'skip', rule: 'skipped-test', severity: 'medium', file: 'pay/card.test.js' }),
    finding({ message: 'sleep', rule: 'hardcoded-sleep', severity: 'medium', test: 'Waits For Mail' }),
    finding({ message: 'doubt', rule: 'no-assertion', severity: 'high', confidence: 'low' }),
    finding({ message: 'old', rule: 'skipped-test', severity: 'medium', baselined: true }),
  ],
});

/** Whatever a test does on the page, it must make no request and raise no error. */
async function using(html, action, options) {
  const { page, incidents } = await openPage(browser, html, options);
  await action(page);
  assert.deepEqual(incidents, []);
  await page.close();
}

const listed = (page) => page.locator('.message').evaluateAll((all) => all.map((each) => each.firstChild.textContent));
const status = (page) => page.getByRole('status').textContent();

test('each filter narrows the list, they combine, and Reset undoes them', () =>
  using(MIXED, async (page) => {
    assert.deepEqual(await listed(page), ['focus', 'skip', 'sleep']);
    await page.getByRole('searchbox').fill('mail WAITS');
    assert.deepEqual(await listed(page), ['sleep']);
    await page.getByRole('searchbox').fill('pay/card');
    assert.deepEqual(await listed(page), ['skip']);
    await page.getByRole('searchbox').fill('');
    await page.getByRole('checkbox', { name: 'Critical' }).uncheck();
    await page.getByRole('switch', { name: 'Less certain' }).check();
    assert.deepEqual(await listed(page), ['skip', 'sleep', 'doubt']);
    await page.getByRole('switch', { name: 'In the baseline' }).check();
    await page.getByRole('combobox').selectOption('skipped-test');
    assert.deepEqual(await listed(page), ['skip', 'old']);
    assert.equal(await status(page), '2 of 5 findings');
    await page.getByRole('searchbox').fill('nowhere');
    assert.ok(await page.getByText('No finding matches').isVisible());
    await page.getByRole('button', { name: 'Reset' }).click();
    assert.deepEqual(await listed(page), ['focus', 'skip', 'sleep']);
  }));

test('the keyboard alone filters and folds findings, and the focus is visible', () =>
  using(MIXED, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      assert.equal(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), 'solid');
    };
    await press('/', 'p', 'a', 'y', '/', 'Enter');
    assert.deepEqual(await listed(page), ['skip']);
    await press('Tab', 'Tab', 'Enter', 'Shift+Tab', 'ArrowDown');
    assert.deepEqual(await listed(page), ['focus']);
    await press('Tab', 'Enter', 'Tab', 'Space', 'Tab', 'Tab', 'Tab', 'Space');
    assert.deepEqual(await listed(page), ['skip', 'sleep', 'doubt']);
    await press('Tab', 'Tab', 'Enter');
    assert.deepEqual(await page.locator('.finding').evaluateAll((all) => all.map(({ open }) => open)), [
      false,
      true,
      true,
    ]);
  }));

test('a link in the summary shows its findings, each with code and advice', () =>
  using(MIXED, async (page) => {
    await page.getByRole('searchbox').fill('nowhere');
    await page.locator('#worst a').first().click();
    assert.deepEqual(await listed(page), ['focus']);
    assert.equal(await page.locator('.marked').textContent(), "it.only('adds up', () => {");
    assert.deepEqual(await page.locator('.finding dt').allInnerTexts(), ['Test', 'Why it matters', 'Fix', 'Effort']);
  }));

test('markup in names, paths and code stays text', () =>
  using(hostilePage(), async (page) => {
    assert.equal(await page.locator('img').count(), 0);
    for (const place of ['.message', '.finding pre', '.finding dd', '#worst h3', '#gaps p', '#wins .action']) {
      assert.equal(await page.locator(place).first().textContent(), HOSTILE, place);
    }
    await page.locator('#wins a').click();
    assert.equal(await page.getByRole('searchbox').inputValue(), HOSTILE);
    assert.equal(await status(page), '1 of 1 finding');
  }));

test('the policy refuses a script and an image that the page did not come with', async () => {
  const extra = '<script>document.title = "ran"</script><img src="beside.png"></main>';
  const { page, incidents } = await openPage(browser, MIXED.replace('</main>', extra));
  assert.equal(await page.title(), 'Test suite audit · testworth');
  assert.equal(incidents.filter((text) => /Content Security Policy/.test(text)).length, 2);
  await page.close();
});

test('20,000 findings can be filtered, with one page of them in the document', () => {
  const findings = Array.from({ length: 20_000 }, (_, index) =>
    finding({ message: `case-${index}.`, severity: index % 4 ? 'medium' : 'high' }),
  );
  return using(pageOf({ findings }), async (page) => {
    assert.equal(await status(page), '20,000 of 20,000 findings; the first 50 are listed');
    await page.getByRole('checkbox', { name: 'Medium' }).uncheck();
    await page.getByRole('button', { name: 'Show 50 more' }).press('Enter');
    assert.equal(await status(page), '5,000 of 20,000 findings; the first 100 are listed');
    assert.equal(await page.locator(':focus .message').textContent(), 'case-200.');
    await page.getByRole('searchbox').fill('case-19996.');
    assert.deepEqual(await listed(page), ['case-19996.']);
  });
});

test('the page does not scroll sideways on a narrow screen', () =>
  using(
    hostilePage(),
    async (page) => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320),
    { viewport: { width: 320, height: 640 } },
  ));

test('printing unfolds what is folded, and folds it again', () =>
  using(hostilePage(), async (page) => {
    const folded = () => document.querySelectorAll('details:not([open])').length;
    const before = await page.evaluate(folded);
    await page.evaluate(() =>
      addEventListener('beforeprint', () => (window.printed = document.querySelectorAll('details:not([open])').length)),
    );
    await page.pdf();
    assert.ok(before > 0);
    assert.deepEqual([await page.evaluate(() => window.printed), await page.evaluate(folded)], [0, before]);
  }));

function luminance(hex) {
  const pairs = hex.length === 4 ? hex.match(/\w/g).map((digit) => digit + digit) : hex.match(/\w\w/g);
  const [red, green, blue] = pairs
    .map((pair) => Number.parseInt(pair, 16) / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

for (const colorScheme of ['light', 'dark']) {
  test(`text has a contrast of 4.5 to 1 in ${colorScheme}`, () =>
    using(
      MIXED,
      async (page) => {
        const value = (name) => page.evaluate((key) => getComputedStyle(document.body).getPropertyValue(key), name);
        const inks = ['ink', 'soft', 'accent', 'red', 'orange', 'amber', 'green'];
        const pairs = [
          ...inks.flatMap((ink) => ['page', 'card', 'sunken'].map((ground) => [ink, ground])),
          ...['mark', 'zero', 'thin', 'part', 'full'].map((ground) => ['ink', ground]),
        ];
        assert.equal(await value('color-scheme'), colorScheme);
        for (const pair of pairs) {
          const levels = await Promise.all(pair.map(async (name) => luminance(await value(`--${name}`)) + 0.05));
          assert.ok(Math.max(...levels) / Math.min(...levels) >= 4.5, pair.join(' on '));
        }
      },
      { colorScheme },
    ));
}

test('a file to rewrite leads to its findings, whose chain stays text', async () => {
  const title = '</script><b>tax</b>';
  const report = await mocksOf({
    ...QUOTE,
    'call.test.js': IMPORTS + CALL_ONLY,
    'tax.test.js': IMPORTS + stubbedTest(title),
  });
  await using(renderMocksHtml(report), async (page) => {
    await page.getByRole('link', { name: 'tax.test.js' }).click();
    assert.equal(await status(page), '1 of 2 findings');
    const terms = await page.locator('.finding dt').allTextContents();
    assert.deepEqual(terms, ['Why it matters', 'Claim', 'Action', 'Double', 'Check', 'Scope', 'Fix', 'Effort']);
    assert.equal(await page.locator('.finding dd').nth(1).textContent(), title);
  });
});
