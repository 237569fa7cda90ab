import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { writeProject } from '../support/project.js';
import { supervise } from './supervisor.js';
import { inputOf, ownTargets } from './targets.js';

const INPUTS = { coverage: 30, results: 30, config: 10, baseline: 10, backlog: 10, plan: 10, verify: 10 };
const supervisor = supervise();
after(supervisor.close);

for (const [name, target] of Object.entries(await ownTargets())) {
  test(`damaged input neither crashes nor hangs: ${name}`, async () => {
    const sound = await supervisor.run({ files: target.seeds[0].files, steps: target.steps });
    assert.equal(sound.kind, 'read', sound.detail);
    for (let index = 0; index < (INPUTS[name] ?? 2); index++) {
      const input = `${name}:quick:${index}`;
      const { failed, kind, detail } = await supervisor.run(inputOf(target, input));
      assert.equal(failed, false, `${kind}: ${detail}\nRun it again with: npm run fuzz -- --input ${input}`);
    }
  });
}

test('a name always stands for the same damage', () => {
  const target = { seeds: [{ files: { a: 'one two three\nfour five\n' }, open: ['a'] }], steps: [] };
  const damaged = () => [...'abcdefgh'].map((name) => String(inputOf(target, name).files.a));
  const [first, again] = [damaged(), damaged()];
  assert.deepEqual(again, first);
  assert.ok(new Set(first).size > 4);
});

test('an error that is no InputError is a crash', async () => {
  const { kind } = await supervisor.run({ files: {}, steps: [['no such command']] });
  assert.equal(kind, 'crash');
});

for (const [kind, code, limitSeconds] of [
  ['hang', 'for (;;);', 0.2],
  ['crash', "process.on('message', () => process.exit(3));", 120],
]) {
  test(`a ${kind} of the process is noticed`, async () => {
    const script = join(writeProject({ 'child.js': code }), 'child.js');
    const outcome = await supervise({ script, limitSeconds }).run({ files: {}, steps: [] });
    assert.deepEqual([outcome.kind, outcome.failed], [kind, true]);
  });
}
