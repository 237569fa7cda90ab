import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { checkout, edit, selected } from './support.js';

const ADDON = "try { process.dlopen({ exports: {} }, __dirname + '/a.node'); } catch {}";

/** The tests that an edit selects, where two of three files load this code and one test of them reaches the edit. */
async function selectedBeside(client) {
  const testFile = (start, ...names) =>
    `const { test } = require('node:test');\n${start}\n${names.map(([name, body = '']) => `test('${name}', async () => { ${body} });\n`).join('')}`;
  const start = "const client = require('./client.js');";
  const root = checkout({
    'package.json': { scripts: { test: 'node --test a.test.js b.test.js c.test.js' } },
    '.gitignore': 'node_modules',
    'node_modules/pg-mem/index.js': '',
    'node_modules/ledger/index.js': ADDON,
    'node_modules/bcrypt/index.js': ADDON,
    'client.js': client,
    'shop.js': 'exports.price = () => {\n  return 5;\n};\n',
    'a.test.js': testFile(start, ['writes', "const price = require('./shop.js').price(); await client.send?.(price)"]),
    'b.test.js': testFile(start, ['reads', 'await client.send?.(0)']),
    'c.test.js': testFile('', ['idles']),
  });
  assert.equal((await run({ cwd: root, record: true })).status, 'passed');
  edit(root, 'shop.js', '5', '6');
  return (await selected(root)).names;
}

for (const name of ['ledger', 'pg-mem']) {
  test(`the tests that load ${name} select each other, since its calls are not seen`, async () => {
    assert.deepEqual(await selectedBeside(`require('${name}');\n`), ['writes', 'reads']);
  });
}

test('an addon that is known only to compute links no tests', async () => {
  assert.deepEqual(await selectedBeside("require('bcrypt');\n"), ['writes']);
});

test("a server in a test's own process links no tests", async () => {
  const client = `const net = require('node:net');
const { once } = require('node:events');
exports.send = async (value) => {
  const server = net.createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await once(net.connect(server.address().port, '127.0.0.1').end(String(value)).resume(), 'close');
  server.close();
};\n`;
  assert.deepEqual(await selectedBeside(client), ['writes']);
});
