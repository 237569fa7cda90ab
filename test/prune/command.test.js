import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { prune } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { pruneProject } from '../support/prune.js';

const TITLES = {
  'spec/system/admin/titles_spec.rb': String.raw`describe "titles" do
  xit("has, a comma and \"quotes\"") { visit "/" }
  xit("has a\nline break") { visit "/" }
  xit("=SUM(A1)") { visit "/" }
  # it("is commented out") { visit "/" }
  it_behaves_like "a page"
  xit(
    "starts a line before its title"
  ) { visit "/" }
end
`,
  'spec/models/tea_spec.rb': 'describe Tea do\n  it("brews") { expect(Tea.new).to be_hot }\nend\n',
};

test('the CSV has one row for each test, and reads back with its exact titles', async () => {
  const { root, csv, rows } = await pruneProject(TITLES, 'spec/system/admin/');
  assert.equal(csv, 'tmp/selenium-audit/admin.csv');
  const [header, ...records] = parse(readFileSync(join(root, csv)));
  assert.equal(
    header.join(),
    'file,line,test_name,verdict,confidence,skip_date,skip_ticket,existing_coverage,auditor_note,reason,suggested_action',
  );
  assert.deepEqual(Object.keys(rows[0]), [...header, 'unread']);
  assert.deepEqual(
    records.map((cells) => cells.slice(1, 3)),
    [
      ['2', 'has, a comma and "quotes"'],
      ['3', 'has a\nline break'],
      ['4', "'=SUM(A1)"],
      ['7', 'starts a line before its title'],
    ],
  );
  assert.deepEqual(
    (await prune({ cwd: root, verify: csv })).rows,
    rows.map((row) => Object.fromEntries(header.map((column) => [column, row[column]]))),
  );
});

test('a Ruby test gets a row only when it drives a browser', async () => {
  const spec = (head, body = 'go') => `${head} do\n  xit("t") { ${body} }\nend\n`;
  const browser = {
    'spec/acceptance/a_spec.rb': spec('feature "a"'),
    'spec/features/a_spec.rb': spec('describe "a"'),
    'spec/flows/a_spec.rb': spec('describe "a", type: :system'),
    'spec/integration/a_spec.rb': spec('describe "a"', 'visit root_path'),
    'spec/pages/a_spec.rb': spec('describe "a"', 'visit subject; click_on "Save"'),
    'spec/selenium/a_spec.rb': spec('describe "a"'),
  };
  const lower = {
    'spec/lib/walker_spec.rb': spec('describe "a"', 'visit(node)'),
    'spec/models/features/flag_spec.rb': spec('describe "a", feature: :billing'),
    'spec/requests/a_spec.rb': spec('describe "a"', 'get "/"'),
    'spec/system/api_spec.rb': spec('describe "a", type: :request', 'get "/"'),
  };
  const { rows } = await pruneProject({ ...browser, ...lower }, 'spec');
  assert.deepEqual(
    rows.map(({ file }) => file),
    Object.keys(browser),
  );
});

test('a test that cannot be analysed is never a deletion, and an unreadable file is named', async () => {
  const files = {
    'spec/system/broken_spec.rb': 'describe "a" do\n  xit "broken" do\n    visit("/" ]\n  end\nend\n',
    'spec/system/data_spec.rb': Buffer.alloc(100),
    'web/home.test.js': "import puppeteer from 'puppeteer';\nit('opens', () => page.goto('/'));\n",
    'tests/test_login.py':
      'import pytest\nfrom selenium import webdriver\n\n@pytest.mark.skip\ndef test_login(driver):\n    driver.get("/")\n',
  };
  const { rows, unanalysed, warnings } = await pruneProject(files, '.');
  assert.deepEqual(
    rows.map(({ test_name, line, confidence, reason }) => [test_name, line, confidence, reason]),
    [
      ['broken', 2, 'LOW', 'Not analysed: it holds a syntax error'],
      ['test_login', 5, 'LOW', 'Not analysed: prune reads only Ruby, Cypress and Playwright for JavaScript'],
      ['opens', 2, 'LOW', 'Not analysed: prune reads only Ruby, Cypress and Playwright for JavaScript'],
    ],
  );
  assert.match(warnings.join('\n'), /syntax error \(1 WRITE_NEW row,[^]*\(2 WRITE_NEW rows, from tests\/test_login/);
  assert.deepEqual(unanalysed, [{ file: 'spec/system/data_spec.rb', reason: 'binary file' }]);
});

test('without browser tests to prune, the error lists the folders that have some', async () => {
  const root = writeProject(TITLES);
  for (const path of [undefined, 'spec/models', 'spec/sytsem']) {
    await assert.rejects(prune({ cwd: root, path }), /These folders hold browser tests:\n {2}spec\/system \(4 tests\)/);
  }
  await assert.rejects(prune({ cwd: root, path: 'spec', sample: 0 }), /--sample takes a whole number/);
  await assert.rejects(prune({ cwd: root, path: 'spec', verify: 'a.csv' }), /Leave out spec/);
  assert.equal(existsSync(join(root, 'tmp')), false);
});

test('a foreign file is replaced only by force, and the run folder can be configured', async () => {
  const csv = 'out/selenium-audit/titles_spec.csv';
  const root = writeProject({ ...TITLES, 'testworth.config.json': { prune: { runDir: 'out' } }, [csv]: 'mine\n' });
  const options = { cwd: root, path: 'spec/system/admin/titles_spec.rb' };
  await assert.rejects(prune(options), /is not known to be as testworth wrote it/);
  assert.equal(readFileSync(join(root, csv), 'utf8'), 'mine\n');
  assert.equal((await prune({ ...options, force: true })).csv, csv);
  assert.equal((await prune(options)).csv, csv);
  assert.equal((await prune({ ...options, runDir: 'other' })).csv, 'other/selenium-audit/titles_spec.csv');
});

test('the command shows the counts, what it lacked and the next step, and writes the summary', () => {
  const live = 'describe "a" do\n  it("greets") { visit "/"; expect(page).to have_content("Hi") }\nend\n';
  const root = writeProject({ ...TITLES, 'spec/system/live_spec.rb': live });
  const { status, stdout } = runCli(root, ['prune', 'spec/system']);
  assert.equal(status, 0);
  assert.match(stdout, /DELETE_SKIPPED +4 +80% +4 +0 +0/);
  assert.match(stdout, /lacked: .*routes/);
  assert.match(stdout, /tmp\/selenium-audit\/system\.csv[^]*Next: .*--patch/);
  const summary = readFileSync(join(root, 'tmp/selenium-audit/system.summary.md'), 'utf8');
  assert.match(summary, /Total: 5 tests in 2 files[^]*routes[^]*## Best deletions[^]*has a\\\\nline break/);
  assert.match(summary, /\| `spec\/system\/live_spec.rb` \| 1 \|[^]*No lower test was found/);
  assert.equal(runCli(root, ['prune']).status, 2);
});

test("deleting a form's last browser test is warned of", async () => {
  const shop = (more) => `
    -- config/routes.rb --
    Rails.application.routes.draw { resources :teas }
    -- app/controllers/teas_controller.rb --
    class TeasController < ApplicationController
      def new
        @tea = Tea.new
      end

      def create
        Tea.create!(params.require(:tea).permit(:name))
        redirect_to teas_path
      end
    end
    -- app/views/teas/new.html.erb --
    <%= form_with model: @tea, url: teas_path do |f| %>
      <%= f.label :name %><%= f.text_field :name %><%= f.submit "Save" %>
    <% end %>
    -- spec/requests/teas_spec.rb --
    RSpec.describe "teas", type: :request do
      it "creates one" do
        expect { post teas_path, params: { tea: { name: "Sencha" } } }.to change(Tea, :count).by(1)
      end
    end
    -- spec/system/teas_spec.rb --
    RSpec.describe "teas", type: :system do
      before { visit new_tea_path; fill_in "Name", with: "Sencha" }
      it("adds one") { expect { click_button "Save" }.to change(Tea, :count).by(1) }
      ${more}
    end
  `;
  const alone = await pruneProject(shop(''), 'spec/system');
  assert.equal(alone.rows[0].verdict, 'DELETE_COVERED');
  assert.match(alone.rows[0].auditor_note, /no browser test here will submit the form of teas#create/);
  assert.match(alone.warnings.join(), /teas#create .*teas_spec\.rb:3/);
  const other = 'it("thanks") { click_button "Save"; expect(page).to have_content("Thanks") }';
  assert.deepEqual((await pruneProject(shop(other), 'spec/system')).warnings, []);
});

test('a test that reaches its page through an accessor is a browser test', async () => {
  const source =
    "import { it } from 'vitest';\nimport { page } from './browser';\nit('opens', () => page().goto('/'));\n";
  const { rows } = await pruneProject({ 'e2e/home.test.js': source }, '.');
  assert.deepEqual(
    rows.map(({ test_name, confidence }) => [test_name, confidence]),
    [['opens', 'LOW']],
  );
});
