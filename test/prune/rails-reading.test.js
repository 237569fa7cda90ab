import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  BOOK,
  controller,
  example,
  file,
  GET,
  GET_SHOW,
  judged,
  NOTICE,
  POST,
  request,
  SAVED,
  SEE,
  SHOW,
  SUBMIT,
  system,
} from './rails-support.js';

const BODY = 'expect(response.body).to include("Catalogue")';
const LOOK = 'visit books_path; assert_text "Catalogue"';
const SIGN_IN = 'setup { sign_in users(:ann) }';
const FIXTURES = file('test/fixtures/users.yml', 'ann:;   id: 2;   login: ann; bob:;   id: 3;   login: bob');
const FORM = {
  ...file('config/routes.rb', 'Rails.application.routes.draw do; resources :books; resource :session; end'),
  ...file(
    'app/controllers/sessions_controller.rb',
    'class SessionsController < ApplicationController; def new; end; def create; redirect_to books_path; end; end',
  ),
  ...file(
    'app/views/sessions/new.html.erb',
    '<%= form_tag session_path do %><%= text_field_tag :login %><%= password_field_tag :password %><%= submit_tag "Enter" %><% end %>',
  ),
};
const LOG_IN =
  'def log_user(name); visit new_session_path; assert_text "Login"; fill_in "login", with: name; fill_in "password", with: "x"; click_on "Enter"; assert_current_path books_path; end';

const base = (body) =>
  file(
    'test/application_system_test_case.rb',
    `class ApplicationSystemTestCase < ActionDispatch::SystemTestCase; ${body}; end`,
  );
const browser = (body, head = SIGN_IN, parent = 'ApplicationSystemTestCase') => ({
  ...FIXTURES,
  Gemfile: 'gem "rails"\ngem "capybara"\n',
  ...file('test/system/books_test.rb', `class BooksTest < ${parent}; ${head}; test "works" do; ${body}; end; end`),
});
const lower = (body) =>
  file('test/integration/shelf_test.rb', `class ShelfTest < ActionDispatch::IntegrationTest; ${body}; end`);
const integration = (body, head = SIGN_IN) => lower(`${head}; test "works" do # subject; ${body}; end`);
const LISTS = 'get books_path; assert_includes response.body, "Catalogue"';
const support = (text) => file('spec/support/extra.rb', text);
const both = (above, below) => [system(`${above}; ${SEE}`), request(`${below}; ${GET}`)];

const COVERED = {
  'a one-line should': [
    browser('visit new_book_path; fill_in "Title", with: "Emma"; click_on "Save"; assert_content "Book saved"'),
    lower(
      `${SIGN_IN}; context "create" do; setup { ${POST} }; should set_flash[:notice].to("Book saved") # subject; end`,
    ),
  ],
  "shoulda's redirect_to with a block": [
    browser('visit new_book_path; fill_in "Title", with: "Emma"; click_on "Save"; assert_current_path books_path'),
    lower(`${SIGN_IN}; setup { ${POST} }; should redirect_to("the list") { books_path } # subject`),
  ],
  'minitest/spec': [
    browser('visit books_path; _(page).must_have_content "Catalogue"'),
    integration('get books_path; _(@response.body).must_include "Catalogue"'),
  ],
  'rspec-its': [
    system(SEE),
    request('', {
      whole: 'subject { get books_path; response }; its(:body) { is_expected.to include("Catalogue") } # subject',
    }),
  ],
  'predicates inside assert': [
    browser('visit books_path; refute page.has_no_content?("Catalogue")'),
    integration('get books_path; assert response.body.include?("Catalogue")'),
  ],
  'a link in two spellings': [
    browser('visit books_path; assert_selector :link, "New book"'),
    integration('get books_path; assert_link "New book"'),
  ],
  'an absent element in two spellings': [
    browser('visit books_path; refute_css "li.book"'),
    integration('get books_path; assert_select "li.book", 0'),
  ],
  'parameters in the style of Rails 4': [
    system(`${SUBMIT}; ${SAVED}`),
    controller(`post :create, book: { title: "Emma" }; ${NOTICE}`),
  ],
  "Clearance's back door": [
    system('visit books_path(as: create(:librarian)); expect(page).to have_content("Catalogue")', { setup: '' }),
    request(GET),
  ],
  'a sign-in helper and an id in the session': [
    FORM,
    base(LOG_IN),
    browser(`log_user "ann"; ${LOOK}`, ''),
    integration(LISTS, 'setup { @request.session[:user_id] = 2 }'),
  ],
  'a sign-in that the base class makes': [base(SIGN_IN), browser(LOOK, ''), integration(LISTS)],
  'the size of every window': [
    base('driven_by :selenium, screen_size: [1400, 900]'),
    browser(LOOK),
    integration(LISTS),
  ],
  'a stock driver': [system(SEE, { extra: 'before { driven_by :rack_test }' }), request(GET)],
  'a macro that declares hooks': [
    support(
      'module Macros; def as_librarian; before { sign_in create(:librarian) }; end; end; RSpec.configure { |config| config.extend Macros }',
    ),
    system(SEE, { setup: 'as_librarian' }),
    request(GET),
  ],
  'a context that a tag includes': [
    support(
      'shared_context "staff" do; before { sign_in create(:librarian) }; end; RSpec.configure { |config| config.include_context "staff", :staff }',
    ),
    system(SEE, { setup: '', tags: ', :staff' }),
    request(GET),
  ],
  "the same call of a gem's on both layers": [
    file('Gemfile', 'gem "rspec-rails"; gem "capybara"; gem "paper_trail"'),
    ...both('PaperTrail.pause(1)', 'PaperTrail.pause(1)'),
  ],
  'a URL that a let holds': [system(SEE), request(`get url; ${BODY}`, { extra: 'let(:url) { "/books" }' })],
};

for (const [name, parts] of Object.entries(COVERED)) {
  test(`read whole: ${name}`, async () => {
    const { row, place, grade, got } = await judged(parts);
    assert.equal(grade, 'DELETE_COVERED/HIGH', got);
    assert.equal(row.existing_coverage, place);
  });
}

const KEPT = {
  'a class with a screen of its own': [
    base(''),
    browser(LOOK, `${SIGN_IN}; driven_by :selenium, screen_size: [360, 640]`),
    integration(LISTS),
  ],
  'a second base class': [
    base(''),
    file(
      'test/kiosk_case.rb',
      'class KioskCase < ActionDispatch::SystemTestCase; driven_by :selenium, screen_size: [360, 640]; end',
    ),
    browser(LOOK, SIGN_IN, 'KioskCase'),
    integration(LISTS),
  ],
  'a hook that resizes': [system(SEE, { extra: 'before { page.current_window.resize_to(360, 640) }' }), request(GET)],
  'a driver tag': [system(SEE, { tags: ', driver: :iphone' }), request(GET)],
  'a tag that a hook for all looks at': [
    support(
      'RSpec.configure do |config|; config.before do |one|; Capybara.current_driver = :handheld if one.metadata[:handheld]; end; end',
    ),
    system(SEE, { tags: ', :handheld' }),
    request(GET),
  ],
  'a second session': [system(`using_session(:other) do; ${SEE}; end`), request(GET)],
  'a script that scrolls': [
    system('visit books_path; execute_script "window.scrollTo(0, 900)"; assert_text "Catalogue"'),
    request(GET),
  ],
};

for (const [name, parts] of Object.entries(KEPT)) {
  test(`kept: ${name}`, async () => {
    const { row, got } = await judged(parts);
    assert.equal(row.verdict, 'KEEP', got);
  });
}

const OTHER_CASES = {
  'a call for its effect': [system(`book.withdraw; ${SHOW}`, BOOK), request(GET_SHOW, BOOK)],
  'such a call at the end of a hook': [
    system(SHOW, { extra: `${BOOK.extra}; before { book.withdraw if user.new? }` }),
    request(GET_SHOW, BOOK),
  ],
  'a word that picks a kind of record': [
    system(SHOW, { extra: 'let!(:book) { create(:book, binding: "paper") }' }),
    request(GET_SHOW, { extra: 'let!(:book) { create(:book, binding: "cloth") }' }),
  ],
  'another answer of a web stub': both(
    ...['1', '2'].map((body) => `stub_request(:get, "http://a.test").to_return(body: "${body}")`),
  ),
  'another answer of a stub': both(...[1, 2].map((count) => `allow(Book).to receive(:quota).and_return(${count})`)),
  "another answer of Mocha's": both(...[1, 2].map((count) => `Book.stubs(:quota).returns(${count})`)),
  'another setting': both('Rails.configuration.x.open = true', 'Rails.configuration.x.open = false'),
  'flags in another order': both('Flipper.enable(:a); Flipper.disable(:a)', 'Flipper.disable(:a); Flipper.enable(:a)'),
  'a clock that has been set back': both('travel_to("2020-01-01") { user }', 'travel_to("2020-01-01")'),
  'another fixture user': [FORM, base(LOG_IN), browser(`log_user "bob"; ${LOOK}`, ''), integration(LISTS)],
  'users that two finders give': [
    system(SEE, { setup: 'before { sign_in Book.find(1) }' }),
    request(GET, { setup: 'before { sign_in Book.find(2) }' }),
  ],
  'an absence inside one element below': [
    browser('visit books_path; assert_no_css "li.book"'),
    integration('get books_path; assert_select("h1") { assert_select "li.book", false }'),
  ],
};

for (const [name, parts] of Object.entries(OTHER_CASES)) {
  test(`another case: ${name}`, async () => {
    const { row, got } = await judged(parts);
    assert.equal(row.verdict, 'PARTIAL', got);
    assert.deepEqual(row.unread, []);
  });
}

test('what a hook checks on the way is no claim, but rules out a deletion beyond doubt', async () => {
  const extra = 'before { visit root_path; expect(page).to have_content("Welcome") }';
  const { grade, got } = await judged([system(SEE, { extra }), request(GET)]);
  assert.equal(grade, 'DELETE_COVERED/MEDIUM', got);
});

test('a test that stops after its sign-in helper claims what the helper checks', async () => {
  const { row, got } = await judged([FORM, base(LOG_IN), browser('log_user "ann"; assert_text "Catalogue"', '')]);
  assert.match(row.reason, /"Login".*sessions#create/, got);
});

test('a helper that only checks is a claim, wherever it is called', async () => {
  const extra = 'def greets; expect(page).to have_content("Welcome"); end';
  const { row, got } = await judged([system(`visit root_path; greets; ${SEE}`, { extra }), request(GET)]);
  assert.equal(row.verdict, 'PARTIAL', got);
  assert.match(row.suggested_action, /Welcome/);
});

test('a matcher of the project is a gap in its own words, and a class of no gem is unread', async () => {
  const matched = await judged([system(`${SEE}; expect("a").to appear_before("b")`), request(GET)]);
  assert.match(matched.row.reason, /`expect\("a"\)\.to appear_before\("b"\)`/);
  assert.deepEqual(matched.row.unread, []);
  const { row } = await judged([system(`PaperTrail.pause(1); ${SEE}`), request(GET)]);
  assert.deepEqual(
    row.unread.map(({ cause }) => cause),
    ['call'],
  );
});

test('a routing spec is no lower test, wherever it lies', async () => {
  const whole = example('expect(get("/books")).to route_to("books#index")');
  const { row, got } = await judged([system(SEE), request('', { whole })]);
  assert.equal(row.verdict, 'WRITE_NEW', got);
});
