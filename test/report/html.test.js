import assert from 'node:assert/strict';
import { test } from 'node:test';
import { foldersOf } from '../../dist/report/html/folders.js';
import { tile } from '../../dist/report/html/treemap.js';
import { auditProject } from '../support/project.js';
import { coverageOf, hostilePage, pageOf } from './html-sample.js';

const captures = (page, pattern) => [...page.matchAll(pattern)].map((match) => match[1]);
const tooltips = (page) => captures(page, /<svg [^>]*><title>(.*?)<\/title>/g);
const manyFiles = (count) =>
  Array.from({ length: count }, (_, index) => {
    const total = 1 + ((index * 7919) % 300);
    return { file: `src/part${index % 23}/file${index}.js`, covered: (index * 31) % (total + 1), total };
  });

test('the heading is the release readiness', () => {
  assert.deepEqual(captures(pageOf(), /<h1>(.*)<\/h1>/g), ['Blocked: not fit to release on']);
});

test('a project with no tests is not called ready', async () => {
  assert.deepEqual(captures(pageOf(await auditProject({ 'a.js': '' })), /<h1>(.*)<\/h1>/g), [
    'Conditional: review before release',
  ]);
});

test('every link leads to a section of the page', () => {
  const page = hostilePage();
  const targets = new Set(captures(page, /href="(.*?)"/g));
  assert.deepEqual(targets, new Set(captures(page, /<section id="(.*?)"/g).map((id) => `#${id}`)));
});

test('markup from the repository opens no element and closes none', () => {
  assert.deepEqual(captures(hostilePage(), /(<\/script|<img|<!--)/g), ['</script', '</script']);
});

test('marks that reorder text are spelled out', () => {
  assert.match(pageOf({ warnings: ['a\u202eb'] }), /<p>a\\u202eb<\/p>/);
});

test('with no coverage report, the note says how to make one', () => {
  const coverageHints = ['Run `jest --coverage`.'];
  const page = pageOf({
    coverage: null,
    coverageHints,
    notes: ['Recorded 2 findings in coverage.json.', ...coverageHints],
  });
  assert.match(page, /<h3>Not measured<\/h3><p>Run <code>jest --coverage<\/code>\.<\/p>/);
});

test('a coverage report with no data shows no percentage', () => {
  const [section] = captures(pageOf({ coverage: coverageOf([]) }), /<section id="coverage"(.*?)<\/section>/gs);
  assert.match(section, /hold no data/);
  assert.doesNotMatch(section, /%/);
});

test('only nothing reads as 0%, and only everything as 100%', () => {
  const files = [
    { file: 'a.js', covered: 1, total: 5003 },
    { file: 'b.js', covered: 5001, total: 5002 },
    { file: 'c.js', covered: 0, total: 5001 },
    { file: 'empty.js', covered: 0, total: 0 },
  ];
  assert.deepEqual(tooltips(pageOf({ coverage: coverageOf(files) })), [
    'a.js: &lt;0.1% of 5,003 lines',
    'b.js: 99.9% of 5,002 lines',
    'c.js: 0.0% of 5,001 lines',
  ]);
});

test('a map of 20,000 files pools the small ones, and loses no line', () => {
  const coverage = coverageOf(manyFiles(20_000));
  const sizes = tooltips(pageOf({ coverage })).map((text) => Number(/of ([\d,]+)/.exec(text)[1].replaceAll(',', '')));
  assert.ok(sizes.length < 2500, `${sizes.length} tiles`);
  assert.equal(
    sizes.reduce((sum, size) => sum + size),
    coverage.overall.total,
  );
});

test('the order of the covered files changes no byte', () => {
  const files = manyFiles(500);
  assert.equal(pageOf({ coverage: coverageOf(files.toReversed()) }), pageOf({ coverage: coverageOf(files) }));
});

test('large folders are split, and tiny ones are pooled', () => {
  const sizes = { 'src/a/x.js': 500, 'src/b/deep/y.js': 290, 'src/z.js': 200, 'bin/t.js': 5, 'etc/u.js': 5 };
  const folders = foldersOf(Object.entries(sizes).map(([file, total]) => ({ file, total, covered: 0 })));
  assert.deepEqual(
    folders.map(({ name, total }) => `${name} ${total}`),
    ['src/a/ 500', 'src/b/ 290', 'src/ 200', '2 smaller folders 10'],
  );
});

test('tiles have their share of the box, stay inside it and do not overlap', () => {
  const files = manyFiles(150);
  const whole = files.reduce((sum, { total }) => sum + total, 0);
  const placed = tile(files, { x: 10, y: 20, width: 300, height: 200 });
  const shared = (a, b) =>
    Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
    Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));
  assert.equal(placed.length, files.length);
  for (const [{ total }, box] of placed) {
    const inside = shared(box, { x: 10, y: 20, width: 300, height: 200 });
    assert.ok(Math.abs(inside - (total * 60_000) / whole) < 1e-6);
    assert.ok(placed.every(([, other]) => other === box || shared(box, other) < 1e-6));
  }
});
