import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { TreeBuilder } from '../../dist/analysis/syntax/tree.js';
import { loadedWasmParser, loadWasmParser } from '../../dist/analysis/syntax/wasm-parser.js';
import { grammarFile } from '../../dist/analysis/syntax/wasm-runtime.js';
import { UnreadableError } from '../../dist/model/errors.js';

const require = createRequire(import.meta.url);

/** Aliases, comments inside productions, wide characters, and tokens too long to be stored inline. */
const LONG = 'é😀'.repeat(100);
const SAMPLES = {
  python: `class A(B):\n    def f(self, # why\n          *a):\n        with x as y:\n            print(f"{y!r} ${LONG}")\n`,
  go: `package a\nfunc (s *S) F(t /* why */ *testing.T) {\n\tx.y = map[string]T{"${LONG}": {a: 1}}\n}\n`,
  rust: `/// Doc\nfn f<T>(a: /* why */ &T) -> u8 {\n    let S { b } = a.c;\n    assert!(b, "${LONG}");\n}\n`,
  java: `class A<T> {\n  @Test void f(/* why */ a.B c) {\n    record.g(() -> "${LONG}");\n  }\n}\n`,
  ruby: `it 'a', b: 1 do # why\n  c.d e, <<~X\n    #{f} ${LONG}\n  X\n  g&.h { |i| i[0] }\nend\n`,
  'c-sharp': `class A<T> {\n  [Fact] void F(/* why */ a.B c) {\n    var d = G(() => $"{c} ${LONG}");\n  }\n}\n`,
  kotlin: `class A<T> {\n  @Test fun f(/* why */ c: a.B) {\n    g { h("$c ${LONG}") }\n  }\n}\n`,
  swift: `struct A<T> {\n  @Test func f(/* why */ c: a.B) {\n    #expect(g { #"${LONG}"# } == "\\(c)")\n  }\n}\n`,
};

/** A second copy of the library, which is set up and read through its public API alone. */
async function plainLibrary() {
  const path = require.resolve('@vscode/tree-sitter-wasm');
  delete require.cache[path];
  const library = require(path);
  delete require.cache[path];
  await library.Parser.init();
  return library;
}

const { Language, Parser } = await plainLibrary();

function publicTree(parser, text, { keepsErrors, ignored = [] }) {
  const { rootNode } = parser.parse(text);
  const builder = new TreeBuilder(rootNode.type, text);
  const visit = (node) => {
    if (node.isNamed && (keepsErrors || !node.isError) && !ignored.includes(node.type))
      builder.add(node.type, node.startIndex, node.endIndex);
    node.children.forEach(visit);
  };
  rootNode.children.forEach(visit);
  return builder.tree;
}

function shapeOf({ root, comments }) {
  return JSON.stringify({ root, comments }, ['root', 'comments', 'kind', 'start', 'end', 'children']);
}

for (const [name, sample] of Object.entries(SAMPLES)) {
  test(`the ${name} tree that is read from memory is the one that the public API gives`, async () => {
    await loadWasmParser(name, readFileSync);
    const language = await Language.load(grammarFile(name));
    const parser = new Parser().setLanguage(language);
    const broken = [0, 9, 30, 55].flatMap((cut) => [sample.slice(0, cut), sample.slice(cut)]);
    const texts = [...broken, `${'\n'.repeat(300)}${sample.repeat(30)}`];

    for (const shape of [{}, { keepsErrors: true, ignored: ['identifier', 'block', 'function_body'] }]) {
      const parse = loadedWasmParser(name, shape);
      assert.deepEqual(
        texts.map((text) => shapeOf(parse(text))),
        texts.map((text) => shapeOf(publicTree(parser, text, shape))),
      );
    }
  });
}

for (const [name, keyword] of Object.entries({ swift: 'func', kotlin: 'fun', 'c-sharp': 'void' })) {
  test(`${name}: a chain of calls is held to the limit on depth`, async () => {
    const parse = await loadWasmParser(name, readFileSync, { keepsErrors: true });
    const chain = (calls) => `class A {\n  ${keyword} f() {\n    a${'.b()'.repeat(calls)};\n  }\n}\n`;

    assert.throws(() => parse(chain(400)), /nested too deeply/);
    assert.deepEqual(parse(chain(100)).errors, []);
  });
}

test('Kotlin strings that nest too deeply for the scanner are refused, and the next text is read', async () => {
  const parse = await loadWasmParser('kotlin', readFileSync, { keepsErrors: true });

  assert.throws(() => parse(`val a = ${'"${'.repeat(1500)}b${'}"'.repeat(1500)}\n`), UnreadableError);
  assert.deepEqual(parse(SAMPLES.kotlin).errors, []);
});

test("reading Swift does not make V8 optimise the grammar's lexer", () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { loadWasmParser } from '${import.meta.resolve('../../dist/analysis/syntax/wasm-parser.js')}';
    const parse = await loadWasmParser('swift', readFileSync);
    for (let round = 0; round < 20; round += 1) parse('let a = b(c)\\n'.repeat(1000));`;
  const args = ['--trace-wasm-compilation-times', '--input-type=module', '-e', script];
  const compiled = execFileSync(process.execPath, args, { encoding: 'utf8' }).match(/^Compiled function .*/gm);
  const huge = compiled.filter((line) => Number(/bodysize (\d+)/.exec(line)[1]) > 50_000);

  assert.deepEqual([...new Set(huge.map((line) => /using (\w+)/.exec(line)[1]))], ['Liftoff']);
});

test('a tree is read after the memory has grown', async () => {
  const parse = await loadWasmParser('go', readFileSync);
  const { root } = parse(`package a\n${'var a = b(c)\n'.repeat(30_000)}`);

  assert.equal(root.children.length, 30_001);
  assert.equal(root.children.at(-1).text, 'var a = b(c)');
});

test('a tree that is too deep is refused, and the next one is read', async () => {
  const parse = await loadWasmParser('python', readFileSync);
  const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}\n`;

  assert.throws(() => parse(nested(600)), /nested too deeply/);
  assert.equal(parse(nested(400)).root.children.length, 1);
});

test('a second copy of testworth in the process gets a runtime of its own', async () => {
  const copies = await Promise.all([1, 2].map((copy) => import(`../../dist/analysis/syntax/wasm-runtime.js?${copy}`)));
  for (const { startRuntime } of copies) {
    const grammar = await (await startRuntime(readFileSync)).loadGrammar('go');
    assert.equal(grammar.parse('package a').rootNode.toString(), '(source_file (package_clause (package_identifier)))');
  }
});

test('a parse that gives up at an error leaves the parser fit for the next text', async () => {
  const parse = await loadWasmParser('rust', readFileSync);
  const sound = 'fn f() { g(1); }\n';

  for (const broken of ['fn f() { g(1 }', `fn ) ) ) => =>\n${sound.repeat(500)}`]) {
    assert.equal(parse.ifSound(broken), undefined);
    assert.deepEqual(shapeOf(parse.ifSound(sound)), shapeOf(parse(sound)));
  }
  assert.equal(parse.ifSound(sound).root.children[0].text, sound.trim());
});
