import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { componentTestsShowing } from '../../dist/commands/prune/web/index.js';
import { isWebBrowserFile } from '../../dist/commands/prune/web/kind.js';
import { CYPRESS, cypress, FROM_PLAYWRIGHT, judged, open, PLAYWRIGHT } from './web-support.js';

describe('a request that the test waits for', () => {
  const approves = (more = '') =>
    cypress(`cy.intercept('PATCH', '/orders/*').as('save'); cy.visit('/orders/3'); cy.get('[data-cy=approve]').click();
      cy.wait('@save').its('response.statusCode').should('eq', 204); ${more}`);
  const api = ({ url = '`/orders/${order.id}`', state = 'approved', status = 204, word = 'it', before = '' } = {}) => ({
    'test/orders.test.js': `import request from 'supertest';
      ${word}('saves', async () => { ${before} await request(app).patch(${url}).send({ state: '${state}' }).expect(${status}); });`,
  });

  it('is covered by an API test, though never beyond doubt', async () => {
    const [row] = await judged({ [CYPRESS]: approves(), ...api() });
    assert.deepEqual([row.is, row.existing_coverage], ['DELETE_COVERED MEDIUM', 'test/orders.test.js:2']);
  });

  it('leaves what the page renders as the gap', async () => {
    const [row] = await judged({ [CYPRESS]: approves("cy.get('.flash').should('contain', 'Done');"), ...api() });
    assert.match(
      row.suggested_action,
      /^Extend test\/orders.test.js:2 to cover the page sending PATCH \/orders\/:id .* in a separate component test at .*, then the text "Done" in `.flash` after PATCH/,
    );
  });

  for (const [name, lower, verdict] of [
    ['the opposite value', { state: 'declined' }, 'PARTIAL'],
    ['another role', { before: 'function loginAsAdmin() {} loginAsAdmin();' }, 'PARTIAL'],
    ['the refused branch', { status: 422 }, 'WRITE_NEW'],
    ['a fixed segment', { url: "'/orders/bulk'" }, 'WRITE_NEW'],
    ['a skipped test', { word: 'it.skip' }, 'WRITE_NEW'],
  ]) {
    it(`is not covered by ${name}`, async () => {
      assert.equal((await judged({ [CYPRESS]: approves(), ...api(lower) }))[0].verdict, verdict);
    });
  }

  it('is no server action when it is stubbed', async () => {
    const [row] = await judged({
      [CYPRESS]: approves().replace("'/orders/*'", "'/orders/*', { statusCode: 204 }"),
      ...api(),
    });
    assert.equal(row.verdict, 'WRITE_NEW');
  });

  it('does not cover a test that asserts nothing', async () => {
    const [row] = await judged({ [CYPRESS]: approves().replace(/\.its.*204\)/, ''), ...api() });
    assert.match(row.reason, /never asserts/);
  });

  it('finds a unit test below its route', async () => {
    const [row] = await judged({
      [CYPRESS]: approves(),
      'server/app.js': "import orders from './orders.js'; app.use('/orders', orders);",
      'server/orders.js':
        "import { saveOrder } from './store.js'; router.patch('/:id', (req) => { saveOrder(req.body); });",
      'server/store.js': 'export function saveOrder() {}',
      'server/store.test.js':
        "import { saveOrder } from './store.js'; it('saves', () => { expect(saveOrder({})).toBe(1); });",
    });
    assert.deepEqual([row.verdict, row.existing_coverage], ['WRITE_NEW', '']);
    assert.match(row.auditor_note, /server\/store\.test\.js:1/);
  });

  it('tells GraphQL operations apart', async () => {
    const sends = (name) =>
      `it('${name}', () => { cy.request('POST', '/graphql', { query: 'mutation ${name} { ${name} }' }).its('status').should('eq', 200); });`;
    const [row] = await judged({
      [CYPRESS]:
        cypress(`cy.intercept('POST', '/graphql', (req) => { if (req.body.operationName === 'DropCart') req.alias = 'drop'; });
        cy.get('#empty').click(); cy.wait('@drop'); cy.contains('Empty');`),
      'cypress/api/cart.cy.js': `${sends('fillCart')}\n${sends('dropCart')}`,
    });
    assert.equal(row.existing_coverage, 'cypress/api/cart.cy.js:2');
  });
});

describe('a component test', () => {
  const steps = (text = 'x', should = 'contain') =>
    `cy.get('#zip').type('${text}').blur(); cy.get('.hint').should('${should}', 'Five digits');`;
  const project = (browser, component, route = '/address') => ({
    [CYPRESS]: browser.includes('forEach') ? browser : cypress(`cy.visit('/address'); ${browser}`),
    'src/App.jsx': `import Address from './Address'; export const App = () => <Route path="${route}" element={<Address />} />;`,
    'src/Address.jsx': 'export default () => <p className="hint"><input id="zip" />Five digits</p>;',
    'src/Address.cy.jsx': `import Address from './Address';\n${cypress(`cy.mount(<Address />); ${component}`)}`,
  });
  const looped = `['x', 'y'].forEach((zip) => { it('hints', () => { cy.visit('/address'); ${steps().replace("'x'", 'zip')} }); });`;

  for (const [name, files, expected] of [
    ['takes the same steps on the routed component', project(steps(), steps()), 'DELETE_COVERED HIGH'],
    ['is routed elsewhere', project(steps(), steps(), '/billing'), 'DELETE_COVERED MEDIUM'],
    ['meets an unknown command', project(`cy.audit(); ${steps()}`, steps()), 'PARTIAL LOW'],
    ['types something else', project(steps(), steps('123456')), 'PARTIAL LOW'],
    ['covers one turn of a loop', project(looped, steps()), 'PARTIAL LOW'],
    [
      'lacks an assertion that Chai ends with a property',
      project(`${steps()} expect(saved).to.be.true;`, steps()),
      'PARTIAL LOW',
    ],
    ['asserts the opposite', project(steps(), steps('x', 'not.contain')), 'WRITE_NEW LOW'],
  ]) {
    it(`gives ${expected} when it ${name}`, async () => {
      assert.equal((await judged(files))[0].is, expected);
    });
  }

  it('is to be written beside the component that holds the selector', async () => {
    const { 'src/Address.cy.jsx': _, ...files } = project(steps(), '');
    assert.match(
      (await judged(files))[0].suggested_action,
      /^Author component test at src\/Address.test.jsx covering the text "Five digits"/,
    );
  });

  const library = `import { render, screen } from '@testing-library/react'; import userEvent from '@testing-library/user-event'; import Address from './Address';
    it('hints', async () => { render(<Address />); await userEvent.type(screen.getByLabelText('Zip'), 'x');
      expect(screen.getByText('Five digits')).toBeVisible(); expect(screen.queryByText('Saved')).toBeNull(); });
    it.skip('thanks', () => { render(<Address />); screen.getByText('Thanks'); });`;

  it('may be written with Testing Library', async () => {
    const [row] = await judged({ ...project(steps(), ''), 'src/Address.test.jsx': library });
    assert.deepEqual([row.is, row.existing_coverage], ['DELETE_COVERED MEDIUM', 'src/Address.test.jsx:2']);
  });

  it('is found by the text that it shows', async () => {
    const showing = await componentTestsShowing(await open({ 'src/Address.test.jsx': library }));
    const asked = [
      ['Five digits', true],
      ['Five digits', false],
      ['Five', true],
      ['Saved', false],
      ['Thanks', true],
    ];
    assert.deepEqual(
      asked.map((question) => showing(...question).map(({ line }) => line)),
      [[2], [], [], [2], []],
    );
  });
});

describe('Playwright', () => {
  it('follows fixtures, page objects and a wait that begins before the click', async () => {
    const [row] = await judged({
      [PLAYWRIGHT]: `import { test, expect } from './fixtures';
        test('adds', async ({ cart }) => { const response = await cart.add('Tea');
          expect(response.status()).toBe(201); await expect(cart.rows).toHaveCount(1); });`,
      'e2e/fixtures.ts': `import { test as base } from '@playwright/test'; import { Cart } from './cart';
        export const test = base.extend({ cart: async ({ page }, use) => { await use(new Cart(page)); } });
        export { expect } from '@playwright/test';`,
      'e2e/cart.ts': `class Base { constructor(readonly page) {} }
        export class Cart extends Base {
          constructor(page) { super(page); this.name = page.getByLabel('Name'); }
          get rows() { return this.page.getByRole('row'); }
          async add(name) { await this.name.fill(name);
            const saved = this.page.waitForResponse((r) => r.url().includes('/api/lines') && r.request().method() === 'POST');
            await this.page.getByRole('button', { name: 'Add' }).click(); return saved; } }`,
      'api/lines.spec.ts': `${FROM_PLAYWRIGHT}test('adds', async ({ request }) => {
        const response = await request.post('/api/lines', { data: { name: 'Tea' } }); expect(response.status()).toBe(201); });`,
    });
    assert.match(
      row.reason,
      /^The lower test checks the status 201 from POST \/api\/lines; the gap is the page sending .* then a count of 1 for the row after POST/,
    );
  });

  it('keeps tests that only call the API, so that none deletes another', async () => {
    const lists =
      "test('lists', async ({ request }) => { expect((await request.get('/api/lines')).status()).toBe(200); });\n";
    const rows = await judged({ [PLAYWRIGHT]: FROM_PLAYWRIGHT + lists + lists });
    assert.deepEqual(
      rows.map(({ is }) => is),
      ['KEEP MEDIUM', 'KEEP MEDIUM'],
    );
  });

  for (const [code, expected] of [
    ["page.locator('a').dragTo(page.locator('b'))", 'KEEP HIGH'],
    ["page.keyboard.press('Escape')", 'KEEP MEDIUM'],
    ["page.waitForEvent('download')", 'KEEP HIGH'],
    ["expect(page.locator('a')).toBeFocused()", 'KEEP HIGH'],
    ['expect(page).toHaveScreenshot()', 'KEEP HIGH'],
    ['page.setViewportSize({ width: 320, height: 600 })', 'KEEP HIGH'],
    ["page.keyboard.press('Backspace')", 'WRITE_NEW LOW'],
    ['page.context().cookies()', 'WRITE_NEW LOW'],
    ['expect(await page.context().cookies()).toHaveLength(1)', 'KEEP MEDIUM'],
    ["page.context().storageState({ path: 'user.json' })", 'KEEP MEDIUM'],
    ["page.getByTestId('multimodal-input').fill('a')", 'WRITE_NEW LOW'],
    ["page.getByTestId('editModal').fill('a')", 'KEEP MEDIUM'],
    ['page.keyboard.press(key)', 'KEEP MEDIUM'],
    ["page.keyboard.press('Tab')", 'KEEP MEDIUM'],
    ['page.reload()', 'KEEP MEDIUM'],
    ["page.locator('input').press('Enter')", 'WRITE_NEW LOW'],
    ["expect(page).toHaveURL('/cart')", 'WRITE_NEW LOW'],
  ]) {
    it(`gives ${expected} for ${code}`, async () => {
      const [row] = await judged({
        [PLAYWRIGHT]: `${FROM_PLAYWRIGHT}test('a', async ({ page }) => { await ${code}; });`,
      });
      assert.equal(row.is, expected);
    });
  }
});

it('takes a sign-in for set-up unless the test is about it', async () => {
  const rows = await judged({
    [CYPRESS]:
      `it('signs in', () => { cy.login(); cy.contains('Hello'); });` +
      cypress("cy.login(); cy.contains('Hello');") +
      cypress("cy.login(); cy.visit('/help'); cy.contains('Help');"),
    'cypress/support/commands.js': `Cypress.Commands.add('login', () => {
      cy.intercept('POST', '/session').as('in'); cy.get('#go').click(); cy.wait('@in'); });`,
  });
  assert.deepEqual(
    rows.map(({ readings }) => readings[0].actions),
    [['POST /session'], [], ['GET /help']],
  );
});

describe('what to write instead', () => {
  const playwright = (body, before = '') => `${FROM_PLAYWRIGHT}${before}test('a', async ({ page }) => { ${body} });`;
  const saves = playwright(`await page.goto('/books/new'); await page.getByLabel('Title').fill(title());
    await page.getByRole('button', { name: 'Save' }).click(); await expect(page.getByText(book.title)).toBeVisible();`);
  const form = 'export default () => <form><label>Title</label><button>Save</button></form>;';

  it('quotes a check that cannot be said simply, and tests a form with its own handler', async () => {
    const [row] = await judged({
      [PLAYWRIGHT]: saves,
      'app/routes/books.new.tsx': `export function action() {}\n${form}`,
    });
    assert.equal(
      row.suggested_action,
      'Author integration test at app/routes/books.new.test.tsx covering the server carrying out the request of "a" with the input of lines 2 to 3 and `expect(page.getByText(book.title)).toBeVisible()` after a click on the button "Save", then remove it block at here',
    );
    assert.deepEqual(row.unread, []);
    assert.match(row.auditor_note, /^a write/);
  });

  it('splits a write between the server and the page, and says that its request is not known', async () => {
    const [row] = await judged({
      [PLAYWRIGHT]: saves,
      'src/BookForm.tsx': form,
      'server/books.test.js': "it('a', () => {});",
    });
    assert.match(
      row.suggested_action,
      /^Author API test at server\/shop.test.js .* component test at src\/BookForm.test.tsx\)/,
    );
    assert.deepEqual(
      row.unread.map(({ cause }) => cause),
      ['control'],
    );
  });

  it('finds a component by the key of a translated text', async () => {
    const [row] = await judged({
      [PLAYWRIGHT]: playwright("await page.goto('/'); await expect(page.getByText('0 books')).toBeVisible();"),
      'src/en.json': { emptyShelf: '0 books' },
      'src/Shelf.tsx': "export default () => <p>{t('emptyShelf')}</p>;",
      'src/Sale.tsx': 'export default () => <p>10 books</p>;',
      'src/Sale.test.tsx':
        "import Sale from './Sale'; it('a', () => { render(<Sale />); screen.getByText('10 books'); });",
    });
    assert.match(row.suggested_action, /^Author component test at src\/Shelf.test.tsx/);
    assert.match(row.auditor_note, /accept loss/);
  });

  it('leaves out what a helper checks on the way', async () => {
    const [row] = await judged({
      [PLAYWRIGHT]: playwright(
        "await open(page); await page.getByText('More').click(); await expect(page.getByText('Less')).toBeVisible();",
        "async function open(page) { await page.goto('/'); await expect(page.getByText('Home')).toBeVisible(); }",
      ),
    });
    assert.deepEqual(
      row.readings[0].claims.map(({ what }) => what),
      ['the text "Less" being shown'],
    );
  });

  it('lets no 404 cover another', async () => {
    const [row] = await judged({
      [CYPRESS]: cypress(`cy.intercept('GET', '/books/*').as('book'); cy.visit('/shelf/7');
        cy.wait('@book').its('response.statusCode').should('eq', 404);`),
      'test/books.test.js': "import request from 'supertest'; it('a', () => request(app).get('/books/9').expect(404));",
    });
    assert.equal(row.verdict, 'PARTIAL');
  });

  it('keeps a test whose options set the viewport', async () => {
    const rows = [
      ...(await judged({
        [PLAYWRIGHT]: playwright("await page.goto('/');", 'test.use({ viewport: { width: 320 } });'),
      })),
      ...(await judged({ [CYPRESS]: "it('a', { viewportWidth: 320 }, () => { cy.visit('/'); });" })),
    ];
    assert.deepEqual(
      rows.map(({ verdict }) => verdict),
      ['KEEP', 'KEEP'],
    );
  });

  it('keeps a visual snapshot, unless the whole suite takes them in passing', async () => {
    const suite = (count) => ({
      ...Object.fromEntries(
        Array.from({ length: count }, (_, at) => [
          `cypress/e2e/${at}.cy.js`,
          cypress("cy.contains('Hi'); cy.shoot();"),
        ]),
      ),
      'cypress/support/commands.js': "Cypress.Commands.add('shoot', () => { cy.percySnapshot(); });",
    });
    assert.equal((await judged(suite(1)))[0].is, 'KEEP HIGH');
    assert.match((await judged(suite(5)))[0].auditor_note, /snapshot would go with it/);
  });
});

it('takes set-up that calls itself under a condition for a loop', async () => {
  const [row] = await judged({
    [CYPRESS]: `function drop(ids) { if (ids.length === 0) return; drop(ids.slice(1)); }
      beforeEach(() => drop(Cypress.env('ids'))); ${cypress("cy.contains('Hi');")}`,
  });
  assert.deepEqual(
    row.unread.filter(({ cause }) => cause === 'limit'),
    [],
  );
});

it('ends on helpers that call themselves', async () => {
  const [row] = await judged({ [CYPRESS]: `function again() { again(); again(); again(); } ${cypress('again();')}` });
  assert.match(row.reason, /could not be read to its end/);
});

it('tells browser files from component and API files', () => {
  const texts = ["cy.visit('/')", "cy.mount(<A />); cy.get('a')", "cy.request('/a').as('a'); cy.get('@a')"];
  assert.deepEqual(
    texts.map((text) => isWebBrowserFile({ framework: 'cypress' }, text)),
    [true, false, false],
  );
});
