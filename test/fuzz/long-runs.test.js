import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { audit, InputError } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { LONG_RUN } from './mutate.js';
import { RAILS } from './prune-seeds.js';
import { supervise } from './supervisor.js';

const BLANK = '\n'.repeat(LONG_RUN);
const SPACES = ' '.repeat(LONG_RUN);
const WORD = 'a'.repeat(LONG_RUN);

/** Each has one test, which is empty. */
const PROJECTS = {
  javascript: { 'cart.test.js': `${BLANK}it('adds', () => {});\n` },
  python: { 'test_cart.py': `${BLANK}def test_adds():\n    pass\n` },
  go: { 'cart_test.go': `package cart\n${BLANK}import "testing"\nimport "${WORD}"\nfunc TestAdds(t *testing.T) {}\n` },
  rust: { 'tests/cart.rs': `#[doc = "${SPACES}a"]\n#[test]\nfn adds() {}\n` },
  java: { 'CartTest.java': `import org.junit.Test;${BLANK}public class CartTest { @Test public void adds() {} }\n` },
  kotlin: { 'CartTest.kt': `import org.junit.Test${BLANK}class CartTest {\n  @Test\n  fun adds() {}\n}\n` },
  csharp: { 'CartTests.cs': `using Xunit;${BLANK}public class CartTests { [Fact] public void Adds() {} }\n` },
  ruby: { 'spec/cart_spec.rb': `${BLANK}describe 'cart' do\n  it('adds') {}\nend\n`, Rakefile: `KEY = '${WORD}'\n` },
};

const supervisor = supervise();
after(supervisor.close);

async function auditOf(files) {
  const root = writeProject(files);
  return audit({ root, cwd: root, cache: false });
}

for (const [language, files] of Object.entries(PROJECTS)) {
  test(`a long run of one character neither hangs the audit nor hides a test: ${language}`, async () => {
    const { kind, detail } = await supervisor.run({ files, steps: [['audit']] });
    assert.equal(kind, 'read', detail);
    const { findings } = await auditOf(files);
    assert.equal(findings.filter(({ rule }) => rule === 'empty-test').length, 1);
  });
}

test("a runner's pattern that is too long to compile gives a warning", async () => {
  const { warnings } = await auditOf({
    'package.json': JSON.stringify({ jest: { testMatch: [`**/${'a'.repeat(40_000)}.js`] } }),
    'cart.js': 'export const total = 0;\n',
  });
  assert.deepEqual(warnings, ['.: a value of testMatch is too long to read']);
});

test('a glob in the config that is too long to compile is refused by name', async () => {
  for (const length of [40_000, 70_000]) {
    const files = { 'testworth.config.json': JSON.stringify({ ignore: [`vendor/${'a'.repeat(length)}`] }) };
    await assert.rejects(
      auditOf(files),
      (error) => error instanceof InputError && /"vendor\/a+" is too long/.test(error.message),
    );
  }
});

test('prune reads a view with a very long name in it', async () => {
  const files = { ...RAILS, 'app/views/books/new.html.erb': `<%= render ${WORD}, book: @book %>\n` };
  const { kind, detail } = await supervisor.run({ files, steps: [['prune', 'spec/system']] });
  assert.equal(kind, 'read', detail);
});

test('a name that is too long to search for costs only its file, with a short reason', async () => {
  const { findings, unanalysed } = await auditOf({
    'cart_test.go': `package cart\nimport "testing"\nfunc testAdds${WORD}(t *testing.T) { t.Fail() }\n`,
    'till_test.go': 'package cart\nimport "testing"\nfunc TestOpens(t *testing.T) {}\n',
  });
  assert.deepEqual(unanalysed, [
    { file: 'cart_test.go', reason: 'it depends on a name or glob too long to search for' },
  ]);
  assert.ok(findings.some(({ rule, file }) => rule === 'empty-test' && file === 'till_test.go'));
});
