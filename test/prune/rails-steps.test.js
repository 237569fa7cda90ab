import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BOOK, controller, file, judged, NOTICE, SAVED, SEE, SUBMIT, system } from './rails-support.js';

const view = (name, text) => ({ [`app/views/${name}.html.erb`]: text });
const HOVER = 'visit books_path; find("h1").hover';
const TIP = 'expect(page).to have_content("Sorted by title")';
const filter = (body) => [
  system(`visit books_path; check "late"; ${TIP}`),
  view(
    'books/index',
    '<%= form_with url: books_path, method: :get do %><%= check_box_tag :late, "1", false, data: { action: "late-list#flip" } %><% end %>',
  ),
  {
    'app/javascript/controllers/late_list_controller.js': `export default class {\n  flip() {\n    ${body}\n  }\n  send() {\n    this.element.requestSubmit()\n  }\n}\n`,
  },
];

const GRADES = {
  'a hover whose effect is checked': ['KEEP/HIGH', system(`${HOVER}; ${TIP}`)],
  'a hover on the way to a link': ['WRITE_NEW/LOW', system(`${HOVER}; click_link "New book"; ${TIP}`)],
  'a hover that nothing checks': ['KEEP/MEDIUM', system(HOVER)],
  'a hover after a form': ['KEEP/MEDIUM', system(`${SUBMIT}; find("h1").hover; ${TIP}`)],
  'keys before a request': [
    'KEEP/MEDIUM',
    system(`visit new_book_path; find("input").send_keys(:tab); click_button "Save"; ${SAVED}`),
  ],
  'a script that sends nothing': ['KEEP/HIGH', ...filter('this.element.hidden = true')],
  'a script that submits its form': ['KEEP/MEDIUM', ...filter('this.send()')],
};

for (const [name, [expected, ...parts]] of Object.entries(GRADES)) {
  test(`${name} is ${expected}`, async () => {
    const { grade, got } = await judged(parts);
    assert.equal(grade, expected, got);
  });
}

const OPEN = 'visit books_path; click_link "Add one"; expect(page).to have_content("Title")';
const READ = {
  "a gem's field and button": [
    /after POST \/books \(books#create\)/,
    system(`${SUBMIT}; ${SAVED}`),
    view(
      'books/new',
      '<%= form_with model: @book do %><%= render "kit/input", label: { text: "Title" }, name: "book[title]" %><%= render "kit/button", text: "Save" %><% end %>',
    ),
  ],
  "a gem's link helper": [
    /in GET \/books\/new /,
    system(OPEN),
    view('books/index', '<%= kit_link "Add one", new_book_path %>'),
  ],
  "a link in a gem's component": [
    /in GET \/books\/new /,
    system(OPEN),
    view(
      'books/index',
      '<%= render Kit::Menu.new(items: @books.map { |book| { text: "Add one", href: new_book_path } }) %>',
    ),
  ],
  'a link in mapped rows': [
    /in GET \/books\/new /,
    system(OPEN),
    view(
      'books/index',
      '<%= render "table", rows: @books.map { |book| { text: link_to("Add one", new_book_path) } } %>',
    ),
    view('books/_table', '<% rows.each do |row| %><%= row[:text] %><% end %>'),
  ],
  'a helper whose line ends in an anonymous block': [
    /in GET \/books\/new /,
    system(OPEN),
    view('books/index', '<%= boxed do %><%= link_to "Add one", new_book_path %><% end %>'),
    file('app/helpers/box_helper.rb', 'module BoxHelper; def boxed(&); content_tag :div, class: "box", &; end; end'),
  ],
  'a link that is picked by its URL': [
    /in GET \/books\/new /,
    system(OPEN.replace('"Add one"', '"Add one", href: new_book_path')),
    view('books/index', '<%= link_to "Add one", root_path %><%= link_to "Add one", new_book_path %>'),
  ],
  "a URL that the controller's own helper gives": [
    /in GET \/books\/new /,
    system(OPEN.replace('books_path', 'root_path')),
    view('home/show', '<%= render "kit/cards", items: [{ link: { text: "Add one", path: onward_path } }] %>'),
    file(
      'app/controllers/home_controller.rb',
      'class HomeController < ApplicationController; helper_method :onward_path; def show; end; def onward_path; new_book_path; end; end',
    ),
  ],
  'a typed Enter': [/after POST \/books /, system(`visit new_book_path; fill_in "Title", with: "Emma\\n"; ${SAVED}`)],
  'the sign-in that a filter leads to': [
    /devise\/sessions#create/,
    system(
      'visit books_path; fill_in "Password", with: "x"; click_button "Log in"; expect(page).to have_current_path(books_path)',
      { setup: '' },
    ),
  ],
  'a second state of a page': [/for the second time/, system(`${SEE}; visit books_path; ${TIP}`)],
  'a role too long to say whole': [
    /as user \(role: admin, set up as in the test\)/,
    system(SEE, {
      setup:
        'before { sign_in create(:user, role: "admin", invited_at: Time.current.beginning_of_day.yesterday.noon) }',
    }),
  ],
  'a request test for the page after a redirect': [
    /^Author request test/,
    system(`${SUBMIT}; ${SAVED}; expect(page).to have_content("Catalogue")`),
    controller(`post :create, params: { book: { title: "Emma" } }; ${NOTICE}`),
  ],
};

for (const [name, [action, ...parts]] of Object.entries(READ)) {
  test(`the action follows ${name}`, async () => {
    const { row } = await judged(parts);
    assert.match(row.suggested_action, action);
    assert.deepEqual(row.unread, []);
  });
}

test('an unknown action is at home under the name of the browser test', async () => {
  const { row } = await judged([system(`visit root_path; click_link "Elsewhere"; ${TIP}`, BOOK)]);
  assert.match(row.suggested_action, /at spec\/requests\/books_spec\.rb /);
});

test('a check right after a sign-in is not about the visit before it', async () => {
  const { row } = await judged([system(`visit root_path; sign_in create(:user); ${TIP}`, { setup: '' })]);
  assert.match(row.suggested_action, /after signing in as user/);
  assert.equal(row.unread.length, 1);
});

test('a file of browser tests is no home', async () => {
  const { row } = await judged([
    system(SEE),
    file('spec/requests/books_spec.rb', 'RSpec.describe "Books" do; it "opens" do; visit root_path; end; end'),
  ]);
  assert.match(row.suggested_action, /at spec\/requests\/books_request_spec\.rb /);
});
