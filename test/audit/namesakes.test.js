import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace } from '../../dist/workspace/index.js';
import { writeProject } from '../support/project.js';

async function declaring(packages, name) {
  const files = Array.from({ length: packages }, (_, index) => [
    [`p${index}/Gemfile`, 'gem "rspec"'],
    [`p${index}/spec/support/kit.rb`, `def verify; end\n${index === 1 ? '' : 'def elsewhere; end'}`],
    [`p${index}/spec/a_spec.rb`, 'it("a") { verify }'],
  ]);
  const root = writeProject(Object.fromEntries(files.flat()));
  const { sources } = (await openWorkspace({ root, cwd: root })).linker;
  await sources.loadFor('p1/spec/a_spec.rb');
  return sources.filesDeclaring(name, sources.parse('p1/spec/a_spec.rb'));
}

test('a name that a few projects declare is looked for in all of them', async () => {
  assert.equal((await declaring(3, 'verify')).length, 3);
});

test("a name that many projects declare is looked for in the test's own, where that has it", async () => {
  assert.deepEqual(await declaring(30, 'verify'), ['p1/spec/support/kit.rb']);
  assert.equal((await declaring(30, 'elsewhere')).length, 29);
});
