import assert from 'node:assert/strict';
import { test } from 'node:test';
import { auditProject } from '../support/project.js';

async function outcome(files, rules = {}) {
  const { findings, summary } = await auditProject(files, { rules: { 'pyramid-shape': 'off', ...rules } });
  return { left: findings.map(({ rule, line }) => `${rule}:${line}`).toSorted(), suppressed: summary.suppressed };
}

const js = (...lines) => ({ 'a.test.js': `${lines.join('\n')}\n` });
const CHECK = 'expect(f()).toBe(1);';

test('a comment reaches its line or the next, and no further', async () => {
  const files = js(
    "it('a', () => {",
    '  console.log(1); // testworth-ignore debug-output -- wanted',
    '  console.log(2);',
    '  /* testworth-ignore audit/T7 */',
    '  // another remark',
    '  console.log(3);',
    '  console.log(4);',
    `  ${CHECK}`,
    '});',
  );
  assert.deepEqual(await outcome(files), { left: ['debug-output:3', 'debug-output:7'], suppressed: 2 });
});

test('above a group it reaches the group, for each rule that it names', async () => {
  const files = js(
    '// testworth-ignore debug-output, empty-test -- scratch',
    "describe('g', () => {",
    `  it('a', () => { console.log(1); ${CHECK} });`,
    "  it('b', () => {});",
    '});',
    "it('c', () => {});",
  );
  assert.deepEqual(await outcome(files), { left: ['empty-test:6'], suppressed: 2 });
});

test('testworth-ignore-file reaches the file, and with no name every rule', async () => {
  const tests = ["it('a', () => {});", "it.skip('b', () => { f(); });"];
  assert.deepEqual(await outcome(js(...tests, '// testworth-ignore-file empty-test')), {
    left: ['skipped-test:2'],
    suppressed: 1,
  });
  assert.deepEqual(await outcome(js('// testworth-ignore-file -- generated', ...tests)), { left: [], suppressed: 2 });
});

const ABOVE_A_TEST = {
  'test_a.py':
    'import pytest\n\n# §\n@pytest.mark.parametrize(\n    "x", [1]\n)\ndef test_a(x):\n    assert f(x)\n    print(x)\n',
  'a_test.go':
    'package a\n\nimport "testing"\n\n// §\nfunc TestA(t *testing.T) {\n\tif !f() {\n\t\tt.Fail()\n\t}\n\tprintln(1)\n}\n',
  'tests/a.rs': '// §\n#[test]\n#[cfg_attr(\n    miri, foo\n)]\nfn a() {\n    assert!(f());\n    println!("a");\n}\n',
  'src/test/java/ATest.java':
    'import org.junit.jupiter.api.Test;\nclass ATest {\n  /**\n   * §\n   */\n  @Test\n  @Tag(\n"a")\n  void a() {\n    assertTrue(f());\n    System.out.println(1);\n  }\n}\n',
  'src/test/kotlin/ATest.kt':
    'import kotlin.test.*\nclass ATest {\n  // §\n  @Test\n  fun a() {\n    assertTrue(f())\n    println(1)\n  }\n}\n',
  'App.Tests/ATests.cs':
    'using Xunit;\npublic class ATests {\n  // §\n  [Fact]\n  public void A() {\n    Assert.True(F());\n    Console.WriteLine(1);\n  }\n}\n',
  'Tests/ATests.swift': 'import Testing\n// §\n@Test\nfunc a() {\n  #expect(f())\n  print(1)\n}\n',
  'spec/a_spec.rb': "describe 'a' do\n  # §\n  it 'a' do\n    expect(f).to eq 1\n    puts 1\n  end\nend\n",
};

for (const [path, text] of Object.entries(ABOVE_A_TEST)) {
  test(`above a test and its decorators it reaches the whole test: ${path}`, async () => {
    const files = { [path]: text.replace('§', 'testworth-ignore debug-output -- wanted').replaceAll('\n', '\r\n') };
    assert.deepEqual(await outcome(files), { left: [], suppressed: 1 });
  });
}

test('unused comments and unknown names are findings; strings and prose are no directives', async () => {
  const files = js(
    '// testworth-ignore empty-test',
    `it('a', () => { ${CHECK} });`,
    '// testworth-ignore emty-test',
    "it('b', () => {});",
    '// We could write testworth-ignore empty-test here.',
    "it('// testworth-ignore empty-test', () => {});",
  );
  const { findings } = await auditProject(files, { rules: { 'pyramid-shape': 'off' } });
  assert.deepEqual(
    findings.map(({ rule, line, message, fix }) => (rule === 'empty-test' ? line : [line, message, fix])),
    [
      4,
      6,
      [
        1,
        'this comment suppresses no empty-test finding',
        'Remove the comment, or move it to the line above the finding.',
      ],
      [3, '"emty-test" is no rule', 'Write empty-test.'],
    ],
  );
});

test('a comment is not unused when its rule is off, or its finding is unsure', async () => {
  const off = js('// testworth-ignore empty-test', `it('a', () => { ${CHECK} });`);
  assert.deepEqual(await outcome(off, { 'empty-test': 'off' }), { left: [], suppressed: 0 });
  const unsure = js(
    "it('a', () => {",
    '  // testworth-ignore debug-output',
    '  on(() => console.log(1));',
    CHECK,
    '});',
  );
  assert.deepEqual(await outcome(unsure), { left: [], suppressed: 1 });
});

test('a suppressed focus marker is not one of several', async () => {
  const focused = `it.only('a', () => { ${CHECK} });`;
  const files = { ...js('// testworth-ignore focused-test', focused), 'b.test.js': focused };
  assert.deepEqual(await outcome(files), { left: ['focused-test:1'], suppressed: 1 });
});
