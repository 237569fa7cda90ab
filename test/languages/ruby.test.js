import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit, list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const GEMFILE = { Gemfile: 'gem "rspec"\ngem "minitest"\n' };

async function listed(files, ...fields) {
  const root = writeProject({ ...GEMFILE, ...files });
  const { tests } = await list({ root, cwd: root });
  return tests.map((found) => fields.map((field) => found[field]));
}

test('one-liners are named by their code, and a group by its class and method', async () => {
  const text = `RSpec.describe Shop::Cart, "#total" do
  it { is_expected.to be_zero }
  its(:size) { should eq(0) }
  it "sums #{count} items" do end
  it <<~TITLE do end
    rounds
  TITLE
end
`;
  assert.deepEqual(await listed({ 'spec/cart_spec.rb': text }, 'suite', 'name'), [
    [['Shop::Cart#total'], 'is_expected.to be_zero'],
    [['Shop::Cart#total'], 'size should eq(0)'],
    [['Shop::Cart#total'], 'sums #{count} items'],
    [['Shop::Cart#total'], 'rounds\n'],
  ]);
});

test('metadata and Rails base classes set the layer, and each file has its own framework', async () => {
  const files = {
    'spec/a_spec.rb': 'describe("Cart", type: :request) { it("pays") { get "/" } }\n',
    'spec/b_spec.rb': 'RSpec.feature("Cart") { scenario("pays") { visit "/" } }\n',
    'test/c_test.rb': 'class CTest < ActionDispatch::IntegrationTest\n  test("pays") { get "/" }\nend\n',
    'test/d_test.rb': 'describe("Cart") { it("pays") { _(1).must_equal total } }\n',
  };
  assert.deepEqual(await listed(files, 'framework', 'layer'), [
    ['rspec', 'integration'],
    ['rspec', 'e2e'],
    ['minitest', 'integration'],
    ['minitest', 'unit'],
  ]);
});

test('block comments, data after __END__ and Windows line ends add and lose no test', async () => {
  const lines = [
    'describe "Äpfel" do',
    '=begin',
    'it "a" do end',
    '=end',
    '  it "b" do end',
    'end',
    '__END__',
    'it "c"',
  ];
  assert.deepEqual(await listed({ 'spec/a_spec.rb': lines.join('\r\n') }, 'id', 'line'), [
    ['spec/a_spec.rb::Äpfel::b', 5],
  ]);
});

test('a syntax error hides no finding of the tests beside it', async () => {
  const text = 'describe Cart do\n  it "a" do\n    add(1,, 2)\n  end\n\n  it "b" do\n    Cart.new\n  end\nend\n';
  const root = writeProject({ ...GEMFILE, 'spec/cart_spec.rb': text });
  const { findings } = await audit({ root, cwd: root, rules: { 'pyramid-shape': 'off' } });
  const shown = findings.filter(({ confidence }) => confidence !== 'low');
  assert.deepEqual(
    shown.map(({ rule, line }) => [rule, line]),
    [['no-assertion', 6]],
  );
});
