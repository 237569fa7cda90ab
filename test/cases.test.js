import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit, list, rules } from '../dist/index.js';
import { judge, parseCase } from './support/case.js';
import { writeProject } from './support/project.js';

const folder = join(import.meta.dirname, 'cases');
const words = process.env.CASES?.split(/[\s,]+/) ?? [''];
const names = readdirSync(folder, { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.case') && words.some((word) => name.includes(word)))
  .toSorted();
const knownRules = new Set(rules().rules.map(({ id }) => id));

test('there are cases to run', () => {
  assert.notDeepEqual(names, []);
});

for (const name of names) {
  test(name, async () => {
    const expected = parseCase(readFileSync(join(folder, name), 'utf8'));
    assert.ok(expected.rules.length > 0 || expected.tests !== undefined, 'the case judges nothing');
    const root = writeProject(expected.files);
    const problems = judge(expected, (await audit({ root, cwd: root })).findings);
    problems.push(...expected.rules.filter((id) => !knownRules.has(id)).map((id) => `there is no rule ${id}`));
    if (expected.tests !== undefined) {
      const { tests } = await list({ root, cwd: root });
      if (tests.length !== expected.tests) problems.push(`${tests.length} tests listed, not ${expected.tests}`);
    }
    assert.deepEqual(problems, []);
  });
}
