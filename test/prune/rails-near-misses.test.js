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
  LIBRARIAN,
  model,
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

const BODY = 'expect(response.body).to include("Catalogue")';
const below = (body, options) => [system(SEE), request(body, options)];
const above = (body, options) => [system(body, options), request(GET)];
const created = (body, options) => [system(`${SUBMIT}; ${SAVED}`), request(body, options)];
const as = (user) => ({ setup: `before { sign_in ${user} }` });
const TWO_BOOKS = { extra: 'let!(:book) { create(:book) }; let!(:lost) { create(:book, :lost, title: "Emma") }' };
const LOGIN_FORM =
  '<form action="/users/sign_in" method="post"><label for="e">Email</label><input id="e" name="user[email]"><button>Log in</button></form>';
const LISTED = 'visit books_path; expect(page).to have_content("Dune")';
const GET_LISTED = 'get books_path; expect(response.body).to include("Dune")';

const NEAR_MISSES = {
  'another role': below(GET, as('create(:user)')),
  'another trait': [system(SEE, as('create(:user, :suspended)')), request(GET, as('create(:user)'))],
  'a role given as an attribute': [
    system(SEE, as('create(:user, role: "librarian")')),
    request(GET, as('create(:user)')),
  ],
  'a later sign-in': above(`sign_in create(:user); ${SEE}`),
  'a sign-out': above(`sign_out user; ${SEE}`),
  'a user overridden in an inner let': above('', {
    whole: `context "inner" do; let(:user) { create(:user) }; ${example(SEE)}; end`,
  }),
  'a user changed after sign-in': above(`user.update!(suspended: true); ${SEE}`),
  'another Canvas role': [
    selenium('get "/books"; expect(f("#content")).to include_text("Catalogue")', {
      setup: 'before { course_with_student_logged_in }',
    }),
    request(GET, { setup: 'before { course_with_teacher_logged_in }' }),
  ],
  'a record with another trait': [
    system(SHOW, { extra: 'let!(:book) { create(:book, :lost) }' }),
    request(GET_SHOW, BOOK),
  ],
  'a record with another attribute': [
    system(SHOW, { extra: 'let!(:book) { create(:book, archived: true) }' }),
    request(GET_SHOW, BOOK),
  ],
  'a record changed by a model method': [system(`book.archive!; ${SHOW}`, BOOK), request(GET_SHOW, BOOK)],
  'absence of a record that exists only above': [
    system(`create(:book, :lost); ${LISTED.replace('.to ', '.not_to ')}`),
    request(GET_LISTED.replace('.to ', '.not_to ')),
  ],
  'a feature flag above': above(`Flipper.enable(:new_catalogue); ${SEE}`),
  'a feature flag below': below(`Flipper.enable(:new_catalogue); ${GET}`),
  'a feature flag set both ways': [
    system(`Flipper.enable(:shelves); ${SEE}`),
    request(`Flipper.disable(:shelves); ${GET}`),
  ],
  'an environment variable': above(`ENV["CLOSED"] = "1"; ${SEE}`),
  'another time': [system(`travel_to 1.year.from_now; ${SHOW}`, BOOK), request(GET_SHOW, BOOK)],
  'opposite polarity below': below(GET.replace('.to ', '.not_to ')),
  'opposite polarity in the matcher': above(SEE.replace('have_content', 'have_no_content')),
  'a shorter text below': [
    system('visit books_path; expect(page).to have_content("Opening hours")'),
    request('get books_path; expect(response.body).to include("Opening")'),
  ],
  'absence of a longer text below': [
    system('visit books_path; expect(page).not_to have_content("Overdue")'),
    request('get books_path; expect(response.body).not_to include("Overdue loans")'),
  ],
  'either of two texts below': below(
    'get books_path; expect(response.body).to include("Catalogue").or include("Closed")',
  ),
  'a counted text': above('visit books_path; expect(page).to have_content("Catalogue", count: 2)'),
  'a second text joined by and': above(`${SEE}.and have_content("Opening hours")`),
  'a link and its target': [
    system('visit books_path; expect(page).to have_link("New book", href: new_book_path)'),
    request('get books_path; expect(response.body).to include("New book")'),
  ],
  'text within one element': [
    system('visit books_path; within("li.book") { expect(page).to have_content("Dune") }', BOOK),
    request(GET_LISTED, BOOK),
  ],
  'a stubbed query': below(`allow(Book).to receive(:search).and_return([]); ${GET}`),
  'a stubbed effect in a hook': created(`${POST}; ${NOTICE}`, {
    extra: 'before { allow_any_instance_of(Book).to receive(:save).and_return(true) }',
  }),
  'a failure stubbed above': above(`allow(Book).to receive(:search).and_raise(Timeout::Error); ${SEE}`),
  'a skipped lower test': below(GET, { tags: ', skip: "later"' }),
  'a pending lower test': below(`pending "broken"; ${GET}`),
  'a lower test skipped on a condition': below(GET, { extra: 'before { skip "slow" if ENV["CI"] }' }),
  'a lower test with an if tag': below(GET, { tags: ', if: ENV["FULL"]' }),
  'a lower test defined on a condition': below('', { whole: `if ENV["FULL"]; ${example(GET)}; end` }),
  'a lower shared example that nobody uses': below('', { whole: `shared_examples "a page" do; ${example(GET)}; end` }),
  'a conditional assertion': below(`${GET} if response.ok?`),
  'an early exit': below(`get books_path; next unless response.ok?; ${BODY}`),
  'a swallowed assertion': below(`begin; ${GET}; rescue RSpec::Expectations::ExpectationNotMetError; nil; end`),
  'an assertion in a loop that may be empty': below(`get books_path; Book.all.each { ${BODY} }`),
  'an assertion in a lambda never called': below(`get books_path; check = -> { ${BODY} }`),
  'an assertion on a later request': below(`get books_path; get admin_books_path; ${BODY}`),
  'no render_views': [system(SEE), controller(`get :index; ${BODY}`)],
  'render_views in a sibling group': [
    system(SEE),
    controller(`get :index; ${BODY}`, { extra: 'context "rendered" do; render_views; end' }),
  ],
  'JSON by format': below(`get books_path(format: :json); ${BODY}`),
  'JSON by header': below(`get books_path, headers: { "Accept" => "application/json" }; ${BODY}`),
  'an XHR request': below(`get books_path, xhr: true; ${BODY}`),
  'a query above': above(SEE.replace('books_path', 'books_path(q: "Emma")')),
  'a query below': below(`get books_path, params: { q: "Emma" }; ${BODY}`),
  'another value in the query': [
    system(SEE.replace('books_path', '"/books?page=2"')),
    request(GET.replace('books_path', '"/books?page=1"')),
  ],
  'an assertion in a helper': above(`${SEE}; check_hours`, {
    extra: 'def check_hours; expect(page).to have_content("Opening hours"); end',
  }),
  'an assertion in an after hook': above(SEE, { extra: 'after { expect(page).to have_content("Opening hours") }' }),
  'an assertion in a before hook': above(SEE, {
    extra: 'before do; visit root_path; expect(page).to have_content("Welcome"); end',
  }),
  'a bare find': above(`${SEE}; find("li.book")`),
  'an unresolved helper above': above(`${SEE}; check_everything`),
  'an unresolved helper below': below(`prepare_everything; ${GET}`),
  'an unresolved shared context': above(SEE, { setup: `${LIBRARIAN}; include_context "a closed library"` }),
  'an unknown matcher': above(`${SEE}; expect(page).to be_axe_clean`),
  'one shared example expansion uncovered': above('', {
    whole: `shared_examples "a page" do |text|; ${example('visit books_path; expect(page).to have_content(text)')}; end; it_behaves_like "a page", "Catalogue"; it_behaves_like "a page", "Opening hours"`,
  }),
  'one role of a loop uncovered': above('', {
    setup: '',
    whole: `%i[librarian user].each do |role|; ${example(`sign_in create(role); ${SEE}`)}; end`,
  }),
  'no routes file': [...below(GET), { 'config/routes.rb': null }],
  'no template for the form': [...created(`${POST}; ${NOTICE}`), { 'app/views/books/_form.html.erb': null }],
  'an empty test': above(''),
  'a visit with no assertion': above('visit books_path'),
  'one title for two behaviours': above('visit root_path; expect(page).to have_content("Welcome")'),
  'a namesake controller in a namespace': above(SEE.replace('books_path', 'admin_books_path')),
  'a URL of another controller': above(SEE.replace('books_path', '"/books/shelf/all"')),
  'one flash for two actions': [
    system(`${SUBMIT.replace('new_book_path', 'edit_book_path(book)')}; ${SAVED}`, BOOK),
    request(`${POST}; ${NOTICE}`, BOOK),
  ],
  'blank against duplicate input': [
    system(`${SUBMIT.replace('Emma', 'Dune')}; expect(Book.count).to eq(1)`, BOOK),
    request(`${POST.replace('Emma', '')}; expect(Book.count).to eq(1)`, BOOK),
  ],
  'another count change': [
    system(`expect do; ${SUBMIT}; end.to change(Book, :count).by(1)`),
    request(`expect { ${POST} }.to change(Book, :count).by(2)`),
  ],
  'another redirect': [
    system(`${SUBMIT}; expect(page).to have_current_path(books_path)`),
    request(`${POST}; expect(response).to redirect_to(root_path)`),
  ],
  'a flash of any wording': created(`${POST}; expect(flash[:notice]).to be_present`),
  'another translation': [
    system(`${ARCHIVE}; expect(page).to have_content(I18n.t("books.archived"))`, BOOK),
    request('post archive_book_path(book); expect(flash[:notice]).to eq(I18n.t("books.restored"))', BOOK),
  ],
  'a model method but never its route': [
    system(`${ARCHIVE}; expect(book.reload.archived).to eq(true)`, BOOK),
    model('book = create(:book); book.archive!; expect(book.reload.archived).to eq(true)'),
  ],
  'a status for a text': below('get books_path; expect(response).to have_http_status(:ok)'),
  'two decisive actions': [
    system(`${ARCHIVE}; ${REMOVE}; expect(page).to have_content("Book removed")`, BOOK),
    request('delete book_path(book); expect(flash[:notice]).to eq("Book removed")', BOOK),
  ],
  'the wording of a confirm prompt': [
    system(
      'visit book_path(book); accept_confirm("Sure?") { click_button "Remove" }; expect(page).to have_content("Book removed")',
      BOOK,
    ),
    request('delete book_path(book); expect(flash[:notice]).to eq("Book removed")', BOOK),
  ],
  'a mail sent only above': [
    system(`${SUBMIT}; ${SAVED}; expect(ActionMailer::Base.deliveries.size).to eq(1)`),
    request(`${POST}; ${NOTICE}`),
  ],
  'a lower test that needs a browser itself': [
    system(SEE),
    file('spec/requests/books_spec.rb', `RSpec.describe "Books", type: :system do; ${LIBRARIAN}; ${example(SEE)}; end`),
  ],
  'a record that exists only below': [system(SEE), request(GET, BOOK)],
  'more records above': [system(`create_list(:book, 30); ${SEE}`), request(`create_list(:book, 2); ${GET}`)],
  'an attribute assigned above': [system(`book.lost = true; book.save!; ${SHOW}`, BOOK), request(GET_SHOW, BOOK)],
  'a record destroyed above': [system(`book.destroy; ${SEE}`, BOOK), request(GET, BOOK)],
  'another of two records': [system(SHOW.replace('(book)', '(lost)'), TWO_BOOKS), request(GET_SHOW, TWO_BOOKS)],
  'the title of another record': [
    system('visit book_path(book); expect(page).not_to have_content(lost.title)', TWO_BOOKS),
    request('get book_path(lost); expect(response.body).not_to include(book.title)', TWO_BOOKS),
  ],
  'the state of another record': [
    system(`${ARCHIVE}; expect(lost.reload.archived).to eq(false)`, TWO_BOOKS),
    request('post archive_book_path(lost); expect(book.reload.archived).to eq(false)', TWO_BOOKS),
  ],
  'an owner against a stranger': [
    system(SHOW, { extra: 'let!(:book) { create(:book, owner: user) }' }),
    request(GET_SHOW, { extra: 'let!(:book) { create(:book, owner: create(:librarian)) }' }),
  ],
  'a let of the same name and another value': [
    system('visit books_path; expect(page).to have_content(text)', { extra: 'let(:text) { "Opening hours" }' }),
    request('get books_path; expect(response.body).to include(text)', { extra: 'let(:text) { "Catalogue" }' }),
  ],
  'a trait chosen by a let': [
    system(SHOW, { extra: 'let(:lost) { true }; let!(:book) { create(:book, lost: lost) }' }),
    request(GET_SHOW, { extra: 'let(:lost) { false }; let!(:book) { create(:book, lost: lost) }' }),
  ],
  'a missing record': [system(SHOW.replace('(book)', '(0)'), BOOK), request(GET_SHOW, BOOK)],
  'a flag in an around hook': above(SEE, { extra: 'around { |test| I18n.with_locale(:fr) { test.run } }' }),
  'a flag set by a tag': [
    ...above(SEE, { tags: ', :closed' }),
    file(
      'spec/support/closed.rb',
      'RSpec.configure do |config|; config.before(:each, :closed) { Flipper.enable(:closed) }; end',
    ),
  ],
  'an assertion in a configured hook': [
    ...above(SEE),
    file(
      'spec/support/hours.rb',
      'RSpec.configure do |config|; config.after(:each, type: :system) { expect(page).to have_content("Opening hours") }; end',
    ),
  ],
  'a stub in a configured hook': [
    ...below(GET),
    file(
      'spec/support/search.rb',
      'RSpec.configure do |config|; config.before(:each, type: :request) { allow(Book).to receive(:search).and_return([]) }; end',
    ),
  ],
  'a lower test left out by a tag': [
    ...below(GET, { tags: ', :slow' }),
    file('spec/spec_helper.rb', 'RSpec.configure do |config|; config.filter_run_excluding :slow; end'),
  ],
  'a stubbed filter': below(`allow_any_instance_of(BooksController).to receive(:authenticate_user!); ${GET}`),
  'a stubbed constant': below(`stub_const("Book", Class.new); ${GET}`),
  'a message expectation on the effect': created(
    `expect_any_instance_of(Book).to receive(:save).and_return(true); ${POST}; ${NOTICE}`,
  ),
  'an anonymous controller': [
    system(SEE),
    controller(`get :index; ${BODY}`, {
      extra: 'render_views; controller do; def index; render plain: "Catalogue"; end; end',
    }),
  ],
  'render_views turned off': [system(SEE), controller(`get :index; ${BODY}`, { extra: 'render_views false' })],
  'a sign-in after the lower request': below(`get books_path; sign_in create(:librarian); ${BODY}`, { setup: '' }),
  'a body kept from an earlier request': below(
    'get admin_books_path; body = response.body; get books_path; expect(body).to include("Catalogue")',
  ),
  'an assertion on something other than the response': below(
    'get books_path; expect(File.read("README.md")).to include("Catalogue")',
  ),
  'an expect with no matcher applied': below('get books_path; expect(response.body.include?("Catalogue"))'),
  'an assertion expected to fail': below(
    `get books_path; expect { ${BODY} }.to raise_error(RSpec::Expectations::ExpectationNotMetError)`,
  ),
  'a pattern with two choices below': below('get books_path; expect(response.body).to match(/Catalogue|Closed/)'),
  'absence from an unfollowed redirect': [
    system(`${SUBMIT}; expect(page).not_to have_content("Opening hours")`),
    request(`${POST}; expect(response.body).not_to include("Opening hours")`),
  ],
  'absence from one part of the page below': [
    system('visit books_path; expect(page).not_to have_content("Opening hours")'),
    request('get books_path; expect(response.parsed_body.css("h1").text).not_to include("Opening hours")'),
  ],
  'an exact text': above('visit books_path; expect(page).to have_content("Catalogue", exact: true)'),
  'text in an order': [
    system('visit books_path; expect(page.text).to match(/Catalogue.*Opening hours/m)'),
    request('get books_path; expect(response.body).to include("Catalogue", "Opening hours")'),
  ],
  'text that the markup hides': [
    ...above(SEE),
    {
      'app/views/books/index.html.erb':
        '<h1 id="late" hidden>Catalogue</h1>\n<script>document.getElementById("late").hidden = false</script>',
    },
  ],
  'text that a script writes': [
    ...above(SEE),
    {
      'app/views/books/index.html.erb':
        '<h1 id="late"></h1>\n<script>document.getElementById("late").textContent = "Catalogue"</script>',
    },
  ],
  'a second field filled above': [
    system(`${SUBMIT.replace('click_button', 'check "Lost"; click_button')}; ${SAVED}`),
    request(`${POST}; ${NOTICE}`),
  ],
  'a very long input above': [
    system(`${SUBMIT.replace('"Emma"', '"a" * 300')}; expect(Book.count).to eq(0)`),
    request(`${POST.replace('Emma', '')}; expect(Book.count).to eq(0)`),
  ],
  'a form sent twice': [
    system(`${SUBMIT}; ${SUBMIT}; expect(Book.count).to eq(1)`),
    request(`${POST}; expect(Book.count).to eq(1)`),
  ],
  'a count of another model': [
    system(`expect do; ${SUBMIT}; end.to change(Review, :count).by(1)`),
    request(`expect { ${POST} }.to change(Book, :count).by(1)`),
  ],
  'a count of a scope': [
    system(`expect do; ${SUBMIT}; end.to change { Book.where(lost: true).count }.by(1)`),
    request(`expect { ${POST} }.to change(Book, :count).by(1)`),
  ],
  'a redirect with a query': [
    system(`${SUBMIT}; expect(page).to have_current_path(books_path(q: "Emma"))`),
    request(`${POST}; expect(response).to redirect_to(books_path)`),
  ],
  'a redirect to another record': [
    system(`${ARCHIVE}; expect(page).to have_current_path(book_path(lost))`, TWO_BOOKS),
    request('post archive_book_path(book); expect(response).to redirect_to(book_path(book))', TWO_BOOKS),
  ],
  'a dismissed confirm prompt': [
    system('visit book_path(book); dismiss_confirm { click_button "Remove" }; expect(Book.count).to eq(1)', BOOK),
    request('delete book_path(book); expect(Book.count).to eq(1)', BOOK),
  ],
  'a flash after a reload': [system(`${SUBMIT}; page.refresh; ${SAVED}`), request(`${POST}; ${NOTICE}`)],
  'a cookie set above': above(`page.driver.browser.manage.add_cookie(name: "view", value: "grid"); ${SEE}`),
  'a request through the driver above': above(`page.driver.post "/books", book: { title: "Emma" }; ${SEE}`),
  'a header set above': above(`page.driver.header "Accept-Language", "fr"; ${SEE}`),
  'a form sent through the driver above': above(`page.driver.submit :delete, "/books/1", {}; ${SEE}`),
  'a user from the seeds, and nobody below': [
    system(`visit "/users/sign_in"; fill_in "Email", with: "root@example.com"; click_button "Log in"; ${SEE}`, {
      setup: '',
    }),
    request(GET, { setup: '' }),
    file('app/views/devise/sessions/new.html.erb', LOGIN_FORM),
  ],
  'two users from the seeds': [
    system(`visit "/users/sign_in"; fill_in "Email", with: "root@example.com"; click_button "Log in"; ${SEE}`, {
      setup: '',
    }),
    request(`post "/users/sign_in", params: { user: { email: "guest@example.com" } }; ${GET}`, { setup: '' }),
    file('app/views/devise/sessions/new.html.erb', LOGIN_FORM),
  ],
  'another host below': below(`host! "staff.example.com"; ${GET}`),
  'another host above': above(SEE.replace('books_path', 'books_url(subdomain: "staff")')),
  'a predicate that raises above': above(`${SEE}; raise "closed" unless page.has_content?("Opening hours")`),
};

for (const [name, parts] of Object.entries(NEAR_MISSES)) {
  test(`never a sure deletion: ${name}`, async () => {
    const { grade, got } = await judged(parts);
    assert.notEqual(grade, 'DELETE_COVERED/HIGH', got);
  });
}
