import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { load } from '../../dist/analysis/languages/javascript/index.js';
import { listProject } from '../support/project.js';

const { lower } = await load();

/** Enough text for the parser to turn to raw transfer. */
const LARGE = 200_000;

const TOO_DEEP = {
  brackets: (n) => '['.repeat(n) + ']'.repeat(n),
  calls: (n) => `a${'()'.repeat(n)}`,
  'calls on their own lines': (n) => `a${'\n.b()'.repeat(n)}`,
  negations: (n) => `${'!'.repeat(n)}a`,
  'keywords on their own lines': (n) => `${'typeof\n'.repeat(n)}a`,
  ternaries: (n) => `${'a ? b : '.repeat(n)}c`,
  arrows: (n) => `${'a => '.repeat(n)}1`,
  sums: (n) => `a${' + a'.repeat(n)}`,
  templates: (n) => `${'`${'.repeat(n)}1${'}`'.repeat(n)}`,
  elements: (n) => `x = ${'<a><b/>,'.repeat(n)}${'</a>'.repeat(n)}`,
  'else branches': (n) => `${'if (a) b;\nelse '.repeat(n)}c`,
  conditions: (n) => `${'if (a)\n'.repeat(n)}b`,
  'type arguments': (n) => `let x: ${'A<b, '.repeat(n)}c${'>'.repeat(n)}`,
};

for (const [name, write] of Object.entries(TOO_DEEP)) {
  test(`refuses 100,000 nested ${name}, and reads 100`, () => {
    assert.throws(() => lower(write(100_000), 'a.tsx'), { name: 'UnreadableError', message: /nests too deeply/ });
    assert.deepEqual(lower(write(100), 'a.tsx').syntaxErrors, []);
  });
}

const LONG_AND_FLAT = {
  'statements without semicolons': 'expect(a).toBe(1)\n'.repeat(10_000),
  'rows of a table': `x = [${'{ a: f<T>(1) },'.repeat(10_000)}]`,
  'sibling elements': `x = <svg>${'<path d="1" /><g>it</g>'.repeat(10_000)}</svg>`,
  'brackets in text': `x = ['${'('.repeat(10_000)}', \`${'['.repeat(10_000)}\`, /${'\\('.repeat(10_000)}/] // ${'{'.repeat(10_000)}`,
  'separate conditions': 'if (a < b) { c } else { d }\n'.repeat(10_000),
  'values in a template': `x = \`${'${a} '.repeat(10_000)}\``,
};

for (const [name, text] of Object.entries(LONG_AND_FLAT)) {
  test(`reads 10,000 ${name}`, () => {
    assert.deepEqual(lower(text, 'a.tsx').syntaxErrors, []);
  });
}

test('names the line of a syntax error that leaves no tree', () => {
  assert.throws(() => lower('a();\nit(() => { ) });\n', 'a.js'), {
    name: 'UnreadableError',
    message: /^syntax error on line 2: ./,
  });
});

test('keeps the tree around a syntax error that the parser recovers from', () => {
  const { steps, syntaxErrors } = lower('a();\nconst b;\n', 'a.js');
  assert.deepEqual([steps.map(({ kind }) => kind), syntaxErrors], [['chain', 'binding'], [{ start: 11, end: 12 }]]);
});

test('reads JSX and Flow in a .js file, and keeps offsets', () => {
  const text = '// @flow é😀\ntype P = {| a: ?string |};\nconst f = (p: P) => <b>{(p.a: any)}</b>;\nlast();';
  const { steps, syntaxErrors } = lower(text, 'a.js');
  assert.deepEqual([text.slice(steps.at(-1).start, steps.at(-1).end), syntaxErrors], ['last()', []]);
});

test(
  'gives the same facts where raw transfer cannot reserve its memory',
  { skip: process.platform !== 'linux' },
  () => {
    const text = "it('é😀', async () => { expect(<a b={/x/} />).toBe(`${1n}`); }); // end\n";
    const script = `
    const { parseSync } = await import(${JSON.stringify(import.meta.resolve('oxc-parser'))});
    const { load } = await import(${JSON.stringify(import.meta.resolve('../../dist/analysis/languages/javascript/index.js'))});
    let raw = true;
    try { parseSync('a.js', '', { rawTransfer: true }); } catch { raw = false; }
    console.log(JSON.stringify({ raw, facts: (await load()).lower(process.argv[1].padEnd(${LARGE}), 'a.js') }));`;
    const command = [
      '-c',
      'ulimit -v 4000000 && exec "$@"',
      'sh',
      process.execPath,
      '--input-type=module',
      '-e',
      script,
      text,
    ];
    const { stdout } = spawnSync('sh', command, { encoding: 'utf8' });
    assert.equal(stdout.trim(), JSON.stringify({ raw: false, facts: lower(text.padEnd(LARGE), 'a.js') }));
  },
);

test('tells apart the runners of one project by the globals that a file uses', async () => {
  const { tests } = await listProject({
    'package.json': { devDependencies: { jest: '1', mocha: '1', cypress: '1' } },
    'test/a.spec.js': "it('a', () => {\n  cy.visit('/');\n});",
    'test/b.spec.js': "it('b', function () { this.timeout(5); });",
    'test/c.spec.js': "it('c', () => expect(c()).toBe(1));",
  });
  assert.deepEqual(
    tests.map(({ framework }) => framework),
    ['cypress', 'mocha', 'jest'],
  );
});

const NEAR_THE_LIMIT = {
  operands: (n) => `x = a${' + a'.repeat(n)}`,
  negations: (n) => `x = ${'!'.repeat(n)}a`,
  'calls of results': (n) => `a${'()'.repeat(n)}`,
};

for (const [name, write] of Object.entries(NEAR_THE_LIMIT)) {
  test(`refuses 1,100 nested ${name}, which the stack would still hold, and reads 950`, () => {
    assert.throws(() => lower(write(1100), 'a.ts'), { name: 'UnreadableError', message: /nested too deeply/ });
    assert.deepEqual(lower(write(950), 'a.ts').syntaxErrors, []);
  });
}

for (const word of [
  'new',
  'typeof',
  'void',
  'delete',
  'await',
  'yield',
  'do',
  'keyof',
  'while (a)',
  'for (;;)',
  'with (a)',
]) {
  test(`refuses 100,000 lines of \`${word}\` before it parses them`, () => {
    assert.throws(() => lower(`${word}\n`.repeat(100_000), 'a.ts'), { message: /nests too deeply/ });
  });
}
