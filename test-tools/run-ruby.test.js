import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { writeProject } from '../test/support/project.js';
import { RAILS } from './support/projects.js';
import { outline, runOne, runUntilHang } from './support/one-suite.js';

const PRICE = 'def price(count)\n  count * 5\nend\ndef refund(amount)\n  -amount\nend\n';
const HANG = "File.write('hanging', Process.pid.to_s); sleep";
const RUNNERS = {
  rspec: {
    file: 'spec/price_spec.rb',
    mixed: `require 'price'
RSpec.describe 'Price' do
  it('adds "é"') { expect(price(2)).to eq 10 }
  it 'rounds' do
    expect(price(1)).to eq 4
  end
  xit('later') {}
end`,
    name: 'Price > rounds',
    message: /expected: 4\s+got: 5/,
    hanging: `RSpec.describe('Price') { it('adds') {}; it('hangs') { ${HANG} } }`,
  },
  minitest: {
    file: 'test/price_test.rb',
    mixed: `require 'minitest/autorun'; require 'price'
class PriceTest < Minitest::Test
  def test_adds; assert_equal 10, price(2); end
  def test_rounds
    assert_equal 4, price(1)
  end
  def test_later; skip; end
end`,
    name: 'PriceTest > test_rounds',
    message: /Expected: 4\s+Actual: 5/,
    hanging: `require 'minitest/autorun'
class PriceTest < Minitest::Test
  i_suck_and_my_tests_are_order_dependent!
  def test_adds; end
  def test_hangs; ${HANG}; end
end`,
  },
  'test-unit': {
    file: 'test/price_test.rb',
    mixed: `require 'test/unit'; require 'price'
class PriceTest < Test::Unit::TestCase
  def test_adds; notify 'cheap'; assert_equal 10, price(2); end
  test 'rounds' do
    assert_equal 4, price(1)
  end
  def test_later; omit; end
end`,
    name: 'PriceTest > rounds',
    message: /<4> expected but was\s+<5>/,
    hanging: `require 'test/unit'
class PriceTest < Test::Unit::TestCase
  def test_adds; end
  def test_hangs; ${HANG}; end
end`,
  },
};

for (const [runner, { file, mixed, name, message, hanging }] of Object.entries(RUNNERS)) {
  const project = (files, gems = []) =>
    writeProject({
      Gemfile: [runner, ...gems].map((gem) => `gem '${gem}'\n`).join(''),
      'lib/price.rb': PRICE,
      ...files,
    });

  describe(runner, () => {
    test("gives the runner's counts and the failure, and warns that SimpleCov is not in the bundle", async () => {
      const suite = await runOne(project({ [file]: mixed }), { coverage: true });
      assert.deepEqual(outline(suite), { status: 'failed', counts: [1, 1, 1], places: [`${file}:5`] });
      assert.equal(suite.failures[0].name, name);
      assert.match(suite.failures[0].message, message);
      assert.match(suite.warnings.join('\n'), /bundle add simplecov/);
    });

    test('measures coverage, whether or not the project starts SimpleCov', async () => {
      const helper = file.replace(/(\w+)\/.*/, '$1/$1_helper');
      const own = {
        [`${helper}.rb`]: "require 'simplecov'\nSimpleCov.start",
        [file]: `require './${helper}'; ${mixed}`,
      };
      for (const files of [{ [file]: mixed }, own]) {
        const { coverage } = await runOne(project(files, ['simplecov']), { coverage: true });
        assert.deepEqual(coverage, { linesCovered: 3, linesTotal: 4, percentage: 75 });
      }
    });

    test('a file that does not load is an error with its place', async () => {
      for (const text of ["\nrequire 'no_such_file'", '\n1 +* 2)']) {
        const suite = await runOne(project({ [file]: text }));
        assert.deepEqual(outline(suite), { status: 'error', counts: [0, 0, 0], places: [`${file}:2`] });
      }
    });

    test('a gem that is not installed names the remedy', async () => {
      const suite = await runOne(project({ [file]: mixed }, ['not-installed']));
      assert.equal(suite.status, 'error');
      assert.match(suite.failures[0].message, /not-installed[^]*bundle install/);
    });

    const task = runner === 'rspec' ? 'spec' : 'test';
    const maker =
      runner === 'rspec'
        ? "require 'rspec/core/rake_task'\nRSpec::Core::RakeTask.new"
        : "require 'rake/testtask'\nRake::TestTask.new { |t| t.pattern = 'test/*_test.rb' }";
    const needsStage = `abort 'wrong database' unless ENV['STAGE'] == 'test'; ${mixed}`;

    test('keeps what the Rakefile sets up', async () => {
      const setUps = ["ENV['STAGE'] = 'test'", `task(:stage) { ENV.update('STAGE' => 'test') }\ntask ${task}: :stage`];
      for (const setUp of setUps) {
        const root = project({ Rakefile: `${maker}\n${setUp}\n`, [file]: needsStage }, ['rake', 'simplecov']);
        const suite = await runOne(root, { coverage: true });
        assert.deepEqual(outline(suite), { status: 'failed', counts: [1, 1, 1], places: [`${file}:5`] });
        assert.equal(suite.coverage.linesCovered, 3);
      }
    });

    test('does not start a task that starts a container', async () => {
      const Rakefile = `${maker}\ntask :db do\n  sh 'docker compose up'\nend\ntask ${task}: :db\n`;
      const suite = await runOne(project({ Rakefile, [file]: mixed }, ['rake']));
      assert.deepEqual([suite.status, suite.runs], ['error', 0]);
      assert.match(suite.failures[0].message, /^`rake \w+` sets these tests up/);
    });

    test('no tests is a pass', async () => {
      assert.deepEqual(outline(await runOne(project({}))), { status: 'passed', counts: [0, 0, 0], places: [] });
    });

    test('a hang keeps the tests that had finished', async () => {
      const suite = await runUntilHang(project({ [file]: hanging }));
      assert.deepEqual([suite.status, suite.passed, suite.failed], ['error', 1, 0]);
    });

    test('shuffled runs name a test that fails every other time', async () => {
      const text = mixed.replace('price(1)', "(File.write('runs', 'x', mode: 'a'); 4 + File.size('runs') % 2)");
      const { flaky } = await runOne(project({ [file]: text }), { repeat: 2 });
      assert.deepEqual(
        flaky.map(({ runs, failures }) => [runs, failures]),
        [[2, 1]],
      );
    });
  });
}

test('test-unit counts data and sub test cases, and a failed startup is an error', async () => {
  const suite = await runOne(
    writeProject({
      Gemfile: "gem 'test-unit'",
      'test/test_helper.rb': "require 'test-unit'\nclass ShopCase < Test::Unit::TestCase; end",
      'test/test_price.rb': `require 'test_helper'
class PriceTest < ShopCase
  def self.startup = raise('no database')
  sub_test_case 'in bulk' do
    data(one: 1, two: 2)
    test('is odd') { |count| assert count.odd? }
  end
end`,
    }),
  );
  assert.deepEqual([suite.framework, suite.status, suite.passed, suite.failed], ['test-unit', 'error', 1, 1]);
  assert.deepEqual(new Set(outline(suite).places), new Set(['test/test_price.rb:3', 'test/test_price.rb:6']));
});

test('names the system tests that Rails leaves out', async () => {
  const source = (name, base) =>
    `require 'test_helper'\nclass ${name} < ${base}\n  test('adds an item') { assert_equal 2, 1 + 1 }\nend`;
  const suite = await runOne(
    writeProject({
      ...RAILS,
      'test/models/cart_test.rb': source('CartTest', 'ActiveSupport::TestCase'),
      'test/system/carts_test.rb': source('CartsTest', 'ApplicationSystemTestCase'),
    }),
  );
  assert.deepEqual(outline(suite), { status: 'passed', counts: [1, 0, 0], places: [] });
  assert.deepEqual(suite.unreached, [{ name: 'adds an item', file: 'test/system/carts_test.rb', line: 3 }]);
});
