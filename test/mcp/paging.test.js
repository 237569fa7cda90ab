import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { connect, HEAD, writeShop } from './support.js';

const isUnsure = ({ confidence }) => confidence === 'low';
const NUMBERS = Array.from({ length: 60 }, (_, index) => index);
const root = writeShop({
  'long/titles.test.js': HEAD + NUMBERS.map((n) => `test('${n}\\n${'x'.repeat(5000)}', () => {});\n`).join(''),
  'unsure/a.test.js': `${HEAD}import { go } from 'elsewhere';\ntest('hands over', (t) => { go(t); });\n`,
  ...Object.fromEntries(NUMBERS.slice(0, 7).map((n) => [`broken/${n}.test.js`, `${HEAD}const = ((( ;`])),
});
const { client, call, refusal } = await connect(root);
after(() => client.close());

test('pages stay small however long the titles are, and give each item once', async () => {
  const seen = [];
  for (let input = { paths: ['long'], limit: 200 }; input;) {
    const { items, page, text } = await call('list', input);
    assert.ok(JSON.stringify(items).length < 17_000 && text.length < 17_000);
    assert.doesNotMatch(text, /^x/m);
    seen.push(...items.map(({ name }) => Number.parseInt(name, 10)));
    input = page.next;
  }
  assert.deepEqual(seen, NUMBERS);
});

test('a snapshot says that it is old, and a new call sees the edit', async () => {
  const input = { changed: true, base: 'HEAD' };
  const first = await call('audit', input);
  writeFileSync(join(root, 'test/new.test.js'), `${HEAD}test('is empty', () => {});\n`);
  const old = await call('audit', { ...input, snapshot: first.page.snapshot });
  assert.deepEqual([first.page.reused, old.page.reused, old.summary.tests], [false, true, 0]);
  assert.match(old.text, /Later edits are not in it/);
  assert.equal((await call('audit', input)).items[0].file, 'test/new.test.js');
});

test('a page of another result is refused', async () => {
  const { snapshot } = (await call('coverage')).page;
  assert.match(await refusal('coverage', { offset: 1 }), /needs the snapshot/);
  assert.match(await refusal('coverage', { snapshot, reports: ['coverage'] }), /another "reports"/);
  assert.match(await refusal('list', { snapshot }), /no snapshot/);
  await Promise.all(NUMBERS.slice(0, 8).map(() => call('coverage')));
  assert.match(await refusal('coverage', { snapshot }), /no snapshot/);
});

test('unanalysed files show whatever the filters, and can all be paged', async () => {
  const { unanalysed, page, text } = await call('audit', { paths: ['broken', 'unsure'], file: 'src' });
  assert.deepEqual([unanalysed.total, unanalysed.first.length], [7, 5]);
  assert.match(text, /^unanalysed: 7/m);
  assert.equal((await call('audit', { snapshot: page.snapshot, section: 'unanalysed' })).items.length, 7);
});

test('findings of low confidence are counted, and given only on request', async () => {
  const usual = await call('audit', { paths: ['unsure'] });
  assert.deepEqual([usual.items.filter(isUnsure), usual.summary.leftOut.lowConfidence], [[], 1]);
  const all = await call('audit', { paths: ['unsure'], minConfidence: 'low' });
  assert.equal(all.items.filter(isUnsure).length, 1);
});
