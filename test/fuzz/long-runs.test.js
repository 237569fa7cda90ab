import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { audit } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { LONG_RUN } from './mutate.js';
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
