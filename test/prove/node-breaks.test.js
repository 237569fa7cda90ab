import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { inspect } from 'node:util';
import vm from 'node:vm';
import { Lines } from '../../dist/model/lines.js';
import { allow, start, turnOff, turnOn } from '../../dist/toolchains/node/preload/prove/switch.cjs';
import { subjectsIn, switched } from '../../dist/toolchains/node/prove/subjects.js';

const folder = mkdtempSync(join(tmpdir(), 'switch-'));
after(() => rmSync(folder, { recursive: true }));
start({ root: folder, folder });

const ODD = `'use strict'
const log = []
const note = (x) => (log.push(x), x)
const pair = (a, b = 2) => ({ a, b })
function strict() { 'use strict'
  return this === undefined }
function tight(a){if(a<0)return-1;if(!a)return!1;note(a);return(a+1)*2-a/2}
function chain(a, b, c) {
  note(0)
  a < b && note('less')
  const all = note(a) && note(b) && note(c) || (a /* ) */ >= b) // )
  ;[a].forEach((x) => note(x % 2 === 0 ? x : b))
  return all
}
class Base { constructor(n) { this.n = n } }
class Heir extends Base {
  constructor(n) { super(n + 1); this.twice = n * 2 }
  get half() { return this.n / 2 }
  set half(value) { note(value); this.n = value * 2 }
  static #own = () => 3
  static three() { return Heir.#own() }
  *items() { yield this.n; yield* [1, 2] }
  async later(x) { await note(x); return x && (await x) }
}
const far = (n) => n + 1
const [main] = [async () => {
  const heir = new Heir(3)
  heir.half = 5
  const sent = new Function('return (' + far + ')(4)')()
  return [pair(1), pair.length, pair.name, strict(), [-1, 0, 2].map(tight), chain(1, 1, 0), chain(0, 2, 3), chain(2, 0, 1),
    heir, heir.half, Heir.three(), [...heir.items()], await heir.later(2), sent, log]
}]
`;

const run = (text) =>
  vm.runInNewContext(`${text};main()`).then(
    (value) => inspect(value, { depth: 5 }).replaceAll(/symbol\)?]?: \d+/g, ''),
    (error) => error.name,
  );

it('behaves as the original with no break on, and as the plain edit with each break on', async () => {
  const subjects = subjectsIn('odd.js', ODD);
  const [text, lines] = [switched('odd.js', ODD, subjects), new Lines(ODD)];
  assert.equal(text.split('\n').length, ODD.split('\n').length);
  const plain = await run(ODD);
  assert.match(plain, /twice: 6/);
  assert.equal(await run(text), plain);
  const breaks = subjects.flatMap((subject) => subject.breaks);
  assert.equal(new Set(breaks.map(({ kind }) => kind)).size, 6);
  for (const { id, line, column, endLine, endColumn, replacement } of breaks) {
    const [from, to] = [lines.startOf(line) + column - 1, lines.startOf(endLine) + endColumn - 1];
    const expected = await run(ODD.slice(0, from) + replacement + ODD.slice(to));
    turnOn([id], 1000);
    const actual = await run(text);
    assert.deepEqual(
      { line, replacement, actual, ...turnOff() },
      { line, replacement, actual: expected, hit: [id], isRunaway: false },
    );
  }
});

it('ends a loop that a break makes endless', () => {
  const source = 'function take(left) { left.pop() }\nconst left = [1]; while (left.length) take(left)';
  const subjects = subjectsIn('loop.js', source);
  turnOn([subjects[0].id], 100);
  assert.throws(() => vm.runInNewContext(switched('loop.js', source, subjects)), /endless/);
  assert.equal(turnOff().isRunaway, true);
});

it('names its subjects, and knows those that matter little', () => {
  const subjects = subjectsIn(
    'kinds.tsx',
    `export abstract class Shop extends Base {
       constructor(private readonly size: number) { super(); }
       abstract open(): void;
       stock(): void { throw new Error('not implemented'); }
       @traced
       toString(): string { return 'shop'; }
       close() { this.door.shut(); }
     }
     function say(text) { if (loud) console.log(text + 1); }
     export function old(a) { deprecate('use sum'); return a; }
     const noop = () => {};
     const doubled = [1].map((n) => n * 2);
     export const Card = memo(({ title }) => <b>{title}</b>);
     Shop.prototype.count = function () { return 1; };
     export default function () { return true; }
     router.get('/shops', guard, (request, response) => response.json(shops));`,
  );
  assert.deepEqual(
    subjects.map(({ name, line, chore }) => `${line} ${name} ${chore ?? ''}`.trim()),
    [
      '6 Shop.toString display',
      '7 Shop.close clean-up',
      '9 say logging',
      '10 old deprecation',
      '13 Card',
      '14 Shop.count',
      '15 default',
      "16 router.get('/shops')",
    ],
  );
  const replacementsOf = (name) => subjects.find((one) => one.name === name).breaks.map((one) => one.replacement);
  assert.deepEqual(replacementsOf('say'), ['{}']);
  assert.equal(replacementsOf('Card')[0], 'null');
  assert.ok(!replacementsOf('default').includes('{ return true; }'));
});

it('reads Flow, and gives up on a syntax error', () => {
  assert.equal(subjectsIn('flow.js', '// @flow\nfunction one(a: ?number): number { return a || 1; }').length, 1);
  assert.equal(subjectsIn('broken.js', 'function one( {'), undefined);
});

it('ends a loop that is past its time, though it has steps left', (t) => {
  t.after(turnOff);
  const loop = `for (let left = 1e5; left > 0; left--) __testworthSwitch('a.js#100');`;
  allow(1e6, Infinity);
  vm.runInThisContext(loop);
  allow(1e6, -1);
  assert.throws(() => vm.runInThisContext(loop), /made endless/);
});
