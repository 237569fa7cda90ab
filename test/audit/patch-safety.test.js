import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { applyPatch } from 'diff';
import { audit } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

/** In these texts, «this» is removed and ‹this› is added. The rule must fire, so that a line stays for its own sake. */
async function assertCorrections(path, text, rule) {
  const before = text.replaceAll(/‹.*?›|[«»]/gs, '');
  const root = writeProject({ [path]: before });
  const { findings, notes } = await audit({ root, cwd: root, patch: 'fix.patch' });
  const patch = readFileSync(join(root, 'fix.patch'), 'utf8');
  assert.equal(patch ? applyPatch(before, patch) : before, text.replaceAll(/«.*?»|[‹›]/gs, ''));
  assert.ok(
    findings.some((finding) => finding.rule === rule),
    `no ${rule}`,
  );
  assert.ok(!notes.some((note) => note.includes('leaves out')));
}

/** For each language: a file with a place for lines, the lines that go, and by kind those that stay. */
const LANGUAGES = {
  'a.test.ts': {
    around: (lines) => `it('a', async () => {\n  let x = f();\n${lines}  expect(x).toBe(1);\n});\n`,
    go: [
      'console.log("a", 1, x, x.y.z, x?.y, x[0], -x, x + 1, x / 2);',
      'console.log(`a ${x.y} b`, { x, b: [x] })',
      'debugger;',
      'await page.pause();',
    ],
    stay: {
      assignments: ['console.log(x = 1);', 'console.log(x += 1);', 'console.log(x ||= 1);', 'console.log(--x);'],
      keywords: ['console.log(await x);', 'console.log(delete x.y);', 'console.log(new X);', 'await console.log(1);'],
      iterators: ['console.log(...x);', 'console.log([...x]);'],
      'hidden calls': [
        'console.log(`${x++}`);',
        'console.log(tag`a`);',
        'console.log({ [f()]: 1 });',
        'console.log(x[f()]);',
      ],
      callbacks: ['process.stdout.write("", x);', 'console.log(() => x);'],
      'a directive': ['// @ts-expect-error\n  console.log(x.y);'],
      'an unbraced body': ['while (f())\n    console.log(x);', 'done:\n    console.log(x);'],
      'lines that would join': ['x = g\n  console.log(1);\n  [x].map(f);'],
    },
  },
  'test_a.py': {
    around: (lines) => `import pprint, sys\ndef test_a():\n  x = f()\n${lines}  assert x\n`,
    go: [
      'print("a", x, x.y, end="", file=sys.stderr)',
      'print(f"a {x!r} {x=} {x.y:.2f}\\n")',
      'pprint.pprint({"a": x})',
    ],
    stay: {
      assignments: ['print(n := x)', 'print(f"{(n := x)}")'],
      keywords: ['print((yield))', 'print(await x)'],
      iterators: ['print(*x)', 'print(1 in x)', 'print([i for i in x])'],
      'hidden calls': [
        'print(f"{x:{f()}}")',
        'print(f"{(x):{f()}}")',
        'print({f(): 1})',
        'print(x["made"])',
        'print(1 / x)',
      ],
      streams: ['print(1, file=x)', 'print(1, **x)', 'pprint.pprint(1, x)'],
      'a clause of its own': ['try:\n    f()\n  except E:\n    raise\n  else:\n    print(1)\n  finally:\n    g()'],
    },
  },
  'spec/a_spec.rb': {
    around: (lines) =>
      `RSpec.describe 'g' do\n let(:user) { create(:user) }\n it 'a' do\n  x = f\n${lines}  expect(x).to eq 1\n end\nend\n`,
    go: ['puts x', 'p "a #{x} #{@y}", :b, A::B, { a: x }', 'puts "=" * 80', 'binding.pry', '$stdout.puts x'],
    stay: {
      assignments: ['puts y = x', 'puts x += 1', 'puts(@y ||= 1)', 'puts x << 1'],
      'hidden calls': ['puts user', 'puts "#{user}"', 'p({ user => 1 })', 'puts `ls`', 'puts A::make', 'puts x.save'],
      blocks: ['p(x) { f }', 'p(&x)', 'puts(*x)'],
      streams: ['printf(x, "a")'],
      'a value that is used': ['y = if x\n    f\n    p x\n  end'],
    },
  },
  'a_test.go': {
    around: (lines) =>
      `package a\nimport ("fmt"; "log"; "testing")\nfunc g() { log := f(); log.Info(fmt.Sprint(1)) }\nfunc TestA(t *testing.T) {\n  x := f()\n${lines}  if x != 1 { t.Fail() }\n}\n`,
    go: ['fmt.Println("a", x, x.y, &x)', 'fmt.Printf("%v\\n", x)'],
    stay: {
      receives: ['fmt.Println(<-x)'],
      panics: ['fmt.Println(x.(T))', 'fmt.Println(*x)', 'fmt.Println(x[0])'],
      'the last use of a name': [
        'log.Println(1)',
        'for i := range x {\n    f()\n    fmt.Println(i)\n  }',
        'switch v := x.(type) {\n  case int:\n    f()\n    fmt.Println(v)\n  }',
      ],
    },
  },
  'tests/a.rs': {
    around: (lines) =>
      `#[tokio::test]\nasync fn a() -> Result<(), E> {\n  let x = f();\n  let tx = f();\n${lines}  assert_eq!(x, 1);\n  Ok(())\n}\n`,
    go: ['println!("{x} {:?} {}", &x, x.0);', 'dbg!(&tx);', 'dbg!(x);', 'eprintln!();'],
    stay: {
      'early returns': ['println!("{}", x?);', 'println!("{}", x?.y);', 'println!("{}", x.await);'],
      'hidden calls': ['println!("{}", { x += 1; x });', 'println!("{}", m!(x));', 'println!("{a}", a = f());'],
      moves: ['dbg!(tx);'],
      'a value that is used': ['let y = {\n    f();\n    dbg!(x)\n  };'],
      'an attribute': ['#[cfg(unix)]\n  println!("a");', '{\n  #[cfg(unix)]\n  println!("a");\n  f();\n  }'],
    },
  },
  'src/test/java/ATest.java': {
    around: (lines) =>
      `import org.junit.Test;\npublic class ATest {\n @Test public void a() {\n  var x = f();\n${lines}  assertTrue(x);\n }\n}\n`,
    go: ['System.out.println("a" + x + this.y);', 'x.printStackTrace();'],
    stay: {
      assignments: ['System.out.println(x++);', 'System.out.println(x += 1);', 'System.out.println(x instanceof T t);'],
      'what may throw': ['System.out.println((T) x);', 'System.out.println(new T());', 'System.out.println(x[0]);'],
      'a case': ['switch (x) {\n  case 1 ->\n    System.out.println(1);\n  default -> f();\n  }'],
    },
  },
  'src/test/kotlin/ATest.kt': {
    around: (lines) =>
      `import kotlin.test.*\nclass ATest {\n val user by lazy { create() }\n val next get() = f()\n @Test fun a() {\n  var x = f()\n${lines}  assertTrue(x)\n }\n}\n`,
    go: ['println("a $x ${x.y}")', 'println(x?.y)'],
    stay: {
      assignments: ['println(x++)', 'println("${++x}")'],
      'what may throw': [
        'println(x!!)',
        'println(x!!.y)',
        'println("${x!!}")',
        'println(x as T)',
        'println(x ?: throw E())',
        'println(x ?: return)',
      ],
      'hidden calls': ['println(user)', 'println(next)', 'println(x add 1)'],
    },
  },
  'App.Tests/ATests.cs': {
    around: (lines) =>
      `using Xunit;\npublic class ATests {\n int Next => F();\n [Fact] public async Task A() {\n  var x = F();\n${lines}  Assert.True(x);\n }\n}\n`,
    go: ['Console.WriteLine($"a {x:N2} {x.Y,5}");', 'Console.WriteLine("{0}", x?.Y);'],
    stay: {
      assignments: [
        'Console.WriteLine(x++);',
        'Console.WriteLine(x ??= 1);',
        'Console.WriteLine(x is T t);',
        'Console.WriteLine(ref x);',
      ],
      'what may throw': [
        'Console.WriteLine((T)x);',
        'Console.WriteLine(x ?? throw e);',
        'Console.WriteLine(new T { });',
      ],
      waits: ['Console.WriteLine(await x);', 'Console.WriteLine($"{x.Result}");'],
      'hidden calls': ['Console.WriteLine(Next);'],
      'an unbraced body': ['lock (x)\n    Console.WriteLine(1);'],
    },
  },
  'Tests/ATests.swift': {
    around: (lines) =>
      `import XCTest\nclass ATests: XCTestCase {\n lazy var user = create()\n func testA() async throws {\n  let x = f()\n${lines}  XCTAssertTrue(x)\n }\n}\n`,
    go: ['print("a \\(x) b \\(x.y)", terminator: "")', 'print(x?.y)'],
    stay: {
      'what may throw': [
        'print(x!)',
        'print("\\(x!)")',
        'print(try x.y)',
        'print(try! x.y)',
        'print("\\(try x.y)")',
        'print(x as! T)',
      ],
      waits: ['print(await x.value)'],
      'hidden calls': ['print(user)', 'print("\\(x, style: f())")'],
    },
  },
};

for (const [path, { around, go, stay }] of Object.entries(LANGUAGES)) {
  const removed = go.map((line) => `«  ${line}\n»`).join('');
  for (const [kind, lines] of Object.entries(stay)) {
    const text = around(removed + lines.map((line) => `  ${line}\n`).join(''));
    test(`${path}: ordinary debug lines go, but not with ${kind}`, () => assertCorrections(path, text, 'debug-output'));
  }
}

const FILES = {
  'debug-output': {
    'a print that gives a test its return type stays': [
      'src/test/kotlin/ATest.kt',
      'import org.junit.Test\nclass ATest {\n @Test fun a() = runBlocking {\n«  println(1)\n»  assertNotNull(f())\n  println(2)\n }\n}\n',
    ],
    'a print of a value stays in a test with no check': [
      'test_a.py',
      'def test_repr():\n  x = f()\n«  print("a")\n»  print(x)\n',
    ],
    'a print stays where an unused variable is an error': [
      'tests/a.rs',
      '#![deny(warnings)]\n#[test]\nfn a() {\n  let x = f();\n  println!("{x}");\n  assert!(g());\n}\n',
    ],
  },
  'focused-test': {
    'a marker stays where a variable hides the plain name': [
      'a.test.js',
      "for (const it of rows) fit('a', () => { expect(it).toBe(1); });\n",
    ],
    'markers stay while one of them must': [
      'a.test.js',
      "const one = it.only;\none('a', () => { expect(f()).toBe(1); });\nit.only('b', () => { expect(g()).toBe(1); });\n",
    ],
    'a marker stays where the runner is told to need it': [
      'a.test.js',
      "import test from 'node:test';\ntest('a', { only: true }, async (t) => {\n  t.runOnly(true);\n  await t.test('b', { only: true }, () => { t.assert.ok(f()); });\n});\n",
    ],
    'a marker stays that is worked out': [
      'spec/a_spec.rb',
      "RSpec.describe 'g' do\n  it 'a', focus: ENV['A'] do\n    expect(f).to eq 1\n  end\nend\n",
    ],
    'a marker stays that would take a comment with it': [
      'spec/a_spec.rb',
      "RSpec.describe 'g' do\n  it 'a', # why\n     :focus do\n    expect(f).to eq 1\n  end\nend\n",
    ],
  },
  'unawaited-assertion': {
    'no await comes before the line that settles it': [
      'a.test.js',
      `it('a', async () => {\n  const p = f();\n  expect(p).rejects.toThrow();\n  queue.work();\n});
it('b', async () => {\n  expect(f()).resolves.toBe(1);\n  jest.advanceTimersByTime(5);\n});
it('c', async () => {\n  const p = f();\n  ‹await ›expect(p).resolves.toBe(1);\n  expect(p).toBeDefined();\n});\n`,
    ],
    'a check that polls is awaited before later steps': [
      'a.spec.ts',
      "import { test, expect } from '@playwright/test';\ntest('a', async ({ page }) => {\n  const row = page.locator('a');\n  ‹await ›expect(row).toBeVisible();\n  await row.click();\n});\n",
    ],
    'no await is added where it would not compile': [
      'App.Tests/ATests.cs',
      `using Xunit;\npublic class ATests {\n async void CheckAll() { Assert.True(await F()); }
 [Fact] public async Task A() { Task t = Assert.ThrowsAsync<E>(() => F()); }
 [Fact] public async Task B() { lock (gate) { Assert.ThrowsAsync<E>(() => F()); } }
 [Fact] public async Task C() { CheckAll(); }\n}\n`,
    ],
  },
};

for (const [rule, cases] of Object.entries(FILES)) {
  for (const [name, [path, text]] of Object.entries(cases)) test(name, () => assertCorrections(path, text, rule));
}
