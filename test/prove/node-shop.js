import assert from 'node:assert/strict';
import { prove } from '../../dist/index.js';

// With this set, a `node --test` below this one runs nothing.
delete process.env.NODE_TEST_CONTEXT;

/** `header` gives a test file `it`, and `from` is the folder that the tests load. */
export function shop({ script, header = '', from = 'src', manifest = {} }) {
  return {
    'package.json': { scripts: { test: script }, ...manifest },
    'src/shop.js': `function limit() { return 2 * 5; }
function price(count) { return count * 5; }
function postage(count) { return count > 3 ? 0 : 4; }
function take(left) { left.pop(); }
function drain(left) { while (left.length > 0) take(left); return left; }
function tax(cents) { return cents / 10; }
function refund(cents) { return cents - 1; }
module.exports = { LIMIT: limit(), price, postage, drain, tax, refund };
`,
    'test/shop.test.js': `${header}
const assert = require('node:assert');
const path = require.resolve('../${from}/shop.js');
const shop = require('../${from}/shop.js');
it.skip('sells', () => {});
it('sells', () => { shop.postage(2); assert.equal(shop.LIMIT, 10); });
it('sells', () => { assert.equal(shop.price(2), 10); });
it('drains', () => { assert.equal(shop.drain([1]).length, 0); });
it('lists its files', () => { require('node:child_process').execFileSync('git', ['version']); });
it('taxes in a child', () => {
  const code = 'console.log(require(process.argv[1]).tax(50))';
  assert.equal(require('node:child_process').execFileSync(process.execPath, ['-e', code, path], { env: {} }), '5\\n');
});
`,
  };
}

export async function assertProvesShop(root) {
  const report = await prove({ root });
  assert.deepEqual(
    Object.fromEntries(
      report.functions.filter(({ file }) => file === 'src/shop.js').map(({ name, verdict }) => [name, verdict]),
    ),
    {
      limit: 'checked',
      price: 'checked',
      postage: 'unchecked',
      take: 'checked',
      drain: 'checked',
      tax: 'checked',
      refund: 'not-reached',
    },
    JSON.stringify(report),
  );
}
