import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  ARCHIVE,
  BOOK,
  controller,
  example,
  file,
  GET,
  GET_SHOW,
  judged,
  NOTICE,
  POST,
  REMOVE,
  request,
  SAVED,
  SEE,
  selenium,
  SHOW,
  SUBMIT,
  system,
} from './rails-support.js';

const TEACHER = { setup: 'before { course_with_teacher_logged_in }' };
const READER = { ...BOOK, setup: 'before { sign_in create(:user) }' };
const NOBODY = { setup: '' };
const MINITEST_APP = {
  Gemfile: 'gem "rails"\ngem "devise"\ngem "capybara"\n',
  'test/test_helper.rb': 'require "rails/test_help"\n',
};
const minitest = (name, base, body) =>
  `require "test_helper"; class ${name} < ${base}; setup do; sign_in users(:librarian); end; test "works" do # subject; ${body}; end; end`;

const COVERED = {
  'text on a page': [system(SEE), request(GET)],
  'a literal URL against a route helper': [
    system('visit "/books"; expect(page).to have_text "Catalogue"'),
    request(GET),
  ],
  'a helper that each type of spec gets from its own module': [
    system('open_catalogue; expect(page).to have_content("Catalogue")'),
    request('open_catalogue; expect(response.body).to include("Catalogue")'),
    file(
      'spec/support/catalogue.rb',
      'module Catalogue; module InBrowser; def open_catalogue; visit books_path; end; end; ' +
        'module ByRequest; def open_catalogue; get books_path; end; end; end; ' +
        'RSpec.configure do |config|; config.include Catalogue::InBrowser, type: :system; ' +
        'config.include Catalogue::ByRequest, type: :request; end',
    ),
  ],
  'several records from Fabrication': [
    system(`Fabricate.times(2, :book); ${SEE}`),
    request(`Fabricate.times(2, :book); ${GET}`),
  ],
  'a sign-in through an action named login': [
    system(`visit "/login"; fill_in "Email", with: user.email; click_button "Log in"; ${SEE}`, {
      setup: 'let(:user) { create(:librarian) }',
    }),
    request(GET),
    file(
      'config/routes.rb',
      'Rails.application.routes.draw do; resources :books; get "login", to: "gate#show"; post "login", to: "gate#login"; end',
    ),
    file(
      'app/views/gate/show.html.erb',
      '<form action="/login" method="post"><label for="e">Email</label><input id="e" name="email"><button>Log in</button></form>',
    ),
  ],
  'a feature spec': [
    file(
      'spec/features/books_spec.rb',
      `feature "Books" do; given(:user) { create(:librarian) }; background { login_as(user, scope: :user) }; scenario "works" do; ${SEE}; end; end`,
    ),
    request(GET),
  ],
  'a visit in a hook': [
    system('expect(page).to have_content("Catalogue")', { extra: 'before { visit books_path }' }),
    request(GET),
  ],
  'a request in a subject': [
    system(SEE),
    request('subject; expect(response.body).to include("Catalogue")', { extra: 'subject { get books_path }' }),
  ],
  'text held in a let': [
    system('visit books_path; expect(page).to have_content(heading)', { extra: 'let(:heading) { "Catalogue" }' }),
    request(GET),
  ],
  'a member page': [system(SHOW, BOOK), request(GET_SHOW, BOOK)],
  'an attribute of a record on the page': [
    system('visit book_path(book); expect(page).to have_content(book.title)', BOOK),
    request('get book_path(book); expect(response.body).to include(book.title)', BOOK),
  ],
  'absent text': [
    system('visit books_path; expect(page).to have_no_content("Overdue")'),
    request('get books_path; expect(response.body).not_to include("Overdue")'),
  ],
  'two texts in one include': [
    system(`${SEE}; expect(page).to have_content("Opening hours")`),
    request('get books_path; expect(response.body).to include("Catalogue", "Opening hours")'),
  ],
  'a namespace': [
    system(SEE.replace('books_path', 'admin_books_path')),
    request(GET.replace('books_path', '"/admin/books"')),
  ],
  'a nested route': [
    system('visit book_reviews_path(book); expect(page).to have_content("No reviews yet")', BOOK),
    request('get "/books/#{book.id}/reviews"; expect(response.body).to include("No reviews yet")', BOOK),
  ],
  'a controller spec that renders views': [
    system(SEE),
    controller('get :index; expect(response.body).to include("Catalogue")', { extra: 'render_views' }),
  ],
  'a create and its flash': [system(`${SUBMIT}; ${SAVED}`), request(`${POST}; ${NOTICE}`)],
  'a create in a helper': [
    system(`add_book("Emma"); ${SAVED}`, {
      extra: 'def add_book(title); visit new_book_path; fill_in "Title", with: title; click_on "Save"; end',
    }),
    request(`${POST}; ${NOTICE}`),
  ],
  'a create and its count': [
    system(`expect do; ${SUBMIT}; end.to change(Book, :count).by(1)`),
    request(`expect { ${POST} }.to change { Book.count }.by(1)`),
  ],
  'a create and its redirect': [
    system(`${SUBMIT}; expect(page).to have_current_path(books_path)`),
    request(`${POST}; expect(response).to redirect_to(books_path)`),
  ],
  'a flash after a followed redirect': [
    system(`${SUBMIT}; ${SAVED}`),
    request(`${POST}; follow_redirect!; expect(response.body).to include("Book saved")`),
  ],
  'a create in a controller spec': [
    system(`${SUBMIT}; ${SAVED}`),
    controller(`${POST.replace('books_path', ':create')}; ${NOTICE}`),
  ],
  'a blank title': [
    system(`${SUBMIT.replace('Emma', '')}; expect(page).to have_content("be blank")`),
    request(`${POST.replace('Emma', '')}; expect(response.body).to include("be blank")`),
  ],
  'an update': [
    system(
      `${SUBMIT.replace('new_book_path', 'edit_book_path(book)')}; ${SAVED}; expect(book.reload.title).to eq("Emma")`,
      BOOK,
    ),
    request(
      `patch book_path(book), params: { book: { title: "Emma" } }; ${NOTICE}; expect(book.reload.title).to eq("Emma")`,
      BOOK,
    ),
  ],
  'a destroy': [
    system(`${REMOVE}; expect(page).to have_content("Book removed")`, BOOK),
    request('delete book_path(book); expect(flash[:notice]).to eq("Book removed")', BOOK),
  ],
  'a translated flash on a member route': [
    system(`${ARCHIVE}; expect(page).to have_content("Moved to the archive")`, BOOK),
    request('post archive_book_path(book); expect(flash[:notice]).to eq(I18n.t("books.archived"))', BOOK),
  ],
  'denied access': [
    system('visit edit_book_path(book); expect(page).to have_content("Librarians only")', READER),
    request('get edit_book_path(book); expect(flash[:alert]).to eq("Librarians only")', READER),
  ],
  'a guest sent to the Devise sign-in': [
    system('visit books_path; expect(page).to have_current_path(new_user_session_path)', NOBODY),
    request('get books_path; expect(response).to redirect_to(new_user_session_path)', NOBODY),
  ],
  'a page that only loads': [
    system('visit books_path; expect(page).to have_current_path(books_path)'),
    request('get books_path; expect(response).to have_http_status(:ok)'),
  ],
  'a shared example': [
    system('', {
      whole: `shared_examples "a page" do |text|; ${example('visit books_path; expect(page).to have_content(text)')}; end; it_behaves_like "a page", "Catalogue"`,
    }),
    request(GET),
  ],
  'a literal loop': [
    system('', {
      whole: `["Catalogue", "Opening hours"].each do |text|; ${example('visit books_path; expect(page).to have_content(text)')}; end`,
    }),
    request(`${GET}; expect(response.body).to include("Opening hours")`),
  ],
  'Canvas text in :contains': [
    selenium(`get "/books"; expect(fj("#content:contains('Catalogue')")).to be_displayed`, TEACHER),
    request(GET, TEACHER),
  ],
  'a Canvas page object': [
    selenium('BooksPage.open_list; wait_for_ajaximations; expect(BooksPage.content).to include_text("Catalogue")', {
      ...TEACHER,
      top: 'require_relative "pages/books_page"',
    }),
    file(
      'spec/selenium/pages/books_page.rb',
      'class BooksPage; class << self; include SeleniumDependencies; def open_list; get "/books"; end; def content; f("#content"); end; end; end',
    ),
    request(GET, TEACHER),
  ],
  'Minitest text': [
    file(
      'test/system/books_test.rb',
      minitest('BooksTest', 'ApplicationSystemTestCase', 'visit books_url; assert_text "Catalogue"'),
    ),
    file(
      'test/integration/books_flow_test.rb',
      minitest(
        'BooksFlowTest',
        'ActionDispatch::IntegrationTest',
        'get books_url; assert_includes response.body, "Catalogue"',
      ),
    ),
    MINITEST_APP,
  ],
  'a Minitest selector': [
    file(
      'test/system/books_test.rb',
      minitest('BooksTest', 'ApplicationSystemTestCase', 'visit books_url; assert_selector "h1", text: "Catalogue"'),
    ),
    file(
      'test/controllers/books_controller_test.rb',
      minitest(
        'BooksControllerTest',
        'ActionDispatch::IntegrationTest',
        'get books_url; assert_select "h1", "Catalogue"',
      ),
    ),
    MINITEST_APP,
  ],
  'a Minitest create': [
    file(
      'test/system/books_test.rb',
      minitest('BooksTest', 'ApplicationSystemTestCase', `${SUBMIT}; assert_text "Book saved"`),
    ),
    file(
      'test/integration/books_flow_test.rb',
      minitest(
        'BooksFlowTest',
        'ActionDispatch::IntegrationTest',
        `${POST}; assert_equal "Book saved", flash[:notice]`,
      ),
    ),
    MINITEST_APP,
  ],
};

for (const [name, parts] of Object.entries(COVERED)) {
  test(`covered beyond doubt: ${name}`, async () => {
    const { row, place, grade, got } = await judged(parts);
    assert.equal(grade, 'DELETE_COVERED/HIGH', got);
    assert.equal(row.existing_coverage, place);
  });
}
