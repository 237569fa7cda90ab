import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { loadSettings } from '../dist/config/index.js';
import { launchOnce } from '../dist/execution/launch.js';
import { list } from '../dist/index.js';
import { readLayout } from '../dist/project/layout.js';
import { adaptersFor } from '../dist/toolchains/adapters.js';
import { writeProject } from '../test/support/project.js';
import { DJANGO, RAILS } from './support/projects.js';
import { runTool, toolEnvironment } from './support/tools.js';

Object.assign(process.env, { PATH: toolEnvironment().PATH, VIRTUAL_ENV: '' });

/** Runs the declared tests whose paths match, and gives the last `depth` names of each result. */
async function ran(root, pattern, depth = 2) {
  const { tests: declared } = await list({ root, cwd: root });
  const only = declared.filter(({ suite, name }) => pattern.test([...suite, name].join(' ')));
  const settings = await loadSettings(root, {});
  const layout = readLayout(root, settings, []);
  const [[adapter, suite]] = (await adaptersFor(layout)).flatMap((one) =>
    one.suitesIn(layout).map((own) => [one, own]),
  );
  const task = { directory: suite.project.directory, only, plan: (launch) => adapter.plan(suite, launch) };
  const { tests, faults } = await launchOnce(task, { layout, settings, options: { timeout: 200, repeat: 1 } }, 1);
  assert.deepEqual(faults, []);
  return tests.map((result) => [...result.suite, result.name].slice(-depth).join(' ')).toSorted();
}

/** More names than a command line holds. */
function many(declare, count = 1500) {
  return Array.from({ length: count }, (_, index) => declare(`long_${'x'.repeat(90)}_${index}`)).join('\n');
}

describe('pytest', () => {
  const files = {
    'pytest.ini': '',
    'tests/test_a.py': `import pytest
@pytest.mark.parametrize("text", ["a::b", "[c"])
def test_add(text): pass
def test_add_more(): pass
class TestOuter:
    def test_add(self): pass
    class TestInner:
        def test_deep(self): pass
class Contract:
    def test_keeps(self): pass
${many((name) => `def test_${name}(): pass`)}
`,
    'tests/test_b.py': 'from test_a import Contract\nclass TestHeir(Contract): pass\ndef test_b(): pass\n',
    'tests/test_broken.py': 'import absent\n',
  };
  const root = () => writeProject(files);

  test('runs the cases, heirs and nested tests, and loads no other file', async () => {
    assert.deepEqual(await ran(root(), /^test_add$|deep|keeps/), [
      'TestHeir test_keeps',
      'TestInner test_deep',
      'tests.test_a test_add[[c]',
      'tests.test_a test_add[a::b]',
    ]);
  });
  test('takes a long list', async () => assert.equal((await ran(root(), /long/)).length, 1500));
  test("narrows the project's make target", async () => {
    const project = writeProject({ ...files, Makefile: 'test:\n\tpytest tests/test_a.py\n' });
    assert.deepEqual(await ran(project, /deep/), ['TestInner test_deep']);
  });
});

for (const [runner, files] of Object.entries({
  unittest: { 'setup.py': '', 'shop/__init__.py': '' },
  Django: DJANGO,
})) {
  const root = () =>
    writeProject({
      ...files,
      'shop/test_a.py': `import unittest
def cases(owner):
    for index in range(2): setattr(owner, "test_add_%d" % index, owner.test_add)
    return owner
class Contract:
    def test_keeps(self): pass
@cases
class Shop(unittest.TestCase):
    def test_add(self): pass
    def test_add_more(self): pass
${many((name) => `    def test_${name}(self): pass`)}
class Other(unittest.TestCase):
    def test_add(self): pass
`,
      'shop/test_b.py':
        'import unittest\nfrom .test_a import Contract\nclass Heir(Contract, unittest.TestCase): pass\n',
      'shop/test_broken.py': 'import absent\n',
    });
  describe(runner, () => {
    test('runs the cases and heirs, and loads no other file', async () => {
      const names = ['Heir test_keeps', 'Shop test_add', 'Shop test_add_0', 'Shop test_add_1'];
      assert.deepEqual(await ran(root(), /^Shop test_add$|keeps/), names);
    });
    test('takes a long list', async () => assert.equal((await ran(root(), /long/)).length, 1500));
  });
}

describe('go test', () => {
  const head = (name) => `package ${name}\nimport "testing"\n`;
  const root = () =>
    writeProject({
      'go.mod': 'module example.com/shop\ngo 1.19\n',
      'a/a_test.go': `${head('a')}func TestAdd(t *testing.T) { t.Run("a+b", func(*testing.T) {}) }\nfunc TestAddMore(t *testing.T) {}\n`,
      'b/b_test.go': `${head('b')}func TestAdd(t *testing.T) {}\n${many((name) => `func Test_${name}(t *testing.T) {}`)}\n`,
    });

  test('runs a function with its subtests, in its package alone', async () => {
    assert.deepEqual(await ran(root(), /^TestAddMore$/, 1), ['TestAddMore']);
    assert.match((await ran(root(), /^TestAdd$/, 1)).join(), /a\+b/);
    assert.deepEqual(await ran(root(), /no such test/), []);
  });
  test('runs the whole package for a list that no command holds', async () => {
    assert.equal((await ran(root(), /long/)).length, 1501);
  });
  test("runs a testify method in each suite that has it, beside another package's function", async () => {
    const project = writeProject({
      'go.mod': 'module example.com/shop\ngo 1.19\nrequire github.com/stretchr/testify v1.9.0\n',
      'a/a_test.go': `${head('a')}func TestPlain(t *testing.T) {}\nfunc TestOther(t *testing.T) {}\n`,
      'b/b_test.go': `${head('b')}import "github.com/stretchr/testify/suite"
type Base struct{ suite.Suite }
type Heir struct {
	Base
}
func (s *Base) TestKeeps() {}
func (s *Base) TestKeepsMore() {}
func TestBase(t *testing.T) { suite.Run(t, new(Base)) }
func TestHeir(t *testing.T) { suite.Run(t, new(Heir)) }
func TestNested(t *testing.T) { t.Run("db", func(t *testing.T) { suite.Run(t, new(Heir)) }) }
`,
    });
    runTool(project, 'go', 'mod', 'tidy');
    const names = (await ran(project, /Plain|TestKeeps$/, 9)).map((name) =>
      name.replace(/^\S+ /, '').replaceAll('/', ' '),
    );
    assert.deepEqual(
      names.filter((name) => /Plain|Other|Keeps/.test(name)),
      [
        'TestPlain',
        'TestBase TestKeeps',
        'TestHeir TestKeeps',
        'TestNested db TestKeeps',
        'TestNested db TestKeepsMore',
      ],
    );
  });
});

describe('cargo test', () => {
  const root = () =>
    writeProject({
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': `/// \`\`\`
/// shop::price();
/// \`\`\`
pub fn price() {}
macro_rules! twice { ($($body:tt)*) => { mod one { $($body)* } mod two { $($body)* } } }
#[cfg(test)]
mod tests {
    #[test] fn adds() {}
    #[test] fn adds_more() {}
    #[test] fn r#match() {}
    twice! { #[test] fn keeps() {} }
}
`,
      'tests/long.rs': many((name) => `#[test] fn ${name}() {}`),
    });

  test('runs the named tests, with what macros make of them', async () => {
    assert.deepEqual(await ran(root(), /adds$|match|keeps/), ['one keeps', 'tests adds', 'tests r#match', 'two keeps']);
  });
  test('runs everything for a list that no command holds', async () => {
    assert.equal((await ran(root(), /long/)).length, 1505);
  });
});

describe('RSpec', () => {
  const root = () =>
    writeProject({
      Gemfile: "gem 'rspec'",
      'spec/a_spec.rb': `RSpec.shared_examples 'a store' do
  it('keeps') {}
end
RSpec.describe 'Shop' do
  it('adds (a+b)') {}
  it('adds (a+b) more') {}
  context 'inner' do
    [1, 2].each do |count|
      it("counts #{count}") {}
    end
  end
${many((name) => `  it('${name}') {}`)}
end`,
      'spec/b_spec.rb': "RSpec.describe('Heir') { include_examples 'a store' }",
      'spec/c_spec.rb': "RSpec.describe 'Split' do\n  it(\n    'spans lines'\n  ) {}\nend",
    });

  test('runs the cases, and shared and nested examples', async () => {
    const names = ['Heir keeps', 'Shop adds (a+b)', 'inner counts 1', 'inner counts 2'];
    assert.deepEqual(await ran(root(), /b\)$|keeps|counts/), names);
  });
  test('runs the file of an example that is not where its title is', async () => {
    assert.deepEqual(await ran(root(), /spans/), ['Split spans lines']);
  });
  test('takes a long list', async () => assert.equal((await ran(root(), /long/)).length, 1500));
});

for (const [runner, files, library, base] of [
  ['Minitest', { Gemfile: "gem 'minitest'" }, 'minitest/autorun', 'Minitest::Test'],
  ['Rails', RAILS, 'test_helper', 'ActiveSupport::TestCase'],
  ['test-unit', { Gemfile: "gem 'test-unit'" }, 'test/unit', 'Test::Unit::TestCase'],
]) {
  const root = () =>
    writeProject({
      ...files,
      'test/a_test.rb': `require '${library}'
module Contract
  def test_keeps; end
end
class ShopTest < ${base}
  def test_add; end
  def test_add_more; end
  [1, 2].each { |count| define_method("test_(#{count}+") {} }
${many((name) => `  def test_${name}; end`)}
end
class OtherTest < ${base}
  def test_add; end
end`,
      'test/b_test.rb': `require_relative 'a_test'\nclass HeirTest < ${base}\n  include Contract\nend`,
    });
  describe(runner, () => {
    test('runs the cases and heirs', async () => {
      const names = ['HeirTest test_keeps', 'ShopTest test_(1+', 'ShopTest test_(2+', 'ShopTest test_add'];
      assert.deepEqual(await ran(root(), /^ShopTest test_add$|keeps|count/), names);
    });
    test('takes a long list', async () => assert.equal((await ran(root(), /long/)).length, 1500));
  });
}
