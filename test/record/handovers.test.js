import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { run } from '../../dist/index.js';
import { checkout, edit, selected } from './support.js';

/** Each leaves the value `V` in the file `P`. */
const WAYS = {
  writeFileSync: 'fs.writeFileSync(P, V)',
  promises: 'await fs.promises.writeFile(P, V)',
  stream: 'await new Promise((done) => fs.createWriteStream(P).end(V, done))',
  descriptor: "fs.writeSync(fs.openSync(P, 'a'), V)",
  rename: "fs.writeFileSync(P + '.new', V); fs.renameSync(P + '.new', P)",
  folder: "fs.mkdirSync('out/new'); fs.writeFileSync('out/new/value', V); fs.renameSync('out/new', path.dirname(P))",
  child: `execFileSync(process.execPath, ['child.js', P, V])`,
};
const NAMES = [...Object.keys(WAYS), 'first', 'scratch', 'logged', 'opened', 'named'];
const pathOf = (way) => (way === 'folder' ? "'out/folder/value'" : `'out/${way}'`);
const tests = (bodies) =>
  Object.entries(bodies)
    .map(([name, body]) => `test('${name}', async () => {\n  ${body};\n});\n`)
    .join('');

const FILES = {
  'package.json': { scripts: { test: 'node --test a.test.js' } },
  '.gitignore': 'out',
  'data.txt': 'data',
  'child.js': "require('node:fs').writeFileSync(process.argv[2], process.argv[3]);\n",
  'shop.js': NAMES.map((name) => `exports.${name} = () => {\n  return '${name} 1';\n};\n`).join(''),
  'a.test.js': `const { test } = require('node:test');
const fs = require('node:fs');
const path = require('node:path');
const { execFileSync } = require('node:child_process');
const shop = require('./shop.js');
fs.rmSync('out', { recursive: true, force: true });
fs.mkdirSync('out');
${Object.entries(WAYS)
  .map(([way, code]) =>
    tests({
      [`writes ${way}`]: code.replaceAll(/\bP\b/g, pathOf(way)).replaceAll(/\bV\b/g, `shop.${way}()`),
      [`reads ${way}`]: `fs.readFileSync(${pathOf(way)})`,
    }),
  )
  .join('')}${tests({
    starts: "fs.writeFileSync('out/one', shop.first())",
    passes: "fs.copyFileSync('out/one', 'out/two')",
    ends: "fs.readFileSync('out/two')",
    scribbles: "fs.writeFileSync('out/scratch', shop.scratch()); fs.readFileSync('out/scratch')",
    'scribbles too': "fs.writeFileSync('out/scratch', ''); fs.readFileSync('out/scratch')",
    logs: "fs.appendFileSync('out/log', shop.logged())",
    'logs too': "fs.appendFileSync('out/log', '')",
    opens: "fs.openSync('data.txt', 'r+'); shop.opened()",
    'opens too': "fs.openSync('data.txt', 'r+')",
    names: "fs.mkdirSync('out/names'); fs.writeFileSync('out/names/' + shop.named(), '')",
    looks: "fs.existsSync('out/names/named 1')",
    lists: "await fs.promises.readdir('out/names')",
    'looks for the folder': "fs.existsSync('out/names')",
  })}`,
};

describe('files that tests leave', () => {
  let root;
  before(async () => {
    root = checkout(FILES);
    assert.equal((await run({ cwd: root, record: true })).status, 'passed');
  });
  const after = async (name) => {
    edit(root, 'shop.js', `'${name} 1'`, `'${name} 2'`);
    const { names } = await selected(root);
    edit(root, 'shop.js', `'${name} 2'`, `'${name} 1'`);
    return names;
  };

  for (const way of Object.keys(WAYS)) {
    test(`a file that is written by ${way} selects the test that reads it`, async () => {
      assert.deepEqual(await after(way), [`writes ${way}`, `reads ${way}`]);
    });
  }
  test('a file selects the tests that look for it, or list its folder', async () => {
    assert.deepEqual(await after('named'), ['names', 'looks', 'lists']);
  });
  test('a value is followed from one file into the next', async () => {
    assert.deepEqual(await after('first'), ['starts', 'passes', 'ends']);
  });
  test('a file that each test fills anew, only adds to, or leaves as it was links no tests', async () => {
    assert.deepEqual(await after('scratch'), ['scribbles']);
    assert.deepEqual(await after('logged'), ['logs']);
    assert.deepEqual(await after('opened'), ['opens']);
  });
  test('the link outlasts a recorded run of other tests', async () => {
    edit(root, 'shop.js', "'logged 1'", "'logged 2'");
    assert.equal((await run({ cwd: root, changed: true, record: true })).selection.selected, 1);
    assert.deepEqual(await after('first'), ['starts', 'passes', 'ends', 'logs']);
  });
});
