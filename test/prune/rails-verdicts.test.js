import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BOOK, GET, judged, NOTICE, POST, request, SAVED, SEE, selenium, SUBMIT, system } from './rails-support.js';

const TEXT = 'expect(page).to have_content("Catalogue")';
const BROWSER_ONLY = {
  dragging: `find("#first").drag_to(find("#second")); ${TEXT}`,
  hovering: `find("h1").hover; ${TEXT}`,
  keys: `find("body").send_keys(:escape); ${TEXT}`,
  focus: 'expect(page).to have_css("#search", focused: true)',
  scrolling: `scroll_to(find("footer")); ${TEXT}`,
  resizing: `page.current_window.resize_to(320, 480); ${TEXT}`,
  'a second window': `within_window(window_opened_by { click_link "New book" }) { ${TEXT} }`,
  'a frame': `within_frame("preview") { ${TEXT} }`,
  'work inside a modal':
    'visit book_path(book); click_button "Lend"; within(".modal") do; fill_in "Days", with: "3"; click_button "Work out"; expect(page).to have_content("Due on Friday"); end',
};

for (const [name, body] of Object.entries(BROWSER_ONLY)) {
  test(`needs a browser: ${name}`, async () => {
    const { row, got } = await judged([system(`visit books_path; ${body}`, BOOK), request(GET, BOOK)]);
    assert.equal(row.verdict, 'KEEP', got);
    assert.equal(row.suggested_action, 'Leave selenium test as-is');
  });
}

const NOT_ENOUGH = {
  'a js tag': [system(SEE, { tags: ', js: true' }), request(GET)],
  'a sleep': [system(`visit books_path; sleep 1; ${TEXT}`), request(GET)],
  'a stock confirm prompt': [
    system(
      'visit book_path(book); accept_confirm { click_button "Remove" }; expect(page).to have_content("Book removed")',
      BOOK,
    ),
    request('delete book_path(book); expect(flash[:notice]).to eq("Book removed")', BOOK),
  ],
  'routine Canvas calls': [
    selenium('get "/books"; wait_for_ajaximations; expect(fj("#content")).to include_text("Catalogue")'),
    request(GET),
  ],
};

for (const [name, parts] of Object.entries(NOT_ENOUGH)) {
  test(`no reason to keep: ${name}`, async () => {
    const { row, got } = await judged(parts);
    assert.equal(row.verdict, 'DELETE_COVERED', got);
  });
}

const GAPS = {
  'a second text': [/Opening hours/, system(`${SEE}; expect(page).to have_content("Opening hours")`), request(GET)],
  'a status only': [/Catalogue/, system(SEE), request('get books_path; expect(response).to be_successful')],
  'another role': [/librarian/, system(SEE), request(GET, { setup: 'before { sign_in create(:user) }' })],
  'a mail': [
    /mail/i,
    system(`${SUBMIT}; ${SAVED}; expect(ActionMailer::Base.deliveries.size).to eq(1)`),
    request(`${POST}; ${NOTICE}`),
  ],
};

for (const [name, [gap, ...parts]] of Object.entries(GAPS)) {
  test(`partly covered: ${name}`, async () => {
    const { row, place, grade, got } = await judged(parts);
    assert.equal(grade, 'PARTIAL/LOW', got);
    assert.equal(row.existing_coverage, place);
    const [, cited, named] = /^Extend (\S+) to cover (.+), then remove it block at \S+:\d+$/.exec(row.suggested_action);
    assert.equal(cited, place);
    assert.match(named, gap);
  });
}

const UNCOVERED = {
  'a page that a script draws': [
    /^Author component test at ui\/features\/books\/__tests__\/books\.test\.js covering .*Drawn later/,
    selenium('get "/books"; expect(f("#content")).to include_text("Drawn later")'),
    { 'ui/features/books/index.js': 'render()', 'ui/features/books/__tests__/list.test.js': '' },
  ],
  'a URL that a page object chooses by class': [
    /covering .*\(books#show\)/,
    selenium('Pages.open(book); expect(f("h1")).to include_text("Dune")', {
      ...BOOK,
      top: 'class Pages\n def self.open(it) = get("/#{it.is_a?(Book) ? "books" : "shelves"}/#{it.id}")\nend',
    }),
  ],
  'a create': [
    /^Author request test at spec\/requests\/books\w*_spec\.rb covering .*Book saved/,
    system(`${SUBMIT}; ${SAVED}`),
  ],
  'a namespaced page': [
    /^Author request test at spec\/requests\/admin\/books\w*_spec\.rb covering .*Catalogue/,
    system(SEE.replace('books_path', 'admin_books_path')),
    request(GET),
  ],
  'a URL of another controller': [
    /^Author request test at spec\/requests\/shelves\w*_spec\.rb covering /,
    system(SEE.replace('books_path', '"/books/shelf/all"')),
    request(GET),
  ],
};

for (const [name, [action, ...parts]] of Object.entries(UNCOVERED)) {
  test(`not covered: ${name}`, async () => {
    const { row, grade, got } = await judged(parts);
    assert.equal(grade, 'WRITE_NEW/LOW', got);
    assert.equal(row.existing_coverage, '');
    assert.match(row.suggested_action, action);
  });
}

test('needs a browser: sorting by script', async () => {
  const { grade, got } = await judged([
    system(`visit books_path; find("th.sortable").click; expect(page).to have_content("Dune")`),
  ]);
  assert.equal(grade, 'KEEP/HIGH', got);
});

test('a gap says "signed out" only when that is certain and the point', async () => {
  const other = request('get books_path; expect(response).to have_http_status(:ok)', { setup: '' });
  const hidden = `${SEE}; expect(page).to have_no_content("Overdue")`;
  assert.doesNotMatch((await judged([system(SEE, { setup: '' }), other])).got, /signed out/);
  const { got: plain } = await judged([system(hidden, { setup: '' }), other]);
  assert.match(plain, /when signed out/);
  const { got: unsure } = await judged([system(`come_in_as_owner; ${hidden}`, { setup: '' }), other]);
  assert.match(unsure, /the text "Catalogue"/);
  assert.doesNotMatch(unsure, /signed out/);
});

for (const poll of ['keep_trying_until', 'wait_until', 'wait_for']) {
  test(`polling with ${poll} rules out a deletion`, async () => {
    const body = `visit books_path; ${poll} { page.has_content?("Imported") }; ${TEXT}`;
    const { grade, got } = await judged([system(body), request(GET)]);
    assert.equal(grade, 'PARTIAL/LOW', got);
    assert.match(got, new RegExp(`polls with ${poll}`));
  });
}

test('sleeping until the page changes rules out a deletion', async () => {
  const body = `visit books_path; sleep 1 until page.has_content?("Imported"); ${TEXT}`;
  const { grade, got } = await judged([system(body), request(GET)]);
  assert.equal(grade, 'PARTIAL/LOW', got);
  assert.match(got, /polls in a loop/);
});

test('only a test that needs no browser is called trivial', async () => {
  const plain = await judged([system(`visit books_path; ${TEXT}`)]);
  assert.match(plain.row.auditor_note, /trivial rendering pattern/);
  const hovering = await judged([system(`visit books_path; ${BROWSER_ONLY.hovering}`)]);
  assert.equal(hovering.grade, 'KEEP/HIGH', hovering.got);
  assert.equal(hovering.row.auditor_note, '');
});
