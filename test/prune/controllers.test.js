import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOLE, outlineOf } from '../../dist/commands/prune/ruby/values.js';
import { railsApplication } from './routes-support.js';

const { controllers } = await railsApplication(`
  -- config/routes.rb --
  Rails.application.routes.draw do
    root 'home#show'
    devise_for :users, controllers: { sessions: 'logins' }
    resources :books
    namespace(:admin) { resources :books }
  end
  -- config/locales/en.yml --
  en:
    books:
      create:
        done: "Added %{title}."
    devise:
      sessions:
        signed_in: Welcome.
      failure:
        invalid: Wrong.
        unauthenticated: Sign in.
  -- config/locales/broken.yml --
  en: [
  -- app/views/books/about.html.erb --
  -- app/controllers/application_controller.rb --
  class ApplicationController < ActionController::Base
    add_flash_types :error
    before_action { flash[:warning] = 'Expiring.' if expiring? }
    rescue_from(ActionController::UnknownFormat) { head 406 }
    rescue_from Pundit::NotAuthorizedError, with: :refuse
    def refuse = redirect_to(root_path, alert: 'No.')
    def after_sign_in_path_for(user) = books_path
  end
  -- app/controllers/concerns/archiving.rb --
  module Archiving
    included { before_action :require_keeper, only: :archive }
    def archive
      Archive.store!(params[:id])
      redirect_to({ action: :index }, flash: { info: "#{controller_name} archived" })
    rescue Archive::Full => e
      redirect_back fallback_location: root_path, error: e.message
    end
    def require_keeper
      head :forbidden unless keeper?
    end
  end
  -- app/controllers/books_controller.rb --
  class BooksController < ApplicationController
    include Archiving
    before_action :authenticate_user!, only: :edit
    def index
      respond_to do |format|
        format.html
        format.csv { send_data rows }
      end
    end
    def edit; end
    def show
      authorize Book
    end
    def create
      @book = Book.new
      respond_to do |format|
        if @book.save
          format.html { redirect_to @book, notice: t('.done', title: @book.title) }
        else
          flash.now[:error] = 'Not added.'
          format.html { render :new }
          format.json { render json: @book.errors, status: 422 }
        end
      end
    end
    def update
      redirect_to books_path, alert: 'Locked.' and return if locked?
      message = params[:draft] ? 'Drafted.' : 'Published.'
      finish(message)
    end
    def destroy
      Book.transaction { Book.last.destroy! }
      redirect_to books_path, alert: 'Removed.'
    end
    private
    def finish(text)
      flash.notice = text
      redirect_to books_path
    end
  end
  -- app/controllers/admin/books_controller.rb --
  module Admin
    class BooksController < ::BooksController
      skip_before_action :require_keeper
    end
  end
  -- app/controllers/logins_controller.rb --
  class LoginsController < Devise::SessionsController
    def create
      super
    end
  end
`);

function described({ branch, formats, redirect, template, flashes }) {
  const texts = flashes.map(({ key, text }) => `${key}=${outlineOf(text).replaceAll(HOLE, '…')}`);
  const target = redirect ? `>${redirect.action ?? redirect}` : template;
  return [branch, ...formats, target, ...texts].filter(Boolean).join(' ');
}

const ENDINGS = {
  'books#index': ['success html books/index', 'success csv'],
  'books#edit': ['success books/edit', 'denied >logins#new alert=Sign in.'],
  'books#show': ['success books/show', 'denied >home#show alert=No.'],
  'books#create': [
    'success html >books#show notice=Added ….',
    'invalid html books/new error=Not added.',
    'invalid json error=Not added.',
  ],
  'books#update': [
    'invalid >books#index alert=Locked.',
    'success >books#index notice=Drafted.',
    'success >books#index notice=Published.',
  ],
  'books#destroy': ['success >books#index alert=Removed.'],
  'books#archive': ['success >books#index info=books archived', 'invalid >back error=…', 'denied'],
  'books#about': ['success books/about'],
  'admin/books#archive': ['success >admin/books#index info=books archived', 'invalid >back error=…'],
  'admin/books#about': ['success books/about'],
  'logins#create': ['success >books#index notice=Welcome.', 'invalid logins/new alert=Wrong.'],
  'devise/passwords#new': ['success devise/passwords/new'],
};

for (const [action, expected] of Object.entries(ENDINGS)) {
  test(`the endings of ${action}`, () => assert.deepEqual(controllers.endingsOf(action).map(described), expected));
}

test('an action without code or template has no known endings', () => {
  assert.equal(controllers.endingsOf('books#new'), undefined);
  assert.equal(controllers.endingsOf('home#show'), undefined);
});

test('the names of an action are those of its own code and its filters', () => {
  const names = controllers.namesUsedBy('books#archive');
  const used = ['Archive', 'store!', 'keeper?', 'Book', 'destroy!'].filter((name) => names.has(name));
  assert.deepEqual(used, ['Archive', 'store!', 'keeper?']);
});

test('filters that a concern declares, and the responders gem, give endings', async () => {
  const { controllers: own } = await railsApplication(`
-- config/routes.rb --
Rails.application.routes.draw do
  resources :jars
end
-- app/controllers/concerns/sealed.rb --
module Sealed
  class_methods do
    def sealed(**)
      before_action(:refuse, **)
    end
  end
  def refuse
    head :forbidden if Seal.on?
  end
end
-- app/controllers/jars_controller.rb --
class JarsController < ApplicationController
  include Sealed
  responders :flash
  sealed only: :destroy
  def create
    respond_with Jar.create(params[:jar])
  end
  def destroy
    respond_with Jar.destroy(params[:id])
  end
end
`);
  assert.deepEqual(
    ['jars#create', 'jars#destroy'].map((action) => own.endingsOf(action).map(described)),
    [
      ['success >jars#show notice=… was successfully created.', 'invalid jars/new'],
      ['success >jars#index notice=… was successfully destroyed.', 'denied'],
    ],
  );
});

test('a method that many ways lead to is followed once', async () => {
  const steps = Array.from({ length: 40 }, (_, at) => {
    const next = `step${at + 1}`;
    return `def step${at}\n if A.on?\n ${next}\n else\n ${next}\n end\n ${next} if B.on?\nend`;
  });
  const { controllers: own } = await railsApplication(`
-- app/controllers/jars_controller.rb --
class JarsController < ApplicationController
def index\n step0\nend
${steps.join('\n')}
def step40\n flash[:notice] = "Deep." if C.on?\nend
end
`);
  assert.deepEqual(own.endingsOf('jars#index').map(described).toSorted(), [
    'success jars/index',
    'success jars/index notice=Deep.',
  ]);
});
