import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  APP,
  ARCHIVE,
  BOOK,
  BROWSER,
  file,
  judged,
  model,
  request,
  SAVED,
  SEE,
  SUBMIT,
  system,
} from './rails-support.js';

const LEND = 'visit book_path(book); click_button "Lend"; fill_in "Days", with: "3"; click_button "Work out"';
const DUE = 'expect(page).to have_content("Due on Friday")';
const DRIVERS = file(
  'spec/support/drivers.rb',
  'RSpec.configure do |config|; config.before(type: :system) { driven_by :rack_test }; config.before(:each, :js, type: :system) { driven_by :selenium }; end',
);
const feature = (body, more = {}) => [
  { 'spec/features/books_spec.rb': system(body, BOOK)[BROWSER].replace(':system', ':feature') },
  more,
];
const view = (name, text) => ({ [`app/views/${name}.html.erb`]: text });

const GRADES = {
  'a modal under rack_test': ['WRITE_NEW/LOW', system(`${LEND}; ${DUE}`, BOOK), DRIVERS],
  'a modal under a js tag': ['KEEP/HIGH', system(`${LEND}; ${DUE}`, { ...BOOK, tags: ', :js' }), DRIVERS],
  'a modal in a plain feature spec': ['WRITE_NEW/LOW', ...feature(`${LEND}; ${DUE}`)],
  'a modal where the default driver is a browser': [
    'KEEP/HIGH',
    ...feature(`${LEND}; ${DUE}`, file('spec/support/driver.rb', 'Capybara.default_driver = :selenium')),
  ],
  'a hover, which rack_test cannot do': ['KEEP/HIGH', ...feature(`visit books_path; find("h1").hover; ${DUE}`)],
  'a modal that a hook opens': ['KEEP/MEDIUM', system(DUE, { extra: `${BOOK.extra}; before do; ${LEND}; end` })],
  'a widget that fills in a form': [
    'KEEP/MEDIUM',
    system(`visit new_book_path; select2 "Emma", from: "Title"; click_button "Save"; ${SAVED}`),
  ],
  'an accessibility audit': ['KEEP/HIGH', system('visit books_path; expect(page).to be_axe_clean')],
  'a toggle that no template has': [
    'KEEP/MEDIUM',
    system(
      'visit books_path; expect(page).to have_css("#map.wide"); click_on "Share"; expect(page).to have_no_css("#map.wide")',
    ),
  ],
  'a model test, which cannot take a request': [
    'WRITE_NEW/LOW',
    system(`${ARCHIVE}; expect(book.reload.archived).to eq(true)`, BOOK),
    model('book = create(:book); book.archive!; expect(book.reload.archived).to eq(true)'),
  ],
  'a one-liner, which cannot be extended': [
    'WRITE_NEW/LOW',
    system(SEE),
    request('', { whole: 'before { get books_path }; it { expect(response).to be_successful }' }),
  ],
  'a text that only a script has': [
    'KEEP/MEDIUM',
    system('visit books_path; expect(page).to have_content("Updated just now")'),
    file('app/javascript/ago.js', 'export const label = () => "Updated just now"'),
  ],
  'a lower test that is sent elsewhere': [
    'WRITE_NEW/LOW',
    system(SEE),
    request('get books_path; expect(response).to redirect_to(root_path)'),
  ],
  "a redirect of the routes, which its target's test does not try": [
    'PARTIAL/LOW',
    system(SEE.replace('books_path', '"/catalogue"')),
    request('get books_path; expect(response.body).to include("Catalogue")'),
    {
      'config/routes.rb': APP['config/routes.rb'].replace(
        '  root',
        '  get "/catalogue", to: redirect("/books")\n  root',
      ),
    },
  ],
  'a test of a model behind a sign-in': [
    'KEEP/MEDIUM',
    system('book.archive!; expect(book.archived).to eq(true)', {
      ...BOOK,
      setup: 'before do; visit new_user_session_path; fill_in "Password", with: "x"; click_button "Log in"; end',
    }),
  ],
  'a check of focus': ['KEEP/HIGH', system('visit books_path; expect(page).to have_css("#q:focus")')],
  'a flash that is checked beside the data': [
    'PARTIAL/LOW',
    system(
      `${ARCHIVE}; expect(page).to have_content("Moved to the archive"); expect(book.reload.archived).to eq(true)`,
      BOOK,
    ),
    request('post archive_book_path(book); expect(book.reload.archived).to eq(true)', BOOK),
  ],
};

for (const [name, [wanted, ...parts]] of Object.entries(GRADES)) {
  test(`${name} is ${wanted}`, async () => {
    const { grade, got } = await judged(parts);
    assert.equal(grade, wanted, got);
  });
}

test('the test of the same input is cited', async () => {
  const posts = (title, mark = '') =>
    `it "refuses ${title}" do${mark}; post books_path, params: { book: { title: "${title}" } }; expect(response).to have_http_status(422); end`;
  const { row, place, got } = await judged([
    system(`${SUBMIT}; expect(page).to have_content("Title is too short")`),
    request('', { whole: `${posts('Bad word')}; ${posts('Emma', ' # subject')}` }),
  ]);
  assert.equal(row.existing_coverage, place, got);
});

const ACTIONS = {
  'a trait': [/ as user \(suspended\),/, system(SEE, { setup: 'before { sign_in create(:user, :suspended) }' })],
  'a guessed action': [
    /after clicking "Send it" on books#new \(perhaps POST \/books, books#create\)/,
    system(`${SUBMIT.replace('"Save"', '"Send it"')}; ${SAVED}`),
  ],
  'an earlier write': [/preceded by POST \/books /, system(`${SUBMIT}; ${SEE}`)],
  "the write's own test, for a page that shows what it did": [
    /^Extend spec\/requests\/books_spec.rb:\d+ to cover the text "Catalogue" in GET \/books/,
    system(`${SUBMIT}; ${SEE}`),
    request('post books_path, params: { book: { title: "Emma" } }; expect(response).to redirect_to(books_path)'),
  ],
  "a helper's call, and not its lines": [
    /covering `expect_rows\(3\)` in GET/,
    system('visit books_path; expect_rows(3)', {
      extra: 'def expect_rows(n); expect(page).to have_css("li", count: n); end',
    }),
  ],
  'the part of the page that is checked': [
    /have_content\("Emma"\)` within li.book/,
    system('visit books_path; within("li.book") { expect(page).to have_content("Emma") }'),
  ],
  'a case of its own, where the set-up differs': [
    /as a copy beside it that has this test's set-up/,
    system(`Shop.close!; ${SEE}`),
    request('get books_path; expect(response).to be_successful'),
  ],
  "the plain route, and not another host's": [
    /in GET \/books \(books#index\)/,
    system(SEE.replace('books_path', '"/books"')),
    {
      'config/routes.rb': APP['config/routes.rb'].replace(
        '  root',
        '  constraints(subdomain: "api") { get "*path", to: "home#show" }\n  root',
      ),
    },
  ],
  'the page that a hook signs in for': [
    /in GET \/books \(books#index\)/,
    system('expect(page).to have_content("Catalogue")', {
      setup:
        'before do; visit books_path; visit new_user_session_path; fill_in "Password", with: "x"; click_button "Log in"; end',
    }),
  ],
  'no assertion': [
    /covering a response without an error to POST \/books \(books#create\) as librarian,/,
    system(SUBMIT),
  ],
  'a form whose URL depends on whether its record is new': [
    /after PATCH \/books\/:id \(books#update\)/,
    system(`visit edit_book_path(book); click_button "Save"; ${SAVED}`, BOOK),
    view(
      'books/edit',
      '<%= form_with model: @book, url: @book.new_record? ? archive_book_path(1) : book_path(@book) do |f| %><%= f.submit "Save" %><% end %>',
    ),
  ],
  'a layout that is chosen beside one for frames': [
    /in GET \/books\/new \(books#new\)/,
    system('visit books_path; within("#content") { click_link "New book" }; expect(page).to have_content("Title")'),
    view('layouts/turbo_frame', '<%= yield %>'),
    {
      'app/controllers/books_controller.rb': APP['app/controllers/books_controller.rb'].replace(
        '  private',
        '  layout :pick\n  private\n  def pick = turbo_frame_request? ? "turbo_frame" : "application"',
      ),
    },
  ],
};

for (const [name, [action, ...parts]] of Object.entries(ACTIONS)) {
  test(`the action names ${name}`, async () => {
    assert.match((await judged(parts)).row.suggested_action, action);
  });
}

test('only a helper that writes into the body may hide a text', async () => {
  const unreadWith = async (layout) =>
    (await judged([system(SEE.replace('Catalogue', 'Prizes')), view('layouts/application', layout)])).row.unread;
  assert.deepEqual(await unreadWith('<head><%= refresh_with :morph %></head><%= yield %>'), []);
  assert.match((await unreadWith('<%= refresh_with :morph %><%= yield %>'))[0].what, /refresh_with/);
});
