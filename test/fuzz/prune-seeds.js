import * as rails from '../prune/rails-support.js';
import { splitFiles } from '../support/project.js';

const { SEE, SHOW, SUBMIT, SAVED, ARCHIVE, REMOVE, GET, GET_SHOW, POST, NOTICE } = rails;
const examples = (...bodies) => ({ ...rails.BOOK, whole: bodies.map((body) => rails.example(body)).join('\n') });
const SHARED = `shared_examples "a list" do |title|; it("lists") { visit books_path; within("#content") { expect(page).to have_css("li.book", text: title) } }; end
%w[Dune Emma].each { |title| it_behaves_like "a list", title }
xit("is off") { skip "SHOP-1 2020-01-01"; visit root_path }`;

export const RAILS = {
  ...rails.APP,
  ...rails.system('', {
    ...examples(SEE, SHOW, `${SUBMIT}; ${SAVED}`, `${ARCHIVE}; ${SEE}`, `accept_confirm do; ${REMOVE}; end; ${SAVED}`),
    extra: `${rails.BOOK.extra}\n${SHARED}`,
  }),
  ...rails.request('', examples(GET, GET_SHOW, `expect { ${POST} }.to change(Book, :count).by(1); ${NOTICE}`)),
  ...rails.model('expect(build(:book, title: nil)).not_to be_valid'),
};

export const WEB = splitFiles(`
-- package.json --
{ "devDependencies": { "cypress": "13", "@playwright/test": "1", "vitest": "3", "supertest": "7" } }
-- cypress/support/commands.js --
Cypress.Commands.add('byName', (name) => cy.get(\`[data-cy=\${name}]\`));
Cypress.Commands.add('login', (role = 'admin') => { cy.request('POST', '/login', { role }); });
-- cypress/e2e/orders.cy.js --
const open = ({ id }) => cy.visit('/orders/' + id);
describe('orders', () => {
  beforeEach(() => { cy.login(); cy.intercept('PATCH', '/orders/*').as('save'); });
  ['approve', 'decline'].forEach((step) => {
    it(\`can \${step}\`, () => {
      open({ id: 3 });
      cy.byName(step).click();
      cy.wait('@save').its('response.statusCode').should('eq', 204);
      cy.get('.flash').should('contain', 'Done').and('be.visible');
    });
  });
  it('lists', () => { cy.request('/orders').then(({ status, body }) => { expect(status).to.eq(200); expect(body).to.have.length(1); }); });
  it.skip('drags', () => { cy.get('li').first().trigger('dragstart'); cy.url().should('match', /orders/); });
});
-- cypress/e2e/till.spec.ts --
import { test, expect } from '@playwright/test';
class Till {
  constructor(readonly page) {}
  async pay(sum: number) { await this.page.getByLabel('Sum').fill(String(sum)); await this.page.getByRole('button', { name: 'Pay' }).click(); }
}
test('pays', async ({ page }) => {
  await page.goto('/orders/3');
  const saved = page.waitForResponse('**/orders/*');
  await new Till(page).pay(2);
  expect((await saved).status()).toBe(204);
  await expect(page.getByText('Done')).toBeVisible();
});
-- server/app.js --
import orders from './orders.js';
app.use('/orders', orders);
-- server/orders.js --
router.patch('/:id', (request, response) => { save(request.body); response.sendStatus(204); });
export default router;
-- src/Flash.jsx --
export const Flash = ({ text }) => <p className="flash" data-cy="approve">{text ?? 'Done'}</p>;
-- src/Flash.test.jsx --
import { render, screen } from '@testing-library/react';
import { Flash } from './Flash.jsx';
it('shows', () => { render(<Flash />); expect(screen.getByText('Done')).toBeVisible(); });
-- test/orders.test.js --
import request from 'supertest';
it('saves', async () => { await request(app).patch(\`/orders/\${order.id}\`).send({ state: 'approved' }).expect(204); });
`).files;
