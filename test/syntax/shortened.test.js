import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Shortened } from '../../dist/analysis/syntax/shortened.js';

const tokensOf = (text) => Array.from(text.matchAll(/\w+|\S/g), ({ index, 0: { length } }) => [index, index + length]);

test('every token of a shortened text is traced to its place in the whole', () => {
  const whole = `${' '.repeat(40)}val ${'x'.repeat(500)}${' '.repeat(16)}\n  é.box(xxx)\n${'x'.repeat(17)}`;
  const short = new Shortened(whole);

  assert.equal(short.text, '    val xxxx    \n  é.box(xxx)\nxxxx');
  assert.deepEqual(
    tokensOf(short.text).map((span) => span.map((offset) => short.offsetInWhole(offset))),
    tokensOf(whole),
  );
});
