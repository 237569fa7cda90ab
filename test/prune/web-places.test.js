import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FROM_PLAYWRIGHT, judged, PLAYWRIGHT } from './web-support.js';

const rowOf = async (body, files = {}, title = 'a', path = PLAYWRIGHT) =>
  (await judged({ [path]: `${FROM_PLAYWRIGHT}test('${title}', async ({ page }) => { ${body} });`, ...files }))[0];
const sees = "await expect(page.getByText('Welcome back')).toBeVisible();";
const shows = (text) => `export default () => <p>${text}</p>;`;
const sends = (field, value = "'a'") =>
  `await page.getByLabel('${field}').fill(${value}); await page.getByRole('button', { name: 'Submit' }).click();`;
const inbox =
  "const base = process.env.MAIL ?? 'http://localhost:8025'; const mail = await (await fetch(`${base}/messages`)).json();";

describe('a place without evidence', () => {
  const cart = {
    'src/cart/Cart.tsx': shows('Cart'),
    'src/cart/Cart.test.tsx': "import Cart from './Cart'; it('a', () => { render(<Cart />); });",
  };

  for (const [name, files] of [
    ['only has a like name', { 'src/ads/ShopBanner.tsx': shows('Sale') }],
    [
      'is one of two with the text',
      { 'src/a/Shop.tsx': shows('Welcome back'), 'src/b/Hall.tsx': shows('Welcome back') },
    ],
    ['only is the page, which does not redirect', { 'src/app/desk/page.tsx': shows('Desk') }],
  ]) {
    it(`is no component that ${name}`, async () => {
      const row = await rowOf(`await page.goto('/desk'); await expect(page).toHaveURL('/in'); ${sees}`, {
        ...cart,
        ...files,
      });
      assert.match(row.suggested_action, /^Author component test at src\/shop.test.tsx /);
      assert.deepEqual(
        row.unread.map(({ cause }) => cause),
        ['template'],
      );
    });
  }

  it('is not in another application', async () => {
    const files = { 'apps/ads/Hero.tsx': shows('Welcome back'), 'apps/web/Desk.tsx': shows('Desk') };
    const row = await rowOf(sees, files, 'a', 'apps/web/e2e/shop.spec.ts');
    assert.match(row.suggested_action, /^Author component test at apps\/web\/component\/shop/);
  });

  it('is not beside an unrelated route', async () => {
    const row = await rowOf(sends('Name') + sees, {
      'src/app/api/shop-feed/route.ts': 'export function GET() {}',
      'src/app/api/shop-feed/route.test.ts': "it('a', () => {});",
    });
    assert.match(row.suggested_action, /^Author API test at src\/shop.test.ts /);
  });
});

it("takes another port for the application only if the runner's config names it", async () => {
  const body = `await page.goto('/in'); ${sends('Name')} ${inbox} expect(mail.subject).toBe('Hi');`;
  const row = await rowOf(body);
  assert.deepEqual(row.readings[0].actions, ['GET /in']);
  assert.match(row.suggested_action, /^Author API test at e2e\/api-shop.spec.ts .*mail.subject/);
  const own = await rowOf(body, {
    'playwright.config.ts': "export default { use: { baseURL: 'http://localhost:8025' } };",
  });
  assert.deepEqual(own.readings[0].actions, ['GET /messages']);
});

describe('what only the running application shows', () => {
  const listens = "const errors = []; page.on('pageerror', (error) => errors.push(error)); await page.goto('/');";
  for (const [title, body, reason] of [
    ['boots', `${listens} expect(errors).toEqual([]);`, /built application loads/],
    ['smoke', `await page.goto('/'); ${sees}`, /built application loads/],
    ['resets', `${inbox} await page.goto(mail.link); ${sees}`, /from a mail/],
    ['verifies', `const mail = await readEmail(); await page.goto(mail.link); ${sees}`, /from a mail/],
    ['signs in', sends('Email') + sends('Password') + sees, /across several pages/],
    ['copies', "await page.evaluate('navigator.clipboard.readText()');", /browser's own features/],
  ]) {
    it(`keeps a test that ${title}`, async () => {
      const row = await rowOf(body, {}, title);
      assert.equal(row.is, title === 'copies' ? 'KEEP HIGH' : 'KEEP MEDIUM');
      assert.match(row.reason, reason);
    });
  }

  it('keeps neither a sign-in of one form nor a write that also watches for errors', async () => {
    assert.equal((await rowOf(sends('Email') + sees, {}, 'signs in')).verdict, 'WRITE_NEW');
    assert.equal((await rowOf(`${listens} ${sends('Name')} expect(errors).toEqual([]);`)).verdict, 'WRITE_NEW');
  });
});

it("keeps a Cypress test that reads a frame's document", async () => {
  const body = "cy.visit('/'); cy.get('.preview').its('0.contentDocument.body').should('contain', 'Sales');";
  const [{ verdict, reason }] = await judged({ 'cypress/e2e/chart.cy.js': `it('draws', () => { ${body} });` });
  assert.deepEqual([verdict, reason], ['KEEP', 'Needs a browser: it works inside a frame']);
});
