import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const git = (cwd, ...args) => execFileSync('git', ['-c', 'core.autocrlf=false', ...args], { cwd, stdio: 'pipe' });

/** The files' bytes after the patch. */
async function patched(files, { below = '', applyIn = below } = {}) {
  const top = writeProject(files);
  git(top, 'init');
  const [root, patch] = [join(top, below), join(top, 'fix.patch')];
  await audit({ root, cwd: root, patch });
  if (readFileSync(patch).length > 0) git(join(top, applyIn), 'apply', patch);
  await audit({ root, cwd: root, patch });
  assert.equal(readFileSync(patch, 'utf8'), '', 'a second audit has more to correct');
  return Object.fromEntries(Object.keys(files).map((path) => [path, readFileSync(join(top, path))]));
}

/** In these texts, «this» is removed and ‹this› is added. */
const before = (text) => text.replaceAll(/‹.*?›|[«»]/gs, '');
const after = (text) => text.replaceAll(/«.*?»|[‹›]/gs, '');

const SIMPLE = "it«.only»('é', () => {\n«  console.log('é');\n»  expect(f()).toBe(1);\n});";

for (const [name, encode] of Object.entries({
  'no final newline': (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(`${text}\n`.replaceAll('\n', '\r\n')),
  'a BOM': (text) => Buffer.from(`\uFEFF${text}\n`),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  'UTF-8 with stray bytes': (text) =>
    Buffer.concat([Buffer.from('// \xe2\x82 \xff\xe9\n', 'latin1'), Buffer.from(`// 🧪\n${text}`)]),
})) {
  test(`git applies it to a file with ${name}, whatever its name`, async () => {
    const named = (bytes) => ({ 'a b/c d.test.js': bytes, 'größe 日本.test.js': bytes });
    assert.deepEqual(await patched(named(encode(before(SIMPLE)))), named(encode(after(SIMPLE))));
  });
}

for (const applyIn of ['', 'app']) {
  test(`with a root below the top level, it applies in "${applyIn}"`, async () => {
    const result = await patched({ 'app/a.test.js': before(SIMPLE) }, { below: 'app', applyIn });
    assert.equal(String(result['app/a.test.js']), after(SIMPLE));
  });
}

const EDITS = {
  'a.test.js': `«f»describe('g', () => {
  it('a', async () => {
    ‹await ›expect(f()).resolves.toBe(1);
«    debugger; // here\n»    if (f())
      console.log(1);
    console.log(f());
    console.log(i++);
    let a = b
    console.log(2);
    [1].forEach(f);
  });
  it('b', () => {
    expect(f()).resolves.toBe(1);
  });
});\n`,
  'b.test.js': "import { fit, expect } from '@jest/globals';\nfit('a', () => { expect(f()).toBe(1); });\n",
  'test_a.py': `import pytest
def test_a():
«    print("a")\n    breakpoint()\n»    for x in f():
        print(x)
        print(x, x)
    print(f"{f()}")
    assert f()\n`,
  'a_test.go': `package a\nimport ("fmt"; "log"; "testing")
func TestA(t *testing.T) {
	got, other := f()
	var last int
	last = 1
«	fmt.Println(got)\n»	fmt.Println(other)
	fmt.Println(other, last)
	fmt.Println(<-done)
	log.Println(1)
	log.Println(2)
	if got != fmt.Sprint(1) {
		t.Fail()
	}
}\n`,
  'b_test.go': `package a\nimport . "github.com/onsi/ginkgo/v2"
var _ = «F»Describe("g", func() {
	It("a", «Focus, »func() { f() })
})\n`,
  'tests/a.rs': `async fn check(a: u8) { assert_eq!(a, f()); }
#[tokio::test]
async fn a() {
«    println!("a");\n»    println!("{}", f());
    let b = dbg!(1);
    check(b).await;
}\n`,
  'src/test/java/ATest.java': `import org.junit.Test;
public class ATest {
  @Test public void a() {
«    System.out.println(1);\n»    for (int i : f())
      System.out.println(i);
    assertTrue(f());
  }
}\n`,
  'src/test/kotlin/ATest.kt': `import io.kotest.core.spec.style.FunSpec
class ATest : FunSpec({
  test("«f:»a") {
«    println(1)\n»    if (f())
      println(2)
    f() shouldBe 1
  }
})\n`,
  'App.Tests/ATests.cs': `using Xunit;
public class ATests {
  [Fact] public async Task A() {
«    Console.WriteLine(1);\n»    if (F())
      Console.WriteLine(2);
    ‹await ›Assert.ThrowsAsync<E>(() => F());
  }
}\n`,
  'Tests/ASpec.swift': `import Quick\nimport Nimble
class ASpec: QuickSpec {
  override class func spec() {
    «f»it("a") {
«      print(1)\n»      switch f() {
      default:
        print(2)
      }
      expect(f()).to(equal(1))
    }
  }
}\n`,
  'spec/a_spec.rb': `RSpec.«f»describe 'g' do
  it 'a'«, focus: true» do
«    binding.pry\n»    puts <<~TEXT
      a
    TEXT
    puts subject
    expect(f).to eq 1
  end
end\n`,
};

for (const [path, text] of Object.entries(EDITS)) {
  test(`it makes the safe corrections and no others: ${path}`, async () => {
    assert.equal(String((await patched({ [path]: before(text) }))[path]), after(text));
  });
}

test('a UTF-16 file is left out and named', async () => {
  const root = writeProject({ 'a.test.js': Buffer.from(`\uFEFF${before(SIMPLE)}`, 'utf16le') });
  const { notes } = await audit({ root, cwd: root, patch: 'fix.patch' });
  assert.deepEqual(
    notes.filter((note) => note.includes('patch')),
    [
      'No finding has a safe correction, so fix.patch is empty.',
      'The patch leaves out a.test.js: git takes UTF-16 for binary data.',
    ],
  );
});

test("another's file is overwritten only by force", async () => {
  const root = writeProject({ 'a.test.js': before(SIMPLE), 'fix.patch': 'mine' });
  const text = () => readFileSync(join(root, 'fix.patch'), 'utf8');
  await assert.rejects(audit({ root, cwd: root, patch: 'fix.patch' }), /testworth did not write it/);
  assert.equal(text(), 'mine');
  await audit({ root, cwd: root, patch: 'fix.patch', force: true });
  assert.match(text(), /^# testworth patch, format 2/);
});
