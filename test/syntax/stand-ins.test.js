import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadNativeParser } from '../../dist/analysis/syntax/native-parser.js';
import { parseWithStandIns } from '../../dist/analysis/syntax/stand-ins.js';
import { parseCase } from '../support/case.js';

/** For each grammar: a plain file with every form that is read, and code that only looks plain. */
const LANGUAGES = {
  swift: {
    extension: '.swift',
    plain: `class A {
  var names: [String]? = ["a", "b"]
  @MainActor
  func testOne() async throws {
    // Given
    var result: Result<Int, any Error>?
    let sum = try await maths.add(1, to: 2.5, rounding: .default)
    store.send(["a": true]) { state, _ in
      state.count += 1
    } done: { $0.stop() }
    try check(sum?.parts[0]!.name == "a \\"b\\"", try self.count())
    await store
      .finish()
  }
}\n`,
    lookalikes: [
      'struct A {\n  var a: Int {\n    get { b }\n    set { b = newValue }\n  }\n}\n',
      'func f() {\n  let a = #/\n    b(c)\n    d\n  /#\n  e()\n}\n',
      'func f() {\n  g()\n  return\n    h()\n}\n',
      'class A {\n  @available(\n    iOS 1, *\n  )\n  func f() {\n    g()\n  }\n}\n',
      'func f() {\n  a.b()\n    // why\n    .c()\n  d()\n    + e()\n}\n',
      'func f() {\n  a.b()\n  let = (\n  c()\n}\n',
    ],
  },
  kotlin: {
    extension: '.kt',
    plain: `class A {
  private lateinit var name: a.Name
  @Test
  fun \`adds up\`(first: Int, second: Int?) = runTest {
    val sum = maths.add(first + 1, to = 2L)
      ?.parts[0]!!
    sum.name = "a $first \${this.b('c')}"
    expect(A::class.java, true) { error, _ ->
      check(error == null)
    }
  }
  private fun total(): a.Sum? {
    add(-1, 0x7e, by = -2L)
    return sum(1) { throw Failure("a") }
  }
}\n`,
    lookalikes: [
      'enum class A {\n  B(1)\n}\n',
      'fun f() {\n  if (a &&\n    b)\n    c()\n  d()\n}\n',
      'fun f() {\n  a shouldBe\n    b()\n  c()\n}\n',
      'class A {\n  val b: Int\n    get() = 1\n  val c = 2\n}\n',
      'fun f() {\n  when (a) {\n    b ->\n      c()\n    d -> e()\n  }\n}\n',
      'fun f(): A {\n  a(-1 + 2, -3.b(), 0xffL, c - -4)\n  return b\n    .c() ?: d\n}\n',
      'interface A {\n  fun b(): C\n  fun d(): E.() -> F = g\n  fun h(): I by j\n}\n',
      'fun f() {\n  a.b()\n  val = (\n  c()\n}\n',
    ],
  },
  csharp: {
    extension: '.cs',
    plain: `class A {
  [Theory]
  [InlineData(1, "a")]
  public async Task Adds(int first, a.Name? name) {
    // Given
    List<int> sum = new(-first, 2.5) { Size = first + 1, };
    var made = new Maths<int>(to: null, string.Empty, default);
    await made.Run<A>(async (a, _) => {
      made.Count++;
      throw new Error(true);
    }, b => b.Parts[0]!.Name);
    return made;
  }
}\n`,
    lookalikes: [
      'class A {\n  void F() {\n    for (a();\n      b();\n      c()) { }\n    d();\n  }\n}\n',
      'class A {\n  void F() {\n    if (a)\n      b();\n    else\n      c();\n    d();\n  }\n}\n',
      'class A {\n  void F() {\n    a();\n    b($@"{c("")};\n      d();\n    ");\n  }\n}\n',
      'class A {\n  int B {\n    get;\n    set;\n  }\n}\n',
      'class A {\n  void F() {\n    a.b();\n    var = (\n    c();\n  }\n}\n',
    ],
  },
};

function casesOf(language, extension) {
  const folder = new URL(`../cases/${language}/`, import.meta.url);
  return readdirSync(folder)
    .flatMap((name) => Object.entries(parseCase(readFileSync(new URL(name, folder), 'utf8')).files))
    .flatMap(([path, text]) => (path.endsWith(extension) ? [text] : []));
}

async function frontEndOf(language) {
  const { IGNORED_KINDS, lowerFile } = await import(`../../dist/analysis/languages/${language}/lower.js`);
  const { plainSyntax } = await import(`../../dist/analysis/languages/${language}/plain.js`);
  const grammar = loadNativeParser(language, IGNORED_KINDS);
  const quick = loadNativeParser(language, IGNORED_KINDS, plainSyntax);
  const lower = (text, parse) => (language === 'csharp' ? lowerFile(parse(text)) : lowerFile(text, parse));
  const differs = (text) => JSON.stringify(lower(text, quick)) !== JSON.stringify(lower(text, grammar));
  return { plainSyntax, grammar, quick, lower, differs };
}

for (const [language, { extension, plain, lookalikes }] of Object.entries(LANGUAGES)) {
  const { plainSyntax, grammar, quick, lower, differs } = await frontEndOf(language);

  test(`${language}: the grammar sees one stand-in for all the members of a plain class`, () => {
    const shown = [];
    lower(plain, (text) =>
      parseWithStandIns(text, plainSyntax, (seen) => {
        shown.push(seen);
        return grammar(seen);
      }),
    );
    assert.equal(shown.length, 1);
    assert.match(shown[0], /^class A \{\s+\w+ x+;?\s+\}\s+$/);
  });

  test(`${language}: plain statements lower as the grammar's do, with either line ending`, () => {
    assert.deepEqual([plain, plain.replaceAll('\n', '\r\n')].filter(differs), []);
  });

  test(`${language}: what only looks like a plain statement is left to the grammar`, () => {
    assert.deepEqual(lookalikes.filter(differs), []);
  });

  test(`${language}: every case lowers alike with and without stand-ins`, () => {
    const texts = casesOf(language, extension);
    assert.ok(texts.length > 10);
    assert.deepEqual(texts.filter(differs), []);
  });

  test(`${language}: a plain chain is held to the limit on depth`, () => {
    const body = `{\n    a${'.b()'.repeat(400)}${plainSyntax.semicolon}\n  }`;
    const text = `class A {\n  ${{ swift: 'func', kotlin: 'fun', csharp: 'void' }[language]} f() ${body}\n}\n`;
    assert.throws(() => quick(text), /nested too deeply/);
  });
}
