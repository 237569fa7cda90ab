import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { reach, run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { connect } from './support.js';

delete process.env.NODE_TEST_CONTEXT;
const project = () =>
  writeProject({
    'package.json': { scripts: { test: 'node --test' } },
    'src/cart.js': `function add() {\n  return 1;\n}\nfunction unused() {\n  return 2;\n}\nfunction setUp() {\n  return 3;\n}
      module.exports = { add, unused, size: setUp() };\n`,
    'src/page.html': '<p></p>\n',
    'test/cart.test.js': `const { test } = require('node:test');\nconst { add } = require('../src/cart.js');
      test('adds', () => { add(); });\ntest('idles', () => {});\n`,
  });

test('reach names the tests of a function, and says unknown where the record cannot tell', async () => {
  const root = project();
  const ask = async (name, path = 'src/cart.js') => {
    const { status, reason, tests } = await reach({ root, cwd: root, path, function: name });
    return [status, reason ?? tests.map((one) => `${one.name} ${one.via}`).toSorted()].join(': ');
  };
  assert.match(await ask('add'), /^unknown: There is no record/);
  await run({ root, cwd: root, record: true });
  assert.equal(await ask('add'), 'reached: adds test');
  assert.equal(await ask('setUp'), 'reached: adds set-up,idles set-up');
  assert.equal(await ask('unused'), 'not-reached: ');
  assert.equal(await ask(undefined), 'reached: adds test,idles set-up');
  assert.match(await ask(undefined, 'src/page.html'), /^unknown: .*not watched/);
  await assert.rejects(ask('sum'), /no function "sum". It has add, unused, setUp/);
  appendFileSync(join(root, 'src/cart.js'), '// edited\n');
  assert.match(await ask('unused'), /^unknown: src\/cart.js has changed/);
});

test('over MCP, run records and selects, and reach reads the record', async (t) => {
  const server = await connect(project(), ['--allow-run']);
  t.after(() => server.client.close());
  await server.call('run', { record: true });
  const { summary, items } = await server.call('reach', { path: 'src/cart.js', function: 'add' });
  assert.deepEqual([summary.status, items.map(({ name }) => name)], ['reached', ['adds']]);
  const { selection } = (await server.call('run', { budget: 60 })).summary;
  assert.deepEqual([selection.selected, selection.budget.reachShare], [2, 1]);
  assert.match(await server.refusal('run', { args: ['--require', 'x'] }), /args/);
  assert.match(await server.refusal('reach', { path: '../x.js' }), /outside the root/);
});
