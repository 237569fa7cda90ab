import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { writeProject } from '../test/support/project.js';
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
        [`${helper}.rb`]: "require 'simplecov'\nSimpleCov.start { add_filter %r{^/(spec|test)/} }",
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
