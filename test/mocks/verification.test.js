import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findGroup } from '../../dist/findings/index.js';
import { verificationLines } from '../../dist/commands/mocks/verification.js';
import { writeProject } from '../support/project.js';
import { PACKAGE } from './sample.js';

/** A line that starts with `+` is a verification line. */
const FILES = {
  'cart.test.js': `
 import {
   describe,
   it,
 } from 'vitest';
 /* A remark
    on two lines. */
 describe('cart', () => { // a remark
   beforeEach(() => {
+    reset();
   });
+  afterEach(() => reset());

+  it('is on one line', () => expect(total()).toBe(0));
   it(
     'has one argument a line',
     async ({
       page,
     }) => {
+      expect(page).toEqual({
+        url: '// no comment',
+      });
     },
   );
   it('closes after code', () => {
+    expect(total()).toBe(1); });
+  it('opens with a check', () => expect(cart()).toEqual({
+    total: 0 }));
 });`,
  'test_cart.py': `
 from cart import (
     total,
 )
 class TestCart:
     def setup_method(self):
+        self.items = []
     @pytest.mark.parametrize("n", [
         1,
     ])
     def test_total(
         self, n
     ):
+        assert total(
+            n
+        )`,
  'spec/cart_spec.rb': `
 RSpec.describe Cart do
   before do
+    reset
   end
   it "totals (with tax" do |example|
+    [1].each do |n|
+      expect(total(n)).to eq(1)
+    end
   end
+  it { is_expected.to be_empty }
 end`,
  'CartTests.cs': `
 using Xunit;
 public class CartTests
 {
     [Fact]
     public void Totals()
     {
+        Assert.Equal(1, Cart.Total());
     }
     [Fact]
     public void IsEmpty() =>
+        Assert.True(Cart.IsEmpty());
 }`,
  'src/test/java/CartTest.java': `
 import org.junit.jupiter.api.*;
 class CartTest {
     @BeforeEach
     void reset() {
+        Cart.reset();
     }
     @Test
     void totals()
         throws Exception {
+        Assertions.assertEquals(1, Cart.total());
     }
     @Test
+    void isEmpty() { Assertions.assertTrue(Cart.isEmpty()); }
 }`,
  'src/lib.rs': `
 pub fn total() -> u32 {
     1
 }
 #[cfg(test)]
 mod tests {
+    fn one() -> u32 { 1 }
     #[test]
     fn totals() {
+        assert_eq!(super::total(), one());
     }
 }`,
};

for (const [path, marked] of Object.entries(FILES)) {
  for (const [breaks, lineBreak] of Object.entries({ LF: '\n', CRLF: '\r\n' })) {
    test(`the verification lines of ${path}, with ${breaks}`, async () => {
      const lines = marked.split('\n').map((line) => line.slice(1));
      const root = writeProject({
        ...PACKAGE,
        'Cargo.toml': '[package]\nname = "cart"\n',
        [path]: lines.join(lineBreak),
      });
      const masks = [];
      const see = ({ file, lines: own }, { layout }) =>
        masks.push(verificationLines(file, own, layout.roleOf(file.path)));
      await findGroup('mocks', { root }, { purpose: 'lines', see });
      const found = masks.map((mask) =>
        lines.map((line, at) => (mask[at + 1] ? `+${line}` : line && ` ${line}`)).join('\n'),
      );
      assert.deepEqual(found, [marked]);
    });
  }
}
