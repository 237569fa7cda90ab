import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadNativeParser } from '../../dist/analysis/syntax/native-parser.js';

for (const [grammar, keyword] of Object.entries({ swift: 'func', kotlin: 'fun', csharp: 'void' })) {
  test(`${grammar}: a chain of calls is held to the limit on depth`, () => {
    const parse = loadNativeParser(grammar);
    const chain = (calls) => `class A {\n  ${keyword} f() {\n    a${'.b()'.repeat(calls)};\n  }\n}\n`;

    assert.throws(() => parse(chain(400)), /nested too deeply/);
    assert.deepEqual(parse(chain(100)).errors, []);
  });
}
