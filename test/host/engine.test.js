import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

const ENGINE = new URL('../../dist/host/engine.js', import.meta.url);

test("a pattern that ran before V8's settings changed still runs after, and V8 knows every setting", () => {
  // A text that is still in two pieces takes V8's slow way into the pattern, as an interrupted match does.
  const script = `
    const { tuneEngine } = await import('${ENGINE}');
    const pattern = /^(a|b)*c/;
    pattern.exec('abc');
    tuneEngine(['audit']);
    console.log(pattern.exec('ab'.repeat(20) + process.argv[1])[1]);`;
  const args = ['--input-type=module', '--eval', script, 'c'];
  const { signal, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.deepEqual({ signal, stdout, stderr }, { signal: null, stdout: 'b\n', stderr: '' });
});
