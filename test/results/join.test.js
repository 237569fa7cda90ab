import assert from 'node:assert/strict';
import { test } from 'node:test';
import { flakyAmong, joinResults } from '../../dist/evidence/results/index.js';
import { listProject } from '../support/project.js';

const { tests } = await listProject(`
  -- tests/test_a.py --
  def test_sum(): pass
  class TestBase:
      def test_kept(self): pass
      def test_twice(self): pass
  class TestOther(TestBase):
      def test_twice(self): pass
  class TestSub(TestBase): pass
  -- tests/deep/test_a.py --
  def test_sum(): pass
  -- cart/a_test.go --
  package cart
  import ("testing"; "github.com/stretchr/testify/suite")
  type Db struct{ suite.Suite }
  type Web struct{ suite.Suite }
  func (s *Db) TestOpens() {}
  func (s *Web) TestOpens() {}
  func TestDb(t *testing.T) { suite.Run(t, new(Db)) }
  func TestSum(t *testing.T) {}
  -- root_test.go --
  package m
  import "testing"
  func TestSum(t *testing.T) {}
  -- shop/a_test.go --
  package shop
  import "testing"
  func TestSum(t *testing.T) {}
  -- src/net/mod.rs --
  mod tests { #[test] fn parses() {} }
  -- src/disk.rs --
  mod tests { #[test] fn parses() {} }
  -- src/test/java/p/ATest.java --
  import org.junit.jupiter.api.*;
  class ATest { @Test void sums() {} @Nested class In { @Test void sums() {} } }
  -- src/test/java/q/ATest.java --
  import org.junit.jupiter.api.*;
  class ATest { @Test void sums() {} }
  -- src/test/KTest.kt --
  import org.junit.Test
  class KTest { @Test fun \`adds two (or more)\`() {} }
  -- Tests/CTests.cs --
  using Xunit;
  public class CTests { [Theory] public void Adds(int x) {} }
  -- Tests/STests.swift --
  import Testing
  struct STests { @Test(arguments: [1]) func adds(x: Int) {} }
  -- spec/a_spec.rb --
  RSpec.describe Shop::Cart do
    describe '#sum' do
      it { is_expected.to be 1 }
      it "takes #{count} items" do end
    end
  end
  -- test/a_test.rb --
  class CartTest < ActiveSupport::TestCase
    test 'adds up' do end
  end
  -- web/a.test.js --
  describe('cart', () => {
    it.each([])('adds %s to $total', () => {});
    it('adds 1 to 1', () => {});
    it('twice', () => {});
    it('twice', () => {});
    it('works', () => {});
  });
  describe(Shop.name, () => it('opens', () => {}));
  -- api/a.test.js --
  describe('cart', () => it('works', () => {}));
`);

function result(suite, name, more = {}) {
  return { name, suite, file: null, line: null, status: 'passed', failedAttempts: 0, ...more };
}

const WEB = { file: 'C:\\ci\\web\\a.test.js' };
const JOINS = [
  [result(['tests.test_a'], 'test_sum[a.b::c]'), 'tests/test_a.py::test_sum'],
  [result(['tests.deep.test_a'], 'test_sum'), 'tests/deep/test_a.py::test_sum'],
  [result(['tests.test_gone'], 'test_sum'), null],
  [result(['test_a'], 'test_sum'), null],
  [result(['tests.test_a.TestSub'], 'test_kept'), 'tests/test_a.py::TestBase::test_kept'],
  [result(['tests.test_a.TestSub'], 'test_twice'), null],
  [result(['x.org/m/shop', 'TestSum'], 'two_items'), 'shop/a_test.go::TestSum'],
  [result(['x.org/m/cart', 'TestDb', 'TestOpens'], 'fast'), 'cart/a_test.go::Db::TestOpens'],
  [result(['x.org/m/v3'], 'TestSum'), 'root_test.go::TestSum'],
  [result(['x.org/m/cart'], 'TestDb'), 'cart/a_test.go::TestDb'],
  [result(['app'], 'net::tests::parses'), 'src/net/mod.rs::tests::parses'],
  [result(['app', 'disk', 'tests', 'parses'], 'case_1'), 'src/disk.rs::tests::parses'],
  [result(['q.ATest'], 'sums(int)[1]'), 'src/test/java/q/ATest.java::ATest::sums'],
  [result(['p.ATest$In'], 'sums()'), 'src/test/java/p/ATest.java::ATest::In::sums'],
  [result(['ATest'], 'sums'), null],
  [result(['p.KTest'], 'adds two (or more)()'), 'src/test/KTest.kt::KTest::adds two (or more)'],
  [result(['N.CTests'], 'Adds(x: 1.5)'), 'Tests/CTests.cs::CTests::Adds'],
  [result(['N.CTests', 'Adds'], 'A display name'), 'Tests/CTests.cs::CTests::Adds'],
  [result(['App.STests'], 'adds(x:)'), 'Tests/STests.swift::STests::adds'],
  [
    result(['Shop::Cart#sum'], 'is expected to equal 1', { file: './spec/a_spec.rb', line: 3 }),
    'spec/a_spec.rb::Shop::Cart::#sum::is_expected.to be 1',
  ],
  [result(['Shop::Cart#sum'], 'takes 2 items'), 'spec/a_spec.rb::Shop::Cart::#sum::takes #{count} items'],
  [result(['CartTest'], 'test_adds_up'), 'test/a_test.rb::CartTest::adds up'],
  [result(['cart'], 'adds 2 to 3', WEB), 'web/a.test.js::cart::adds %s to $total'],
  [result(['cart'], 'cart adds 1 to 1'), 'web/a.test.js::cart::adds 1 to 1'],
  [result(['api/a.test.js'], 'cart > works'), 'api/a.test.js::cart::works'],
  [result(['webkit', 'cart'], 'works', WEB), 'web/a.test.js::cart::works'],
  [result(['cart'], 'works', { file: 'a.test.js' }), null],
  [result(['cart'], 'adds 1 to 1', { file: 'other.test.js' }), null],
  [result(['cart'], 'addsup 2 to 3'), null],
  [result(['cart'], 'twice', WEB), null],
  [result(['cart'], 'twice', { ...WEB, line: 5 }), 'web/a.test.js::cart::twice#2'],
  [result(['Shop'], 'opens', WEB), 'web/a.test.js::Shop.name::opens'],
];
for (const [given, id] of JOINS) {
  test(`${[...given.suite, given.name].join(' > ')} joins to ${id}`, () => {
    assert.deepEqual(joinResults([given], tests), [{ ...given, id }]);
  });
}

function flakes(...runs) {
  return flakyAmong(runs).map((flake) => `${flake.result.name} ${flake.failures}/${flake.runs}`);
}

const passed = (name, more) => result([], name, more);
const failed = (name, more) => result([], name, { status: 'failed', ...more });

test('tests that both passed and failed are ranked, and one that always fails is not among them', () => {
  const first = [failed('a', { file: 'from/stack.js' }), failed('broken'), passed('b', { failedAttempts: 3 })];
  assert.deepEqual(flakes(first, [passed('a'), failed('broken', { failedAttempts: 1 }), passed('b')]), [
    'b 3/5',
    'a 1/2',
  ]);
});

test('namesakes and skips make no test flaky', () => {
  assert.deepEqual(flakes([passed('a'), failed('a')], [failed('a'), passed('a')]), []);
  assert.deepEqual(flakes([passed('a', { file: 'a.js' })], [failed('a', { file: 'b.js' })]), []);
  assert.deepEqual(flakes([passed('a', { status: 'skipped' })], [failed('a')]), []);
});
