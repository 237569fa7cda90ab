import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace, readTestFiles } from '../../dist/analysis/workspace/index.js';
import { writeProject } from '../support/project.js';

async function traitsOf(files, depth = 'traits') {
  const root = writeProject(files);
  const found = {};
  await readTestFiles(await openWorkspace({ root, cwd: root }), depth, ({ file }) => {
    for (const { name, behaviour } of file.tests) found[name] = behaviour?.traits;
  });
  return found;
}

/** Each row is a test's body and the kinds that it has. */
const LANGUAGES = {
  'a.test.js': {
    head: `import { test, vi } from 'vitest';\nimport fs from 'node:fs';\nlet count = 0;`,
    test: (name, body) => `test('${name}', async () => { ${body} });`,
    rows: [
      ['await new Promise((r) => setTimeout(r, 5));', 'sleep'],
      ['vi.useFakeTimers(); use(Date.now());', ''],
      ['use(new Date());', 'clock'],
      ['use(new Date(0));', ''],
      ['use(Math.random());', 'random'],
      [`vi.spyOn(Math, 'random'); use(Math.random());`, ''],
      [`process.env.TZ = 'UTC';`, 'shared-state'],
      ['count = 1;', 'shared-state'],
      ['let own = 0; own = 1;', ''],
      [`await fetch('https://example.com/a');`, 'network'],
      [`await fetch('http://localhost:3000/a');`, 'io'],
      [`vi.stubGlobal('fetch', vi.fn()); await fetch('https://example.com/a');`, ''],
      [`fs.readFileSync('a');`, 'io'],
      ['await vi.waitFor(ready, { timeout: 50 });', 'timed-wait'],
      ['await vi.waitFor(ready, { timeout: 50000 });', ''],
    ],
  },
  'test_a.py': {
    head: 'import os, random, time, requests\nfrom freezegun import freeze_time',
    test: (name, body) => `def ${name}():\n    ${body}\n`,
    rows: [
      ['time.sleep(0.01)', 'sleep'],
      ['use(time.time())', 'clock'],
      [`with freeze_time('2020-01-01'): use(time.time())`, ''],
      ['use(random.randint(1, 6))', 'random'],
      ['random.seed(1); use(random.randint(1, 6))', ''],
      ['use(random.Random(1).random())', ''],
      [`os.environ['TZ'] = 'UTC'`, 'shared-state'],
      ['own = {}; own[1] = 2', ''],
      [`requests.get('https://example.com')`, 'network'],
    ],
  },
  'a_test.go': {
    head: 'package a\nimport ("testing"; "time"; "math/rand"; "net/http"; "net/http/httptest")\nvar count int',
    test: (name, body) => `func ${name}(t *testing.T) { ${body} }`,
    prefix: 'Test',
    rows: [
      ['time.Sleep(time.Millisecond)', 'sleep'],
      ['use(time.Now())', 'clock'],
      ['use(rand.Intn(6))', 'random'],
      ['use(rand.New(rand.NewSource(1)).Intn(6))', ''],
      ['count = 1', 'shared-state'],
      ['http.Get("https://example.com")', 'network'],
      ['s := httptest.NewServer(nil); http.Get(s.URL)', ''],
    ],
  },
  'Tests/ATests/ATests.swift': {
    head: 'import XCTest\nfinal class ATests: XCTestCase {',
    test: (name, body) => `func ${name}() async throws { ${body} }`,
    tail: '}',
    rows: [
      ['Thread.sleep(forTimeInterval: 0.1)', 'sleep'],
      ['wait(for: [done], timeout: 1)', 'timed-wait'],
      ['wait(for: [done], timeout: 30)', ''],
      ['use(Date())', 'clock'],
      ['use(Date(timeIntervalSince1970: 0))', ''],
      ['use(Int.random(in: 1...6))', 'random'],
      ['use(Int.random(in: 1...6, using: &seeded))', ''],
      ['UserDefaults.standard.set(1, forKey: "a")', 'shared-state'],
      ['Cart.shared.add(1)', 'shared-state'],
      ['try await URLSession.shared.data(from: url)', 'network'],
      ['XCUIApplication().launch()', 'ui'],
      ['measure { work() }', 'performance'],
    ],
  },
  'src/test/kotlin/ATest.kt': {
    head: 'import org.junit.Test\nimport kotlin.random.Random\nimport kotlinx.coroutines.delay\nimport kotlinx.coroutines.test.runTest\nclass ATest {',
    test: (name, body) => `@Test fun ${name}() {\n${body}\n}`,
    tail: '}',
    rows: [
      ['Thread.sleep(5)', 'sleep'],
      ['runTest { delay(500) }', ''],
      ['runTest { use(System.currentTimeMillis()) }', 'clock'],
      ['use(Random.nextInt())', 'random'],
      ['use(Random(1).nextInt())', ''],
      ['Config.debug = true', 'shared-state'],
      ['latch.await(1, TimeUnit.SECONDS)', 'timed-wait'],
      ['latch.await(1, TimeUnit.MINUTES)', ''],
    ],
  },
  'src/test/java/ATest.java': {
    head: 'import org.junit.Test;\nimport java.util.Random;\npublic class ATest {',
    test: (name, body) => `@Test public void ${name}() { ${body} }`,
    tail: '}',
    rows: [
      ['use(new Random().nextInt());', 'random'],
      ['use(new Random(1).nextInt());', ''],
      ['System.setProperty("a", "b");', 'shared-state'],
    ],
  },
  'tests/a.rs': {
    head: 'use std::time::Instant;',
    test: (name, body) => `#[test]\nfn ${name}() { ${body} }`,
    rows: [
      ['take(Instant::now());', 'clock'],
      ['std::env::set_var("A", "b");', 'shared-state'],
    ],
  },
  'tests/ATests.cs': {
    head: 'using System;\nusing Xunit;\npublic class ATests {',
    test: (name, body) => `[Fact] public void ${name}() { ${body} }`,
    tail: '}',
    rows: [
      ['Use(DateTime.UtcNow);', 'clock'],
      ['Use(new Random().Next());', 'random'],
      ['Use(new Random(1).Next());', ''],
    ],
  },
  'spec/a_spec.rb': {
    head: `RSpec.describe 'a' do`,
    test: (name, body) => `it '${name}' do\n${body}\nend`,
    tail: 'end',
    rows: [
      ['use(Time.now)', 'clock'],
      ['freeze_time\nuse(Time.now)', ''],
      [`ENV['TZ'] = 'UTC'`, 'shared-state'],
    ],
  },
};

for (const [path, { head, test: declare, tail = '', prefix = 'test', rows }] of Object.entries(LANGUAGES)) {
  test(`traits in ${path}`, async () => {
    const source = [head, ...rows.map(([body], index) => declare(`${prefix}N${index}`, body)), tail, ''].join('\n');
    const found = await traitsOf({ [path]: source });
    const kinds = rows.map(([body], index) => [body, found[`${prefix}N${index}`]?.map(({ kind }) => kind).join()]);
    assert.deepEqual(kinds, rows);
  });
}

const INDIRECT = {
  'test/helpers.js': 'export function roll() { return Math.random(); }',
  'test/a.test.js': `import { beforeEach, test } from 'vitest';
import { roll } from './helpers.js';
let count;
beforeEach(async () => { count = 0; await new Promise((r) => setTimeout(r, 20)); });
test('rolls', () => { count = roll(); });`,
};

test('set-up and helpers count, at a place in the test file; a variable that set-up resets does not', async () => {
  const { rolls } = await traitsOf(INDIRECT);
  assert.deepEqual(
    rolls.map(({ what, start, end }) => [what, INDIRECT['test/a.test.js'].slice(start, end)]),
    [
      ['a sleep of 20 ms in set-up', 'new Promise((r) => setTimeout(r, 20))'],
      ['Math.random() through roll()', 'roll()'],
    ],
  );
});

test('no other depth works traits out', async () => {
  assert.deepEqual(await traitsOf(INDIRECT, 'mocks'), { rolls: undefined });
});
