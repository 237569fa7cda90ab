// What one audit leaves in the cache for audits of other files: lowered helpers, and each file's declared names.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { audit } from '../../dist/index.js';
import { FactsCache } from '../../dist/analysis/link/cache/facts.js';
import { writeProject } from '../support/project.js';

const FOLDER = 'src/test/java/shop';
const PADDING = `// ${'Long enough to be kept. '.repeat(50)}\n`;
const CHECKING = 'static void confirm(int n) { org.junit.jupiter.api.Assertions.assertEquals(1, n); }';
const IDLE = 'static void confirm(int n) { String.valueOf(n); }';
const helper = (body, name = 'Kit') => `package shop;\n${PADDING}class ${name} { ${body} }\n`;
const testOf = (name) =>
  `package shop;\nimport org.junit.jupiter.api.Test;\nclass ${name}Test { @Test void counts() { Kit.confirm(new Cart().size()); } }\n`;

let root;
let cache;

beforeEach(() => {
  root = writeProject({
    'pom.xml': '<project/>',
    'src/main/java/shop/Cart.java': 'package shop;\nclass Cart { int size() { return 1; } }\n',
    [`${FOLDER}/Helpers.java`]: helper(CHECKING),
    [`${FOLDER}/Spare.java`]: helper(IDLE, 'Spare'),
    ...Object.fromEntries(['A', 'B', 'C'].map((name) => [`${FOLDER}/${name}Test.java`, testOf(name)])),
  });
  cache = join(writeProject({}), 'cache');
  process.env.TESTWORTH_CACHE_DIR = cache;
});

/** A file's times count only once they are some seconds old. */
function settleFiles({ mock }) {
  mock.timers.enable({ apis: ['Date'], now: Date.now() + 60_000 });
}

/** Audits one file with the cache and without, and tells whether its test surely checks nothing. */
async function isUnchecked(name) {
  const options = { root, cwd: root, paths: [`${FOLDER}/${name}Test.java`] };
  const report = await audit(options);
  assert.equal(JSON.stringify(report), JSON.stringify(await audit({ ...options, cache: false })));
  return report.findings.some(({ rule, confidence }) => rule === 'no-assertion' && confidence !== 'low');
}

const filesOf = (kind) => readdirSync(join(cache, kind)).map((name) => join(cache, kind, name));
const write = (name, text) => writeFileSync(join(root, FOLDER, name), text);

test('an audit of another file takes the helpers and names from the cache', async (context) => {
  settleFiles(context);
  const written = () => [...filesOf('facts'), ...filesOf('names')].map((path) => statSync(path).ino);
  assert.equal(await isUnchecked('A'), false);
  const before = written();
  assert.equal(before.length, 2);
  assert.equal(await isUnchecked('B'), false);
  assert.deepEqual(written(), before);
});

test('a changed helper is lowered again', async (context) => {
  settleFiles(context);
  await isUnchecked('A');
  write('Helpers.java', helper(IDLE));
  assert.equal(await isUnchecked('B'), true);
});

test('a name that moves to a file which was never read again is found there', async (context) => {
  settleFiles(context);
  await isUnchecked('A');
  assert.equal(await isUnchecked('B'), false);
  write('Helpers.java', helper(CHECKING, 'Gone'));
  write('Spare.java', helper(IDLE));
  assert.deepEqual([await isUnchecked('B'), await isUnchecked('C')], [true, true]);
});

test('a name that moves to a new file is found there', async (context) => {
  settleFiles(context);
  await isUnchecked('A');
  rmSync(join(root, FOLDER, 'Helpers.java'));
  write('Fresh.java', helper(IDLE));
  assert.equal(await isUnchecked('B'), true);
});

test('damaged helpers and names are not used', async (context) => {
  settleFiles(context);
  await isUnchecked('A');
  for (const path of [...filesOf('facts'), ...filesOf('names')]) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll('assertEquals', 'toString').replaceAll('Kit', 'Kat'));
  }
  assert.equal(await isUnchecked('B'), false);
});

const literal = (value) => ({ kind: 'literal', value, start: 0, end: 1 });
const twice = (part) => [part, part];

for (const [name, steps] of Object.entries({
  infinity: [literal(Infinity)],
  'a negative zero': [literal(-0)],
  'a part in two places': twice(literal(1)),
})) {
  test(`lowered code with ${name}, which JSON would alter, is not kept`, () => {
    const facts = { steps, comments: [], syntaxErrors: [] };
    assert.equal(
      new FactsCache().of('a.rb', PADDING, () => facts),
      facts,
    );
    assert.equal(existsSync(cache), false);
  });
}
