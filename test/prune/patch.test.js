import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { list } from '../../dist/index.js';
import { pruneProject, WITH_CYPRESS } from '../support/prune.js';

const RUBY = 'spec/system/shop_spec.rb';
const CYPRESS = 'cypress/e2e/shop.cy.js';

/** Applies the patch, checks that exactly the HIGH rows' tests went, and returns the file's bytes. */
async function patched(path, source) {
  const { root, rows, warnings } = await pruneProject({ ...WITH_CYPRESS, [path]: source }, path, {
    patch: 'prune.patch',
  });
  assert.deepEqual(warnings, []);
  execFileSync('git', ['apply', 'prune.patch'], { cwd: root, stdio: 'pipe' });
  const { tests, unanalysed } = await list({ root, cwd: root });
  assert.deepEqual(unanalysed, []);
  assert.deepEqual(
    tests.map(({ name }) => name),
    rows.filter(({ verdict }) => verdict !== 'DELETE_SKIPPED').map(({ test_name }) => test_name),
  );
  return readFileSync(join(root, path));
}

const BEFORE = `describe "café" do
  before { log_in }

  xit "first" do
    visit "/"
  end # gone too

  xit "second" do
    visit "/"
  end

  it "stays" do
    visit "/"
  end

  xcontext "emptied" do
    def helper = 1

    it "third" do
    end
  end
end
`;
const AFTER = `describe "café" do
  before { log_in }

  it "stays" do
    visit "/"
  end

  xcontext "emptied" do
    def helper = 1
  end
end
`;

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  'no last line break': (text) => Buffer.from(text.trimEnd()),
};

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`the patch removes tests and leaves groups, hooks and helpers, with ${name}`, async () => {
    assert.deepEqual(await patched(RUBY, encode(BEFORE)), encode(AFTER));
  });
}

const RUBY_FORMS = [
  ['xit("a") { go }; it("b") { go }; xit("c") { go }', 'it("b") { go }; '],
  ['%w[a b].each { |name| xit(name) { go } }', '%w[a b].each { |name| }'],
  ['it "a" do\n  skip\nend if ENV["A"]\nit("b") { go }', 'it("b") { go }'],
  ['it("a") { skip } unless one ||\n  two\ngo', 'go'],
  ['if one\n  it("a") { skip }\nelse\n  it("b") { go }\nend', 'if one\nelse\n  it("b") { go }\nend'],
  ['one ? it("a") { skip } : it("b") { go }', 'one ? nil : it("b") { go }'],
  ['one && it("a") { skip }', 'one && nil'],
  ['example = xit("a") { go }', 'example = nil'],
  ['xit("a") { fill(<<~ONE, <<-\'TWO\') }\n  end\nONE\n  it "x"\n  TWO\ngo', 'go'],
  ['it("a") { fill <<~ONE }; xit("b") { fill <<~TWO }\n1\nONE\n2\nTWO', 'it("a") { fill <<~ONE }; \n1\nONE'],
  ['xit "a" do\n  fill <<~ONE\n    end\n  ONE\nend\ngo', 'go'],
  ['xit("a") { fill "<<ONE" }\ngo', 'go'],
];

const CYPRESS_FORMS = [
  ["it.skip('a', () => {}); it('b', () => {});", "it('b', () => {});"],
  [
    "for (const size of sizes)\n  it.skip('a', () => {});\nit('b', () => {});",
    "for (const size of sizes)\n  {}\nit('b', () => {});",
  ],
  ["sizes.forEach((size) =>\n  it.skip('a', () => {}),\n);", 'sizes.forEach((size) =>\n  {},\n);'],
  ["for (const size of sizes) {\n  it.skip('a', () => {});\n}", 'for (const size of sizes) {\n}'],
  ["if (one) it('a', function () { this.skip(); });\nelse it('b', () => {});", "if (one) {}\nelse it('b', () => {});"],
  ["one ? it('a', function () { this.skip(); }) : it('b', () => {});", "one ? undefined : it('b', () => {});"],
  ["go()\nit.skip('a', () => {});\n[1].forEach(go)", 'go()\n;[1].forEach(go)'],
  ["go()\nit.skip('a', () => {})\n;[1].forEach(go)", 'go()\n;[1].forEach(go)'],
  ["it.skip(\n  'a',\n  () => {},\n).timeout(5);\ngo();", 'go();'],
];

const FORMS = [
  [RUBY, RUBY_FORMS, (body) => `describe "shop" do\n${body}\nend\n`],
  [CYPRESS, CYPRESS_FORMS, (body) => `describe('shop', () => {\n${body}\n});\n`],
];

for (const [path, forms, wrap] of FORMS) {
  for (const [before, after] of forms) {
    test(`the code around a removed test keeps its meaning: ${JSON.stringify(before)}`, async () => {
      assert.equal(String(await patched(path, wrap(before))), wrap(after));
    });
  }
}

test('a file that no diff can hold is left out, with a warning', async () => {
  const files = { [RUBY]: Buffer.from(`\uFEFF${BEFORE}`, 'utf16le') };
  const { patch, warnings } = await pruneProject(files, 'spec/system', { patch: 'prune.patch' });
  assert.deepEqual(patch, { file: 'prune.patch', tests: 0, files: 0 });
  assert.deepEqual(warnings, [`The patch leaves out ${RUBY}: git takes UTF-16 for binary data.`]);
});

test('twins on one line stay when only one of them may go', async () => {
  const files = { [RUBY]: 'describe("shop") { xit("a") { go }; it("a") { go } }\n' };
  const { patch, warnings } = await pruneProject(files, 'spec/system', { patch: 'prune.patch' });
  assert.equal(patch.tests, 0);
  assert.match(warnings[0], /do not single out one test/);
});
