import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judged, system } from './rails-support.js';

const ROUTES = `Rails.application.routes.draw do
  resources :notes
  get 'old', to: redirect('/notes')
  get 'gate', to: 'gates#new'
  post 'gate', to: 'gates#create'
  root 'notes#index'
  mount Admin::Engine, at: '/admin'
end`;
const CONTROLLER = `class NotesController < ApplicationController
  def index; end
  def new; end
  def edit
    redirect_to gate_path unless verified?
  end
  def create
    redirect_to stored_location
  end
  def show; end
end`;
const FORM = `<%= form_with url: notes_path, data: { action: 'draft#clear' } do |f| %><%= f.text_field :title %><%= f.submit 'Save' %><% end %>`;

/** The row of a test of notes, whose index page is given. */
async function rowOf(index, body, files = {}) {
  const application = {
    'config/routes.rb': ROUTES,
    'app/controllers/notes_controller.rb': CONTROLLER,
    'app/controllers/gates_controller.rb':
      'class GatesController < ApplicationController\n  def new; end\n  def create; end\nend',
    'app/views/notes/index.html.erb': index,
    'app/views/notes/show.html.erb': 'Kept',
    'app/views/gates/new.html.erb': `<%= button_to 'Unlock', gate_path %>`,
    'app/views/gates/create.html.erb': 'Kept',
    ...files,
  };
  return (await judged([application, system(`${body}; expect(page).to have_content("Kept")`)])).row;
}

const VISIT = 'visit notes_path';
const CLEARANCE = { 'config/initializers/clearance.rb': 'Clearance.configure {}' };

const FOLLOWED = {
  "a label that is a record's data": [
    'notes#show',
    '<%= link_to note.title, note %><%= link_to user.name, notes_path %>',
    `note = create(:note, title: "Milk"); ${VISIT}; click_link note.title`,
  ],
  "a filter's detour": [
    'gates#create',
    '',
    'visit edit_note_path(1); click_button "Unlock"',
    { 'app/views/notes/edit.html.erb': '' },
  ],
  'a click after a computed redirect': ['gates#create', FORM, `${VISIT}; click_button "Save"; click_button "Unlock"`],
  'a redirect in the routes': ['notes#index', 'Kept', 'visit "/old"'],
  'a link in a modal': [
    'notes#show',
    `<a data-toggle="modal">More</a><dialog><%= link_to 'Open', note_path(1), class: 'go' %></dialog>`,
    `${VISIT}; click_link "More"; click_link class: "go"`,
  ],
  'a stock tab': ['notes#index', '<a href="#all" data-bs-toggle="tab">All</a> Kept', `${VISIT}; click_link "All"`],
  'scrolling to a link': [
    'notes#show',
    `<%= link_to 'Open', note_path(1) %>`,
    `${VISIT}; scroll_to(find("a")); click_link "Open"`,
  ],
};
for (const [name, [action, ...parts]] of Object.entries(FOLLOWED)) {
  test(`${name} is followed, and needs no browser`, async () => {
    const { verdict, reason, unread } = await rowOf(...parts);
    assert.deepEqual([verdict, reason.includes(action), unread], ['WRITE_NEW', true, []], reason);
  });
}

const UNREAD = {
  'a guess by convention': ['control', '', `${VISIT}; click_link "Show"`],
  'a label that leads two ways': [
    'control',
    `<%= link_to 'Go', note_path(1) %><%= link_to 'Go', gate_path %>`,
    `${VISIT}; click_link "Go"`,
  ],
  'a submit button whose form was not read': [
    'control',
    '<input type="submit" value="Go">Kept',
    `${VISIT}; click_button "Go"`,
  ],
  "a script's click whose effect is stored": [
    'control',
    '<a href="#">Go</a>Kept',
    `${VISIT}; expect { click_link "Go" }.to change(Note, :count).by(1)`,
  ],
  'a text that an unknown helper may write': ['template', '<%= chart @notes %>', VISIT],
  "an engine's helper": ['route', 'Kept', 'visit admin.root_path'],
};
for (const [name, [cause, ...parts]] of Object.entries(UNREAD)) {
  test(`${name} is unread`, async () => {
    const { verdict, unread } = await rowOf(...parts);
    assert.deepEqual([verdict, unread.at(-1)?.cause], ['WRITE_NEW', cause]);
  });
}

test("Clearance's routes are known", async () => {
  assert.match((await rowOf('', 'visit sign_up_path', CLEARANCE)).reason, /clearance\/users#new/);
});

test('no action is guessed on a page that a script draws', async () => {
  const row = await rowOf(`<%= react_component 'Notes' %>`, `${VISIT}; click_link "Show"`);
  assert.match(row.reason, /a script draws "Show"/);
  assert.doesNotMatch(row.reason, /notes#show/);
});

test('a check between a field and its submit needs a browser only where a script has that text', async () => {
  const body = `${VISIT}; fill_in "title", with: "a"; expect(page).to have_content("Nine left"); click_button "Save"`;
  assert.equal((await rowOf(FORM, body)).verdict, 'WRITE_NEW');
  assert.equal((await rowOf(FORM, body, { 'app/javascript/count.js': 'show("Nine left");' })).verdict, 'KEEP');
});
