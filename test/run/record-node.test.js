import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { it } from 'node:test';
import { runInNewContext } from 'node:vm';
import { writeProject } from '../support/project.js';
import { assertRecordsShop, recorded, shop } from './recorded.js';

const load = (name) => createRequire(import.meta.url)(`../../dist/toolchains/node/preload/reach/${name}.cjs`);
const [{ sitesOf }, { regionsOf, marksOf }, probes] = ['sites', 'regions', 'probes'].map(load);
const header = "const { describe, it, before, beforeEach, afterEach } = require('node:test');";

it('records what each test of node:test reaches', () =>
  assertRecordsShop(writeProject(shop({ script: 'node --test', header }))));

it('records a test file that Node runs directly, under a script that sets NODE_OPTIONS', async () => {
  const script = 'NODE_OPTIONS=--no-warnings node test/other.test.js';
  const { of } = await recorded(writeProject(shop({ script, header })));
  assert.deepEqual(of('sells many'), [2, 'price']);
});

for (const code of [
  '#!/usr/bin/env node\n"use strict"\n;(function () { return this })()',
  '(function () { "use strict"\n return typeof this })()',
  'let a = 0; if (a) if (a) a = 1; else a = 2; else a = 3\na // end',
  'const f = (a) => (b) => a ? b ? 1 : 2 : ({}); f(1)(0)',
  'let n = 0; x: for (const a of [1, 2]) for (;;) { n++; continue x } n',
  'let s = "é😀"; switch (1) { case 0: case 1: if (s) s += 1; default: s += 2 } s',
  'class A { get b() { try { throw 4 } catch (e) { return e } } } new A().b',
  '// nothing',
]) {
  it(`keeps the meaning and the lines of ${JSON.stringify(code)}`, () => {
    const probed = probes.inserted(
      code,
      probes.probesFor('k', sitesOf('a.js', code), () => true),
    );
    const hits = [];
    assert.equal(runInNewContext(probed, { [probes.PROBE]: (_, site) => void hits.push(site) }), runInNewContext(code));
    assert.deepEqual([hits[0], hits.at(-1)], [0, probes.LOADED]);
    assert.equal(probed.split('\n').length, code.split('\n').length);
    assert.equal(probes.withoutProbes(probed), code);
  });
}

it('gives a function the lines that lie wholly within its body', () => {
  const text = 'class A {\n  b(\n    c: number = 1,\n  ) {\n    return <p>{c}</p>;\n  }\n}\nconst d = () => 1;\n';
  assert.deepEqual(regionsOf(sitesOf('a.tsx', text), text).slice(1), [
    { kind: 'function', name: 'A.b', line: 2, endLine: 6, body: [5, 5] },
    { kind: 'function', name: 'd', line: 8, endLine: 8, body: undefined },
  ]);
});

const marks = (text, code, sourceMap) =>
  marksOf({ file: 'a.js', code, sourceMap }, sitesOf('a.js', code), text, sitesOf('a.js', text));

it('tells functions by their names in a file that was compiled without a source map', () => {
  const [text, code] = [
    'function a() { if (x) y; }\nfunction b() {}\nf(() => 1)',
    'function b(){}function a(){}f(()=>1)',
  ];
  assert.deepEqual(marks(text, code), [[0, 4], [3], [1, 2], []]);
});

it('does not follow a source map that leads to other words', () => {
  const lines = ['function a() { one(); }', 'function b() { two(); }'];
  const [text, code] = [lines.join('\n'), `${lines.join('\n')} `];
  const mapOf = (mappings) => JSON.stringify({ version: 3, sources: ['a.js'], names: [], mappings });
  // Each pairs column 15 of a line with that of the other line.
  assert.deepEqual(marks(text, code, mapOf('eACe;eADA')), [[0], [1], [2]]);
});
