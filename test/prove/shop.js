export const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bill, total } from '../src/cart.js';
test('total adds the prices', () => assert.equal(total([2, 3]), 5));
test('a bill has the sum', () => assert.equal(bill([2, 3]).sum, 5));
`;

/** Its tests run `tax`, and do not check it. */
export const SHOP = {
  'package.json': { type: 'module', scripts: { test: 'node --test' } },
  'src/cart.js': `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
export function tax(sum) {
  return sum / 5;
}
export function bill(prices) {
  return { sum: total(prices), tax: tax(total(prices)) };
}
`,
  'test/cart.test.js': TESTS,
};

/** A test that says on this port that it has started, and never ends. */
export function hangingOn(port) {
  return `${TESTS}import { connect } from 'node:net';
test('hangs', () => new Promise(() => connect(${port}, '127.0.0.1')));
`;
}
