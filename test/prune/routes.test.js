import assert from 'node:assert/strict';
import { test } from 'node:test';
import { outlineOf } from '../../dist/commands/prune/ruby/values.js';
import { railsApplication } from './routes-support.js';

const { routes, valueOf } = await railsApplication(`
  -- config/routes.rb --
  def legal_pages
    %w[terms privacy].each { |page| get page, to: "legal##{page}" }
  end
  Shop::Application.routes.draw do
    concern(:notable) { resources :notes, only: :create }
    devise_for :members, path: 'auth', path_names: { sign_in: 'login' }, controllers: { sessions: 'logins' }, skip: :passwords
    devise_scope(:member) { get 'bye' => 'logins#destroy' }
    authenticated(:member) { root 'home#show', as: :member_root }
    root to: 'home#welcome'
    legal_pages
    get 'old', to: redirect('/books')
    get 'stats/daily'
    get 'export' => 'books#index', export: '1'
    get 'debug' => 'debug#show' if Rails.env.development?
    mount Jobs::Web => '/jobs'
    resources :books, concerns: :notable do
      post :lend, on: :member
      collection { get :search }
      get 'cover-art'
      resources :reviews, shallow: true
    end
    resource :help, only: :show
    resources :sheep, only: %i[index show]
    resources :people, path: 'staff', as: :clerks, param: :slug, path_names: { edit: 'change' }, except: :destroy
    namespace :admin do
      root 'panel#show'
      resources :books, only: %i[index edit]
      resources :shelves
      resources :tags, module: :catalog
    end
    scope '(:locale)', locale: /en|fr/ do
      get 'guides/*topic', to: 'guides#show', as: :guide
    end
    get 'codes/:id', to: 'codes#by_number', constraints: { id: /\\d+/ }
    get 'codes/:id', to: 'codes#by_name'
    controller(:carts) { match 'cart', action: :touch, via: %i[put post] }
    with_options(only: :index) { |limited| limited.resources :events }
    defaults(format: :json) { get 'feed', to: 'feeds#show' }
    draw :extra
    ApiRouteSet::V1.draw(self) do
      scope(controller: :loans) { get 'loans/:id', action: :show, as: 'loan' }
    end
    get '*rest', to: 'errors#missing', constraints: { rest: /x.*/ }
  end
  -- config/routes/extra.rb --
  resources :extras, only: :new
  -- app/models/admin/shelf.rb --
  class Admin::Shelf; end
  -- app/models/member.rb --
  class Member
    devise :database_authenticatable, :recoverable, :invitable
  end
`);

const resolve = (request) => routes.resolve(request.split(' ')[0], valueOf(request.replace(/^\w+ /, '')));

const SURE = {
  'GET "/books/new"': 'books#new',
  'GET "http://shop.test:3000/books/#{book.id}/?a=1#top"': 'books#show',
  'DELETE book_path(@book)': 'books#destroy',
  'POST Rails.application.routes.url_helpers.lend_book_url(1)': 'books#lend',
  'GET search_books_path + "?q=1"': 'books#search',
  'GET "#{book_path(book)}/edit"': 'books#edit',
  'GET book_cover_art_path(1)': 'books#cover_art',
  'POST book_notes_path(1)': 'notes#create',
  'GET new_book_review_path(1)': 'reviews#new',
  'GET "/reviews/1/edit"': 'reviews#edit',
  'GET help_path': 'helps#show',
  'GET sheep_index_path': 'sheep#index',
  'GET "/staff/ann/change"': 'people#edit',
  'PATCH clerk_path(slug: "ann")': 'people#update',
  'GET admin_root_path': 'admin/panel#show',
  'GET admin_tags_path': 'admin/catalog/tags#index',
  'GET "/fr/guides/a/b"': 'guides#show',
  'GET guide_path("a/b")': 'guides#show',
  'GET "/codes/12"': 'codes#by_number',
  'GET "/codes/ab"': 'codes#by_name',
  'PUT cart_path': 'carts#touch',
  'GET events_path': 'events#index',
  'GET privacy_path': 'legal#privacy',
  'GET stats_daily_path': 'stats#daily',
  'GET "/export"': 'books#index',
  'GET new_extra_path': 'extras#new',
  'GET api_v1_loan_path(1)': 'loans#show',
  'GET "/api/v1/loans/1"': 'loans#show',
  'POST "/auth/login"': 'logins#create',
  'GET accept_member_invitation_path': 'devise/invitations#edit',
  'GET "/bye"': 'logins#destroy',
  'GET create(:book)': 'books#show',
  'POST Book.new': 'books#create',
  'PATCH shop.books.find(id)': 'books#update',
  'GET @shelf': 'admin/shelves#show',
  'GET [:edit, :admin, @book]': 'admin/books#edit',
  'GET [:admin, :books]': 'admin/books#index',
  'POST [book, Review.new]': 'reviews#create',
  'GET edit_polymorphic_path(book)': 'books#edit',
  'GET { controller: "books", action: "search" }': 'books#search',
};

for (const [request, action] of Object.entries(SURE)) {
  test(`${request} leads to ${action}`, () => {
    const found = resolve(request);
    assert.deepEqual([found?.action, found?.doubt], [action, undefined]);
  });
}

for (const request of [
  'GET "/old"',
  'GET "/jobs/busy"',
  'GET "/debug"',
  'GET "/de/guides/a"',
  'GET "#{prefix}/books"',
  'GET "#"',
  'GET cart_path',
  'DELETE clerk_path(1)',
  'POST events_path',
  'GET new_member_password_path',
  'GET new_member_registration_path',
  'GET request.referer',
]) {
  test(`${request} leads to no action`, () => assert.equal(resolve(request), undefined));
}

for (const [request, doubt] of [
  ['GET root_path', /between home#show and home#welcome/],
  ['GET "/books/#{page}"', /computed part/],
  ['GET "/codes/#{code}"', /between codes#by_number and codes#by_name/],
  ['GET @rare_book', /guess/],
]) {
  test(`${request} is in doubt`, () => assert.match(resolve(request).doubt, doubt));
}

test('a URL and a helper give the same query', () => {
  const plainly = (entries) =>
    Object.fromEntries([...entries].map(([key, one]) => [key, one.entries ? plainly(one.entries) : outlineOf(one)]));
  const expected = { format: 'csv', book: { title: 'a b' } };
  assert.deepEqual(plainly(resolve('GET "/books/1.csv?book[title]=a+b"').query), expected);
  assert.deepEqual(
    plainly(resolve('GET book_path(id: 1, format: :csv, anchor: "x", book: { title: "a b" })').query),
    expected,
  );
  assert.deepEqual(plainly(resolve('GET feed_path').query), { format: 'json' });
});

test('the routes to an action have each of its verbs', () => {
  const found = routes.routesTo('reviews#update').map(({ verb, path }) => `${verb} ${path}`);
  assert.deepEqual(found, ['PUT /reviews/:id', 'PATCH /reviews/:id']);
  assert.deepEqual(routes.lacked, []);
});

for (const [files, said] of [
  ['', /config\/routes.rb was not found/],
  ['-- config/routes.rb --\n', /draws no routes/],
  ['-- config/routes.rb --\nRails.application.routes.draw do\n resources :books, (\n', /syntax error/],
  ['-- config/routes.rb --\nRails.application.routes.draw { draw :gone }\n', /routes\/gone.rb was not found/],
  ['-- config/routes.rb --\nRails.application.routes.draw { Kind.each { |kind| resources kind } }\n', /computed/],
]) {
  test(`routes that cannot be read say so: ${said.source}`, async () => {
    const broken = await railsApplication(files);
    assert.match(broken.routes.lacked.join(' '), said);
    assert.equal(broken.routes.resolve('GET', valueOf('"/books"')), undefined);
  });
}
