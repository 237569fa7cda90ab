import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCli, writeProject } from '../support/project.js';

const TEST = "it('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n";
const root = writeProject({
  'a/one.test.js': TEST,
  'a/two.spec.js': TEST,
  'b/three.test.js': TEST,
  'a/add.js': 'export const add = 1;\n',
  'made/by.info': 'SF:a/add.js\nDA:1,1\nend_of_record\n',
});
const json = (...args) => runCli(root, [...args, '--format', 'json']).stdout;

test('each spelling of the scope gives what its flag gives', () => {
  const spelled = json('target:path:a', 'target:file:**/*.test.js', 'target:coverage:made/by.info', 'mode:all');
  assert.equal(spelled, json('audit', 'a', '--files', '**/*.test.js', '--coverage-file', 'made/by.info'));
  assert.equal(JSON.parse(spelled).summary.tests, 1);
  assert.notEqual(JSON.parse(spelled).coverage, null);
  assert.equal(JSON.parse(json('audit', 'mode:all')).summary.tests, 3);
});

for (const operand of ['target:dir:a', 'target:path:', 'mode:quick']) {
  test(`${operand} is refused, with the spellings that there are`, () => {
    const { status, stderr } = runCli(root, [operand]);
    assert.equal(status, 2);
    assert.match(stderr, /is no scope\. Write target:path:<dir>/);
  });
}
