import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

async function listed(files, ...fields) {
  const root = writeProject({ 'go.mod': 'module example.com/shop\n', ...files });
  const { tests } = await list({ root, cwd: root });
  return tests.map((found) => fields.map((field) => found[field]));
}

const tagged = (constraint) =>
  `//go:build ${constraint}\n\npackage shop\n\nimport "testing"\n\nfunc TestPays(t *testing.T) { t.Fail() }\n`;

test('a build tag sets the layer, unless it is negated', async () => {
  const files = {
    'a_test.go': tagged('linux && integration'),
    'b_test.go': tagged('!(e2e || integration)'),
    'c_test.go': tagged('e2e'),
  };
  assert.deepEqual(await listed(files, 'file', 'layer'), [
    ['a_test.go', 'integration'],
    ['b_test.go', 'unit'],
    ['c_test.go', 'e2e'],
  ]);
});

test('suite methods are listed under their type, beside the function that runs them', async () => {
  const text = `package shop
import ("testing"; "github.com/stretchr/testify/suite")
type CartSuite struct{ suite.Suite }
func TestCart(t *testing.T) { suite.Run(t, new(CartSuite)) }
func (s *CartSuite) SetupTest() {}
func (s *CartSuite) TestTotals() { s.T().Skip("later") }
`;
  assert.deepEqual(await listed({ 'cart_test.go': text }, 'id', 'status'), [
    ['cart_test.go::TestCart', 'active'],
    ['cart_test.go::CartSuite::TestTotals', 'skipped'],
  ]);
});

test('Windows line ends, other alphabets and a missing last line end lose no test', async () => {
  const lines = [
    'package shop',
    'import check "testing"',
    'func TestÄpfel(t *check.T) {}',
    'func Testäpfel(t *check.T) {}',
    'func Example() {',
    '\t// Output:',
    '\t// 1',
    '}',
  ];
  assert.deepEqual(await listed({ 'fruit_test.go': lines.join('\r\n') }, 'name', 'line'), [
    ['TestÄpfel', 3],
    ['Example', 5],
  ]);
});

test('a syntax error in one test leaves the next one listed', async () => {
  const text =
    'package shop\nimport "testing"\nfunc TestBroken(t *testing.T) { x := := 1 }\nfunc TestWhole(t *testing.T) { t.Fail() }\n';
  assert.deepEqual(await listed({ 'odd_test.go': text }, 'name'), [['TestBroken'], ['TestWhole']]);
});
