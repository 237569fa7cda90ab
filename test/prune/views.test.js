import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readRoutes } from '../../dist/commands/prune/rails/routes/index.js';
import { readViews } from '../../dist/commands/prune/rails/views/index.js';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';
import { writeProject } from '../support/project.js';

const BASE = {
  Gemfile: "gem 'rails'\ngem 'rspec-rails'\n",
  'spec/a_spec.rb': "RSpec.describe('a') { it('b') { expect(a).to eq 1 } }\n",
  'config/routes.rb': `Rails.application.routes.draw do
    resources(:books) { member { put :archive; post :lend } }
    resources :notes
  end`,
};

async function viewsOf(files) {
  const root = writeProject({ ...BASE, ...files });
  const { sources } = (await openWorkspace({ root, cwd: root })).linker;
  await sources.testFilesAmong(['spec/a_spec.rb']);
  return readViews(sources, '', readRoutes(sources, ''));
}

async function pageOf(name, erb, files = {}) {
  const views = await viewsOf({ [`app/views/books/${name}.html.erb`]: erb, ...files });
  return views.pageOf(`books/${name}`, `books#${name}`);
}

const label = (text) => ({ by: 'label', text });

/** What each control with the label does, with a `?` where its route is in doubt. */
function clicks(page, text, within = []) {
  return page
    .controls(label(text), within)
    .map(({ does, destination: to }) => (to ? `${does} ${to.action}${to.doubt ? '?' : ''}` : does));
}

const namesOf = (page, text) => page.fields(label(text), []).map(({ name }) => name);

test('links and buttons lead where their method and URL say', async () => {
  const page = await pageOf(
    'show',
    `<%= link_to 'Edit', edit_book_path(@book) %> <%= link_to 'Edit notes', notes_path, remote: true %>
    <%= link_to book_path(@book), data: { turbo_method: :delete, turbo_confirm: 'Sure?' } do %><i></i> Burn<% end # link %>
    <%= button_to 'Lend', lend_book_path(@book), params: { days: 3 } if lendable? %>
    <a href="<%= archive_book_path(@book) %>" data-method="put">Archivé</a> <a href="#">More</a>`,
  );
  assert.deepEqual(
    ['Edit', 'notes', 'Burn', 'Lend', 'Archivé', 'More'].flatMap((text) => clicks(page, text)),
    ['link books#edit', 'link notes#index', 'link books#destroy', 'link books#lend', 'link books#archive', 'script'],
  );
  assert.equal(page.controls(label('Burn'), [])[0].confirm, 'Sure?');
  assert.equal(page.controls(label('notes'), [])[0].remote, true);
  assert.equal(page.controls(label('Lend'), [])[0].destination.query.get('days').value, 3);
});

test('a computed method, URL or label puts the route in doubt', async () => {
  const page = await pageOf(
    'show',
    `<%= link_to 'Verb', book_path(@book), method: verb %> <%= link_to 'Options', book_path(@book), options %>
    <%= link_to 'Either', (old? ? books_path : notes_path) %> <%= link_to "Read #{@book.title}", books_path %>
    <%= link_to (old? ? 'Reread' : 'Begin'), books_path %>
    <% options = {}; options[:method] = :delete if old? %><%= link_to 'Maybe', book_path(@book), options %>
    <%= form_tag notes_path do %><%= button_to 'Nested', lend_book_path(@book) %><% end %>`,
  );
  assert.deepEqual(
    ['Verb', 'Options', 'Either', 'Read Emma', 'Maybe', 'Nested', 'Begin'].flatMap((text) => clicks(page, text)),
    ['show?', 'show?', 'index?', 'index?', 'show?', 'lend?', 'index'].map((action) => `link books#${action}`),
  );
});

test("the project's helpers are run", async () => {
  const page = await pageOf(
    'index',
    `<%= danger book_path(1) %><%= danger archive_book_path(1), text: 'Shelve', verb: :put %>`,
    {
      'app/helpers/ui_helper.rb': `module UiHelper
      def danger(url, options = {})
        all = { text: 'Remove', verb: :delete }.merge(options)
        button_to(url, method: all[:verb]) { safe_join([tag.i(class: 'icon'), all[:text]], ' ') }
      end
    end`,
    },
  );
  assert.deepEqual(clicks(page, 'Remove'), ['link books#destroy']);
  assert.deepEqual(clicks(page, 'Shelve'), ['link books#archive']);
});

test("a record's form creates or updates by its page, and is in doubt on any other", async () => {
  const render = `<%= render 'form', book: @book %>`;
  const views = await viewsOf({
    'app/views/books/_form.html.erb': `<%= form_with model: book do |f| %><%= f.label :page_count %><%= f.number_field :page_count %>
      <%= f.fields_for :notes do |n| %><%= n.label :body, 'Remark' %><%= n.rich_text_area :body %><% end %>
      <%= f.submit %><%= f.submit 'Jot', formaction: notes_path, formmethod: :post %><% end %>`,
    'app/views/books/new.html.erb': render,
    'app/views/books/show.html.erb': render,
    'app/views/books/edit.html.erb': `${render}<%= form_for @note do |f| %><%= f.submit 'Add' %><% end %>`,
  });
  const [fresh, edit, show] = ['new', 'edit', 'show'].map((name) => views.pageOf(`books/${name}`, `books#${name}`));
  assert.deepEqual(clicks(fresh, 'Create Book'), ['submit books#create']);
  assert.deepEqual(clicks(edit, 'Update Book'), ['submit books#update']);
  assert.deepEqual(clicks(edit, 'Jot'), ['submit notes#create']);
  assert.deepEqual(clicks(edit, 'Add'), ['submit notes#update?']);
  assert.deepEqual(clicks(show, 'Create Book'), ['submit books#create?']);
  assert.deepEqual(namesOf(fresh, 'Page count'), ['book[page_count]']);
  const [remark] = fresh.fields(label('Remark'), []);
  assert.deepEqual(
    [remark.name, remark.widget, remark.form.destination.action],
    ['book[notes_attributes][0][body]', 'trix', 'books#create'],
  );
});

test('Simple Form labels its inputs', async () => {
  const page = await pageOf(
    'new',
    `<%= simple_form_for @book do |f| %><%= f.input :title, input_html: { onchange: 'count()' } %>
    <%= f.input :isbn, label: 'Code' do %><%= f.input_field :isbn %><% end %>
    <%= f.association :author %><%= f.button :submit, 'Keep' %><% end %>`,
  );
  assert.deepEqual(
    ['Title', 'Code', 'Author', 'book_isbn'].flatMap((text) => namesOf(page, text)),
    ['book[title]', 'book[isbn]', 'book[author_id]', 'book[isbn]'],
  );
  assert.equal(page.fields(label('Title'), [])[0].script, 'count()');
  assert.deepEqual(clicks(page, 'Keep'), ['submit books#create']);
});

test('a form lasts until its end tag, past a stray closing tag', async () => {
  const page = await pageOf(
    'index',
    `<div><form action="/notes" method="post" data-action="submit->guard#check"></div><button>Send</button></form><button>After</button>`,
  );
  assert.deepEqual([...clicks(page, 'Send'), ...clicks(page, 'After')], ['submit notes#create', 'script']);
  assert.equal(page.controls(label('Send'), [])[0].script, 'submit->guard#check');
});

test('a page has its inherited layout and partials, its sections, its translations and every arm', async () => {
  const page = await pageOf(
    'index',
    `<% content_for :side do %><%= link_to t('.add'), new_book_path %><% end %>
    <% case mode %>
    <% when 1 %><%= render @books %><% else %><%= render 'empty' %><% end %>`,
    {
      'app/controllers/books_controller.rb': 'class BooksController < ShelfController\nend',
      'app/controllers/shelf_controller.rb': "class ShelfController < ApplicationController\n layout 'wide'\nend",
      'app/views/layouts/application.html.erb': 'Narrow <%= yield %>',
      'app/views/layouts/wide.html.erb': '<nav><%= yield :side %></nav><main><%= yield %></main>',
      'app/views/books/_book.html.erb': `<%= link_to 'Open', book %>`,
      'app/views/shelf/_empty.html.erb': '<p>Nothing <b>here</b></p>',
      'config/locales/en.yml': 'en:\n  books:\n    index:\n      add: Add one\n',
    },
  );
  assert.deepEqual(clicks(page, 'Add one', ['nav']), ['link books#new']);
  assert.deepEqual(clicks(page, 'Add one', ['main']), []);
  assert.deepEqual(clicks(page, 'Open', ['main']), ['link books#show']);
  assert.deepEqual([page.placesOf('Nothing here').length, page.placesOf('Narrow').length], [1, 0]);
  assert.deepEqual(page.unread, []);
});

test('modals and hidden parts are told from the rest, and unseen text is no text', async () => {
  const page = await pageOf(
    'index',
    `<a href="#ask" data-bs-toggle="modal">Import</a><%= render layout: 'dialog' do %>Choose a file<% end %>
    <template><p>Row</p></template><script>say('Secret')</script><!-- Secret --><p title="Secret"></p>`,
    { 'app/views/books/_dialog.html.erb': '<div id="ask" class="modal fade"><%= yield %></div>' },
  );
  assert.deepEqual(clicks(page, 'Import'), ['modal']);
  assert.deepEqual(page.placesOf('Choose a file'), [{ inModal: true, scriptShown: false }]);
  assert.deepEqual(page.placesOf('Row'), [{ inModal: false, scriptShown: true }]);
  assert.deepEqual(page.placesOf('Secret'), []);
  assert.deepEqual(
    ['div.modal:visible:contains("Choose")', '#ask > :visible', 'a[[', ''].map((css) => page.elements(css).length),
    [1, 0, 0, 0],
  );
});

test('what cannot be read is named, or gives no page', async () => {
  const views = await viewsOf({
    'app/views/books/index.html.erb': `<%= render 'row' %><%= render CardComponent.new(1) %><%= render "x/#{kind}" %><%= chart @books %><%= render 'loop' %>`,
    'app/views/books/_row.html.haml': '%p= open(',
    'app/views/books/_loop.html.erb': `<%= render 'loop' %>`,
    'app/views/books/show.html.slim': 'p = open(',
    'app/views/books/edit.html.erb': '<% if open( %>',
  });
  assert.deepEqual(views.pageOf('books/index', 'books#index').unread, [
    'app/views/books/_row.html.haml',
    'CardComponent',
    'x/*',
    'chart',
  ]);
  for (const name of ['show', 'edit', 'new']) assert.equal(views.pageOf(`books/${name}`, `books#${name}`), undefined);
});

test('a partly computed name renders every partial that fits, and a missing development tool is no loss', async () => {
  const page = await pageOf('show', `<%= render "parts/#{kind}" %><%= render 'gem/console' if Rails.env.test? %>`, {
    'app/views/parts/_cover.html.erb': 'Cover',
    'app/views/parts/_spine.html.erb': 'Spine',
  });
  assert.deepEqual([page.placesOf('Cover').length, page.placesOf('Spine').length, page.unread], [1, 1, []]);
});

test('of forms that overlap, the route is sure only if they agree', async () => {
  const page = await pageOf(
    'index',
    `<% if a %><form action="/notes" method="post"><% else %><form action="/books" method="post"><% end %><button>Either</button></form>
    <%= form_tag notes_path do %><%= form_tag notes_path do %><button>Twice</button><% end %><% end %>`,
  );
  assert.deepEqual(
    [...clicks(page, 'Either'), ...clicks(page, 'Twice')],
    ['submit notes#create?', 'submit notes#create'],
  );
});

const INDENTED = {
  haml: `!!!
-# %a(href="/notes") Unseen
%h1#top.big{ class: ('on' if on?),
             data: { row: 1 } } Shelf of #{owner.name}
- case kind
- when :old
  %a.go(href="/notes" title='Jot') Notes
- else
  = link_to 'Edit',
    edit_book_path(@book)
- if a
  = form_with url: books_path do |f|
    %p= f.submit 'Save'
- elsif b
  = link_to 'Burn', book_path(1), |
    method: :delete |
:javascript
  Unseen(
%a{ href: lend_book_path(1), 'data-method' => :post }
  Lend`,
  slim: `doctype html
/ a href="/notes" Unseen
h1#top.big class=('on' if on?) data-row="1" Shelf of #{owner.name}
- case kind
  - when :old
    p: a.go[href="/notes"
            title='Jot'] Notes
  - else
    => link_to 'Edit',
      edit_book_path(@book)
- if a
  = form_with url: books_path do |f|
    p = f.submit 'Save'
- elsif b
  = link_to book_path(1), method: :delete
    | Burn
javascript:
  Unseen(
a href=lend_book_path(1) data-method='post'
  ' Lend`,
};

for (const [language, source] of Object.entries(INDENTED)) {
  test(`${language} is read as ERB is`, async () => {
    const views = await viewsOf({ [`app/views/books/show.html.${language}`]: source });
    const page = views.pageOf('books/show', 'books#show');
    assert.deepEqual(
      ['Jot', 'Edit', 'Save', 'Burn', 'Lend', 'Unseen'].flatMap((text) => clicks(page, text)),
      ['link notes#index', 'link books#edit', 'submit books#create', 'link books#destroy', 'link books#lend'],
    );
    assert.equal(page.elements('h1#top.big[data-row="1"]').length, 1);
    assert.deepEqual(
      [page.placesOf('Shelf of').length, page.placesOf('Unseen').length, page.prints('name'), page.unread],
      [1, 0, true, []],
    );
  });
}

test('a ViewComponent is drawn from its template or its call, with its slots and texts', async () => {
  const page = await pageOf(
    'show',
    `<%= render CardComponent.new(book: @book) do |card| %>
      <% card.with_action(url: notes_path) { 'Notes' } %><% card.with_footer do %>Small print<% end %>Body
    <% end %>`,
    {
      'app/components/card_component.rb': `class CardComponent < ViewComponent::Base
        renders_one :footer
        renders_many :actions, LinkComponent
        def initialize(book:)
          @book = book
        end
        def url = helpers.edit_book_path(@book)
      end`,
      'app/components/card_component/card_component.html.erb': `<section><%= content %><%= link_to t('.edit'), url %>
        <% actions.each do |action| %><%= action %><% end %><footer><%= footer if footer? %></footer></section>`,
      'app/components/card_component/card_component.yml': 'en:\n  edit: Amend\n',
      'app/components/link_component.rb': `class LinkComponent < ViewComponent::Base
        def initialize(url:)
          @url = url
        end
        def call
          link_to content, @url
        end
      end`,
    },
  );
  assert.deepEqual(
    ['Amend', 'Notes'].flatMap((text) => clicks(page, text, ['section'])),
    ['link books#edit', 'link notes#index'],
  );
  assert.deepEqual(
    [page.placesOf('Body').length, page.elements('footer:contains(Small print)').length, page.unread],
    [1, 1, []],
  );
});

test('a Phlex view is a page', async () => {
  const views = await viewsOf({
    'app/views/books/new_view.rb': `class Books::NewView < Phlex::HTML
      def view_template
        h1 { 'A new book' }
        form_with(url: books_path) do |f|
          f.text_field :title
          render(Go.new) { 'Save' }
        end
      end
    end`,
    'app/components/go.rb': 'class Go < Phlex::HTML\n  def view_template(&)\n    button(type: :submit, &)\n  end\nend',
  });
  const page = views.pageOf('books/new', 'books#new');
  assert.deepEqual(
    [clicks(page, 'Save'), namesOf(page, 'title'), page.placesOf('A new book').length],
    [['submit books#create'], ['title'], 1],
  );
});

test("Formtastic, bootstrap_form and the project's own builder write their fields", async () => {
  const page = await pageOf(
    'new',
    `<%= semantic_form_for @book do |f| %><%= f.inputs :title %><%= f.actions %><% end %>
    <%= bootstrap_form_with model: Note.new do |f| %><%= f.text_area :body %><%= f.primary 'Jot' %><% end %>
    <%= form_with model: @book, builder: ShopFormBuilder do |f| %><%= f.money :price %><% end %>`,
    {
      'app/lib/shop_form_builder.rb':
        'class ShopFormBuilder\n  def money(name)\n    @template.tag.p(number_field(name))\n  end\nend',
    },
  );
  assert.deepEqual(
    ['Title', 'Body', 'Price'].flatMap((text) => namesOf(page, text)),
    ['book[title]', 'note[body]', 'book[price]'],
  );
  assert.deepEqual(
    ['Create Book', 'Jot'].flatMap((text) => clicks(page, text)),
    ['submit books#create', 'submit notes#create'],
  );
});

test("a control is found by XPath, and by a selector with a record's key", async () => {
  const page = await pageOf(
    'index',
    `<div id="<%= dom_id(book) %>"><a class="lend-<%= book.id %>" href="/notes">Jot</a></div><a href="/books/new">Add</a>`,
  );
  const actions = (locator, within = []) => page.controls(locator, within).map(({ destination }) => destination.action);
  assert.deepEqual(actions(label("//div/a[contains(text(), 'Jot') and @href='/notes']")), ['notes#index']);
  assert.deepEqual(actions({ by: 'css', selector: 'a.lend-7' }, ['#book_7']), ['notes#index']);
  assert.deepEqual(actions(label('Add'), ['#sidebar']), []);
});
