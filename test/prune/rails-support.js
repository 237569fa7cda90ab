import assert from 'node:assert/strict';
import { join } from 'node:path';
import { prune } from '../../dist/index.js';
import { splitFiles, writeProject } from '../support/project.js';

export const APP = splitFiles(String.raw`
-- Gemfile --
gem "rails"
gem "devise"
gem "rspec-rails"
gem "capybara"
gem "selenium-webdriver"
-- config/routes.rb --
Rails.application.routes.draw do
  devise_for :users
  root "home#show"
  resources :books do
    post :archive, on: :member
    resources :reviews, only: :index
  end
  namespace :admin do
    resources :books, only: :index
  end
  get "books/shelf/all", to: "shelves#index"
end
-- config/locales/en.yml --
en:
  books:
    archived: "Moved to the archive"
    restored: "Back on the shelf"
-- app/controllers/books_controller.rb --
class BooksController < ApplicationController
  before_action :authenticate_user!
  before_action :require_librarian, only: :edit
  def index
    @books = Book.search(params[:q])
  end
  def show
    @book = Book.find(params[:id])
  end
  def new
    @book = Book.new
  end
  def edit
    @book = Book.find(params[:id])
  end
  def create
    @book = Book.new(book_params)
    if @book.save
      redirect_to books_path, notice: "Book saved"
    else
      render :new, status: :unprocessable_entity
    end
  end
  def update
    Book.find(params[:id]).update!(book_params)
    redirect_to books_path, notice: "Book saved"
  end
  def destroy
    Book.find(params[:id]).destroy
    redirect_to books_path, notice: "Book removed"
  end
  def archive
    Book.find(params[:id]).archive!
    redirect_to books_path, notice: t("books.archived")
  end
  private
  def book_params
    params.require(:book).permit(:title)
  end
  def require_librarian
    redirect_to root_path, alert: "Librarians only" unless current_user.librarian?
  end
end
-- app/controllers/reviews_controller.rb --
class ReviewsController < ApplicationController
  def index
  end
end
-- app/controllers/shelves_controller.rb --
class ShelvesController < ApplicationController
  def index
  end
end
-- app/controllers/home_controller.rb --
class HomeController < ApplicationController
  def show
  end
end
-- app/controllers/admin/books_controller.rb --
class Admin::BooksController < ApplicationController
  def index
  end
end
-- app/models/book.rb --
class Book < ApplicationRecord
  validates :title, presence: true, uniqueness: true
  def archive!
    update!(archived: true)
  end
end
-- app/views/layouts/application.html.erb --
<html><body><p class="flash"><%= notice %><%= alert %></p><div id="content"><%= yield %></div></body></html>
-- app/views/home/show.html.erb --
<h1>Welcome</h1>
-- app/views/books/index.html.erb --
<h1>Catalogue</h1>
<p>Opening hours</p>
<% if @books.any?(&:late?) %><p>Overdue</p><% end %>
<ul><% @books.each do |book| %><li class="book"><%= link_to book.title, book_path(book) %></li><% end %></ul>
<%= link_to "New book", new_book_path %>
-- app/views/books/show.html.erb --
<h1><%= @book.title %></h1>
<% if @book.lendable? %><p>Ready to lend</p><% end %>
<%= button_to "Archive", archive_book_path(@book) %>
<%= button_to "Remove", book_path(@book), method: :delete, data: { confirm: "Sure?" } %>
<button type="button" data-bs-toggle="modal" data-bs-target="#loan">Lend</button>
<div id="loan" class="modal"><label for="days">Days</label><input id="days"><button type="button">Work out</button></div>
-- app/views/books/new.html.erb --
<%= render "form", book: @book %>
-- app/views/books/edit.html.erb --
<%= render "form", book: @book %>
-- app/views/books/_form.html.erb --
<%= form_with model: book do |form| %>
  <% book.errors.full_messages.each do |message| %><p class="error"><%= message %></p><% end %>
  <%= form.label :title %><%= form.text_field :title %>
  <%= form.submit "Save" %>
<% end %>
-- app/views/reviews/index.html.erb --
<h1>No reviews yet</h1>
-- app/views/shelves/index.html.erb --
<h1>Catalogue</h1>
-- app/views/admin/books/index.html.erb --
<h1>Catalogue</h1>
-- spec/factories/all.rb --
FactoryBot.define do
  factory :user do
    role { "reader" }
    trait(:suspended) { suspended { true } }
    factory(:librarian) { role { "librarian" } }
  end
  factory :book do
    title { "Dune" }
    trait(:lost) { lost { true } }
  end
end
-- test/fixtures/users.yml --
librarian:
  role: librarian
-- spec/support/logins.rb --
module Logins
  def course_with_teacher_logged_in
    @teacher = create(:teacher)
    user_session(@teacher)
  end
  def course_with_student_logged_in
    @student = create(:student)
    user_session(@student)
  end
end
RSpec.configure { |config| config.include Logins }
`).files;

export const BROWSER = 'spec/system/books_spec.rb';
export const REQUEST = 'spec/requests/books_spec.rb';
export const LIBRARIAN = 'let(:user) { create(:librarian) }\nbefore { sign_in user }';

/** Statements are written on one line and parted by `; `. */
const lines = (text) => text.replaceAll('; ', '\n');

export const example = (body, tags = '') => `it "works"${tags} do # subject\n${body}\nend`;

const group = (head, body, { setup = LIBRARIAN, extra = '', tags = '', whole } = {}) =>
  lines(`${head} do\n${setup}\n${extra}\n${whole ?? example(body, tags)}\nend\n`);

export const system = (body, options) => ({ [BROWSER]: group('RSpec.describe "Books", type: :system', body, options) });
export const request = (body, options) => ({
  [REQUEST]: group('RSpec.describe "Books", type: :request', body, options),
});
export const controller = (body, options) => ({
  'spec/controllers/books_controller_spec.rb': group(
    'RSpec.describe BooksController, type: :controller',
    body,
    options,
  ),
});
export const model = (body) => ({
  'spec/models/book_spec.rb': group('RSpec.describe Book, type: :model', body, { setup: '' }),
});
export const selenium = (body, options) => ({
  'spec/selenium/books_spec.rb': `${options?.top ?? ''}\n${group('describe "books"', body, options)}`,
});
export const file = (path, text) => ({ [path]: lines(text) });

export const BOOK = { extra: 'let!(:book) { create(:book) }' };
export const SEE = 'visit books_path; expect(page).to have_content("Catalogue")';
export const GET = 'get books_path; expect(response.body).to include("Catalogue")';
export const SHOW = 'visit book_path(book); expect(page).to have_content("Ready to lend")';
export const GET_SHOW = 'get book_path(book); expect(response.body).to include("Ready to lend")';
export const SUBMIT = 'visit new_book_path; fill_in "Title", with: "Emma"; click_button "Save"';
export const POST = 'post books_path, params: { book: { title: "Emma" } }';
export const SAVED = 'expect(page).to have_content("Book saved")';
export const NOTICE = 'expect(flash[:notice]).to eq("Book saved")';
export const ARCHIVE = 'visit book_path(book); click_button "Archive"';
export const REMOVE = 'visit book_path(book); click_button "Remove"';

/** The row of the one browser test, and the place of the lower test marked `# subject`. A null file is left out. */
export async function judged(parts) {
  const files = Object.entries(Object.assign({}, APP, ...parts)).filter(([, text]) => text !== null);
  const isBrowser = (name) => /^(spec|test)\/(system|features|selenium)\//.test(name);
  const [browser] = files.find(([name]) => isBrowser(name));
  const [lower, text] = files.find(([name, source]) => !isBrowser(name) && source.includes('# subject')) ?? [];
  const root = writeProject(Object.fromEntries(files));
  const path = browser.split('/').slice(0, 2).join('/');
  const { rows } = await prune({ path, root, cwd: root, runDir: join(root, 'tmp') });
  assert.equal(rows.length, 1);
  assert.doesNotMatch(rows[0].reason, /^not analysed/i);
  const place = lower && `${lower}:${text.split('\n').findIndex((line) => line.includes('# subject')) + 1}`;
  const [row] = rows;
  return {
    row,
    place,
    grade: `${row.verdict}/${row.confidence}`,
    got: `${row.verdict}/${row.confidence}: ${row.reason}`,
  };
}
