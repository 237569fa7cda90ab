import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dateIn, ticketIn } from '../../dist/commands/prune/skips/message.js';
import { pruneProject, WITH_CYPRESS } from '../support/prune.js';

/** Each source holds tests titled `off …`, which are always skipped, and `on …`, which may run. */
const SOURCES = {
  'spec/system/declared_spec.rb': `
    REASON = "constant"
    RSpec.describe "declared" do
      it("off text", skip: "why") { visit "/" }
      it("off true", skip: true) { visit "/" }
      it("off symbol", :skip) { visit "/" }
      it("off rocket", :skip => "why") { visit "/" }
      it("off braces", { skip: "why" }) { visit "/" }
      it("off interpolated", skip: "since #{REASON}") { visit "/" }
      xit("off xit") { visit "/" }
      xscenario("off xscenario") { visit "/" }
      xspecify("off xspecify") { visit "/" }
      skip("off skip with a block") { visit "/" }
      xit "off without a body"
      it("on false", skip: false) { visit "/" }
      it("on computed", skip: ENV["CI"]) { visit "/" }
      it("on ternary", skip: (ENV["CI"] ? "why" : false)) { visit "/" }
      it("on constant", skip: REASON) { visit "/" }
      it("on pending", pending: "why") { visit "/" }
      it("on filtered", if: false) { visit "/" }
      pending("on pending block") { visit "/" }
      context("own") { let(:skip) { true }; it("on own skip") { skip; visit "/" } }
      xdescribe "group" do
        context("inner") { it("off nested") { visit "/" } }
        it("on override", skip: false) { visit "/" }
        it("on unread metadata", **META) { visit "/" }
        RSpec.shared_examples("global") { it("on in other files") { visit "/" } }
        context "back", skip: nil do
          it("on under an override") { visit "/" }
          xit("off again") { visit "/" }
        end
      end
      context "shared", skip: "why" do
        shared_examples("steps") { it("on where it is included") { visit "/" } }
        context("back", skip: false) { include_examples "steps" }
      end
    end`,
  'spec/system/statements_spec.rb': `
    RSpec.shared_context("switched off") { before { skip "why" } }
    RSpec.describe "statements" do
      def skip_if_chrome
        skip "chrome" if chrome?
      end
      it("off bare") { skip }
      it("off first") { skip "why"; visit "/" }
      it("off todo") { skip "TODO"; visit "/" }
      it("off computed message") { skip(reason); visit "/" }
      it("on late") { visit "/"; skip "why" }
      it("on unless") { skip "why" unless ENV["A"]; visit "/" }
      it("on and") { ENV["A"] && skip("why"); visit "/" }
      it("on helper") { skip_if_chrome; visit "/" }
      it("on pending") { pending "why"; visit "/" }
      it("on receiver") { wizard.skip; visit "/" }
      context("a") { before { log_in; skip }; context("b") { it("off hook") { visit "/" } } }
      context("c") { before(:all) { skip "why" }; it("off hook once", skip: false) { visit "/" } }
      context("d") { after { skip }; it("on after") { visit "/" } }
      context("e") { before(:each, :js) { skip }; it("on filtered hook") { visit "/" } }
      context("f") { before { skip } if ENV["A"]; it("on conditional hook") { visit "/" } }
      context("g") { before { next if ENV["A"]; skip }; it("on early exit") { visit "/" } }
      context("h") { around { |example| example.run; skip }; it("on around") { visit "/" } }
      context("i") { before { browsers.each { skip } }; it("on loop") { visit "/" } }
      context("j") { include_context "switched off"; it("off included") { visit "/" } }
      context("k") { include_context "switched off" if ENV["A"]; it("on sometimes included") { visit "/" } }
      context("l") { def self.off = before { skip }; it("on uncalled macro") { visit "/" } }
    end`,
  'test/system/classes_test.rb': `
    class FirstTest < ApplicationSystemTestCase
      test("off statement") { skip "why"; visit "/" }
      test("on plain") { visit "/" }
    end
    class SecondTest < ApplicationSystemTestCase
      setup { skip }
      test("off setup block") { visit "/" }
      class InnerTest < ApplicationSystemTestCase
        test("on in a nested class") { visit "/" }
      end
    end
    class ThirdTest < ApplicationSystemTestCase
      def setup = skip
      test("off setup method") { visit "/" }
    end
    class BaseTest < ApplicationSystemTestCase
      def setup = skip
      test("on in a subclass") { visit "/" }
    end
    class ChildTest < BaseTest
      def setup = nil
    end`,
  'cypress/e2e/skips.cy.js': `
    describe('all', () => {
      it.skip('off skip', () => cy.visit('/'));
      xit('off xit', () => cy.visit('/'));
      it('off this', function () { this.skip(); cy.visit('/'); });
      it('on arrow', () => { this.skip(); cy.visit('/'); });
      it('on late', function () { cy.visit('/'); this.skip(); });
      it('on option', { skip: true }, () => cy.visit('/'));
      (Cypress.env('A') ? it : it.skip)('on picked', () => cy.visit('/'));
      describe.skip('a', () => { context('b', () => { it('off nested', () => cy.visit('/')); }); });
      describe('c', () => { before(function () { this.skip(); }); it('off hook', () => cy.visit('/')); });
      describe('d', () => { beforeEach(function () { if (mobile()) this.skip(); }); it('on hook', () => cy.visit('/')); });
      describe('e', () => { afterEach(function () { this.skip(); }); it('on after', () => cy.visit('/')); });
      describe('f', () => { if (mobile()) before(function () { this.skip(); }); it('on if', () => cy.visit('/')); });
    });`,
  'e2e/skips.spec.ts': `
    import { test } from '@playwright/test';
    const broken = true;
    test.skip('off skip', async ({ page }) => { await page.goto('/'); });
    test.fixme('off fixme', async ({ page }) => { await page.goto('/'); });
    test('off statement', async ({ page }) => { test.skip(); await page.goto('/'); });
    test('off true', async ({ page }) => { test.fixme(true, 'why'); await page.goto('/'); });
    test('on condition', async ({ page, isMobile }) => { test.skip(isMobile, 'why'); await page.goto('/'); });
    test('on constant', async ({ page }) => { test.skip(broken); await page.goto('/'); });
    test.describe.fixme('a', () => { test('off group', async ({ page }) => { await page.goto('/'); }); });
    test.describe('b', () => { test.skip(); test('off in group', async ({ page }) => { await page.goto('/'); }); });
    test.describe('c', () => { test.skip(({ isMobile }) => isMobile); test('on callback', async ({ page }) => { await page.goto('/'); }); });
    test.describe('d', () => { test.beforeEach(() => { test.skip(); }); test('off hook', async ({ page }) => { await page.goto('/'); }); });
    test.describe('e', () => { if (process.env.A) test.skip(); test('on if', async ({ page }) => { await page.goto('/'); }); });`,
};

for (const [path, source] of Object.entries(SOURCES)) {
  test(`only the tests of ${path} that are always skipped are DELETE_SKIPPED`, async () => {
    const { rows } = await pruneProject({ ...WITH_CYPRESS, [path]: source }, path);
    const titles = [...source.matchAll(/["']((?:on|off) [^"']+)["']/g)].map(([, title]) => title);
    assert.deepEqual(
      rows.map(({ test_name, verdict }) => [test_name, verdict === 'DELETE_SKIPPED']),
      titles.map((title) => [title, title.startsWith('off')]),
    );
  });
}

test('the date and the ticket come from the first skip with a message that the runner meets', async () => {
  const source = `
    describe "notes", skip: "AB-1 2024-01-02" do
      it("inherits") { visit "/" }
      xit("has no message") { visit "/" }
      it("never reaches its own") { skip "XY-9" }
      it("has its own", skip: "CD-2 March 2025") { visit "/" }
      it "has a here document", skip: <<~WHY do
        EF-3 broke on
        2025/10/22
      WHY
      end
      it("has a gap", skip: "GH-4 2025-#{month}01") { visit "/" }
    end`;
  const { rows } = await pruneProject({ 'spec/system/notes_spec.rb': source }, 'spec/system');
  assert.deepEqual(
    rows.map(({ skip_ticket, skip_date }) => `${skip_ticket} ${skip_date}`),
    ['AB-1 2024-01-02', 'AB-1 2024-01-02', 'AB-1 2024-01-02', 'CD-2 2025-03-01', 'EF-3 2025-10-22', 'GH-4 '],
  );
  assert.doesNotMatch(rows[4].reason, /\n/);
});

const DATES = {
  '2025-10-22': [
    'AB-1 (2025-10-22) flaky',
    'AB-1/2025-10-22',
    'since 2025/10/22.',
    '2025-10-22T08:00:00Z',
    '10/22/2025',
    '10/22/25',
    '22.10.2025',
    'Oct 22, 2025',
    'October 22nd 2025',
    '22 Oct. 2025',
    '2025-10-22, again on 2026-01-05',
  ],
  '2025-03-01': ['2025-03 redesign', 'March 2025', 'mar 2025', '03/2025', '2025-3-1'],
  '2025-04-04': ['4/4/2025'],
  '': [
    'flaky',
    'in 2025',
    '2025-02-30',
    '2025-13',
    'Feb 30, 2025',
    '31 Feb 2025',
    '03/04/2025',
    '25/10/22',
    '10/22',
    'AB-2025-03',
    'v2025.10.22',
    'Rails 7.1.2025',
    'CVE-2024-10',
    'https://example.com/2025/10/22/post',
    'the 2024-2025 term',
  ],
};

test('a date is read in many spellings, and never guessed', () => {
  for (const [date, messages] of Object.entries(DATES)) {
    for (const message of messages) assert.equal(dateIn(message), date, message);
  }
});

test('the name of a standard is no ticket', () => {
  assert.equal(ticketIn('UTF-8, ISO-8601, SHA-256, HTTP-500, MAR-2025 and CVE-2024-1234 broke it'), '');
  assert.equal(ticketIn('UTF-8 titles, see https://example.com/browse/LMS-204.'), 'LMS-204');
  assert.equal(ticketIn('A-1 lms-2 ES-4411'), 'ES-4411');
});
