import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { CYPRESS, cypress, judged } from './web-support.js';

describe('a click that the test does not wait for', () => {
  const adds = `cy.visit('/shelves'); cy.get('#shelf-name').type('Poems'); cy.get('#save').click(); cy.contains('td', 'Poems');`;
  const sends = (method, url) =>
    `it('a', () => { cy.request('${method}', '${url}', { name: 'A' }).its('status').should('eq', 200); });\n`;
  const form = (code) =>
    `export default () => { const save = () => ${code}; return <form><input id="shelf-name" /><button id="save" /></form>; };`;
  const project = (steps, more) => ({
    [CYPRESS]: cypress(steps),
    'src/ShelfForm.jsx': form("fetch('/api/shelves', { method: 'POST' })"),
    'cypress/e2e/api-shelves.cy.js': sends('DELETE', '/api/shelves/1') + sends('POST', '/api/shelves'),
    ...more,
  });

  for (const [name, more] of [
    ['in the component', {}],
    [
      'in a function of the API client',
      {
        'src/ShelfForm.jsx': form('storeShelf()'),
        'src/api.js': "export function storeShelf() { return http.post('/shelves'); }",
      },
    ],
  ]) {
    it(`is traced to a request ${name}, and not to the clean-up`, async () => {
      const tidies = "cy.request('DELETE', '/api/shelves/1').its('status').should('eq', 200);";
      const [row] = await judged(project(adds + tidies, more));
      assert.deepEqual(
        [row.is, row.existing_coverage, row.unread],
        ['PARTIAL LOW', 'cypress/e2e/api-shelves.cy.js:2', []],
      );
      assert.match(row.suggested_action, /to cover the page sending POST \S*\/shelves after a click on `#save`/);
    });
  }

  it('is not traced to another component with the same button', async () => {
    const [row] = await judged(
      project(adds.replace('/shelves', '/library'), {
        'src/ShelfForm.jsx': form('sdk.store()'),
        'src/Billing.jsx': `export default () => <button id="save" onClick={() => http.post('/api/cards')} />;`,
      }),
    );
    assert.deepEqual(
      row.unread.map(({ cause }) => cause),
      ['control'],
    );
    assert.match(row.suggested_action, /the request of "works" with the input \(`#shelf-name`: "Poems"\)/);
  });

  it('gets an API test among those that the runner collects', async () => {
    const [row] = await judged(
      project(adds.replace('/shelves', '/racks'), {
        'src/ShelfForm.jsx': form("http.post('/api/racks')"),
        'src/app/api/racks/route.js': 'export function POST() {}',
      }),
    );
    assert.match(row.suggested_action, /^Author API test at cypress\/e2e\/api-racks.cy.js /);
  });

  for (const [name, more, expected] of [
    ['a second write', "cy.get('#publish').click(); cy.contains('Public');", 'KEEP MEDIUM'],
    ['a new page load', "cy.visit('/'); cy.contains('Poems');", 'KEEP MEDIUM'],
    ['another sign-in', "function logIn() { cy.get('#go').click(); } logIn(); cy.contains('Poems');", 'KEEP MEDIUM'],
    ['a clean-up', "cy.request('DELETE', '/api/shelves/1'); cy.visit('/'); cy.contains('None');", 'PARTIAL LOW'],
  ]) {
    it(`gives ${expected} when ${name} follows`, async () => {
      assert.equal((await judged(project(adds + more)))[0].is, expected);
    });
  }
});

describe('what only a browser has', () => {
  for (const [what, steps] of Object.entries({
    'works inside a frame': "cy.get('iframe').its('0.contentDocument.body').find('h1').contains('Poems');",
    'uses the clipboard': "cy.get('#name').trigger('paste'); cy.contains('Poems');",
    'works in a rich-text editor': "cy.get('.cm-content').type('Poems'); cy.contains('Poems');",
  })) {
    it(`keeps a test that ${what}`, async () => {
      const [row] = await judged({ [CYPRESS]: cypress(`cy.visit('/'); ${steps}`) });
      assert.match(`${row.verdict} ${row.reason}`, new RegExp(`^KEEP .*${what}`));
    });
  }
});
