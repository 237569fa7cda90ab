import assert from 'node:assert/strict';
import { test } from 'node:test';
import { diff } from '../../dist/index.js';
import { runCli } from '../support/project.js';
import { branched, CART, HEAD, LOOSENED, SHOP, TOTALS } from './repository.js';

const shop = branched();
shop.write({ [CART]: HEAD + TOTALS.replace('toBe(3)', 'toBeDefined()') });
const { findings } = await diff({ cwd: shop.root });
const [removed, weakened] = ['test-removed', 'assertion-weakened'].map((id) =>
  findings.find(({ rule }) => rule === id),
);
const show = (format, ...args) => runCli(shop.root, ['diff', '--format', format, ...args]).stdout;
const acceptRemoval = ['--accept', removed.fingerprint];

test('the terminal shows the code before and after, and how to accept it', () => {
  const text = show('terminal');
  assert.match(
    text,
    /\| before:\n *9 \| +expect\(total\(\[1, 2\]\)\)\.toBe\(3\);\n[^]*\| after:\n *5 \| .*toBeDefined/,
  );
  assert.match(text, /--> src\/cart\.test\.js:4:\d+ at the base\n +\| before:\n4 \| it\('taxes'[^]*\| after: gone\n/);
  assert.ok(text.includes(`--accept ${weakened.fingerprint}\n`));
  assert.match(text, /\nTests: 0 added, 1 removed, 1 changed, 0 moved\.\n2 findings: 2 high\.\nFailed: 2 findings are/);
});

test('a clean change is three lines, and none is two', () => {
  const clean = branched();
  const compared = `Compared the working tree with ${clean.base.slice(0, 7)}:`;
  const passed = 'Passed: no finding is high or worse (--fail-on high).\n';
  assert.equal(runCli(clean.root, ['diff']).stdout, `${compared} no file differs.\n${passed}`);
  clean.write({ [CART]: `${SHOP[CART]}it('totals none', () => {\n  expect(total([])).toBe(0);\n});\n` });
  assert.equal(
    runCli(clean.root, ['diff']).stdout,
    `${compared} 1 file differs.\nTests: 1 added, 0 removed, 0 changed, 0 moved.\n${passed}`,
  );
});

test('an accepted finding stays listed, and is out of the gate', () => {
  const some = runCli(shop.root, ['diff', ...acceptRemoval]);
  assert.equal(some.status, 1);
  assert.match(some.stdout, /^accepted: high\[test-removed\] src\/cart\.test\.js:4 at the base: /m);
  assert.match(some.stdout, /\n1 finding: 1 high\.\n1 finding accepted\.\n/);
  assert.equal(runCli(shop.root, ['diff', '--accept', 'all']).status, 0);
  assert.match(show('terminal', '--accept', 'abc'), /warning: No finding has the fingerprint abc/);
});

test('a fingerprint outlasts a commit, and lines that move', async () => {
  const other = branched();
  other.commit({ [CART]: `// The cart.\n${LOOSENED[CART]}` });
  const { gate } = await diff({ cwd: other.root, head: 'HEAD', accept: [weakened.fingerprint] });
  assert.equal(gate.passed, true);
});

test('what is gone is annotated on its file, and on no line of the head', () => {
  assert.match(
    show('github'),
    /^::error file=src\/cart\.test\.js,title=test-removed \(high\)::.*cart\.test\.js:4 at the base/m,
  );
  assert.match(show('github'), /^::error file=src\/cart\.test\.js,line=5,.*title=assertion-weakened/m);
  assert.match(
    show('github', ...acceptRemoval),
    /^::notice file=src\/cart\.test\.js,title=test-removed \(accepted\)::/m,
  );
});

test('SARIF has the open findings as results, and the accepted ones as notes', () => {
  const [{ results, tool }] = JSON.parse(show('sarif')).runs;
  const lines = results.map(({ ruleIndex, locations }) => [
    tool.driver.rules[ruleIndex].id,
    locations[0].physicalLocation.region.startLine,
  ]);
  assert.deepEqual(Object.fromEntries(lines), { 'test-removed': 1, 'assertion-weakened': 5 });
  const [run] = JSON.parse(show('sarif', ...acceptRemoval)).runs;
  assert.equal(run.results.length, 1);
  assert.match(run.invocations[0].toolExecutionNotifications[0].message.text, /^Accepted: high\[test-removed\]/);
});

test('Markdown has the verdict, both sides and the accepted findings', () => {
  const text = show('markdown', ...acceptRemoval);
  assert.match(text, /^## Test changes\n\n\*\*Failed:\*\* 1 finding is high/);
  assert.match(text, /Before, at `src\/cart\.test\.js:9`:\n\n```js\n.*toBe\(3\)[^]*After:\n\n```js\n.*toBeDefined/);
  assert.match(text, /### Accepted\n\n- high: test-removed, `src\/cart\.test\.js:4` at the base: /);
});

test('the HTML page holds both sides, and what is accepted', () => {
  const page = show('html', ...acceptRemoval);
  const { rows } = JSON.parse(/id="finding-data">(.*?)<\/script>/.exec(page)[1]);
  const said = rows.map(({ rule, place, accept, before }) => [rule, [place, accept, before?.firstLine]]);
  assert.deepEqual(Object.fromEntries(said), {
    'test-removed': [`${CART}:4 at the base`, true, undefined],
    'assertion-weakened': [`${CART}:5`, `--accept ${weakened.fingerprint}`, 9],
  });
  assert.match(page, /<h1>This change needs a review<\/h1>/);
});
