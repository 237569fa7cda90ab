import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderMarkdown } from '../../dist/report/markdown/audit.js';
import { code, codeBlock, details, prose, text } from '../../dist/report/markdown/syntax.js';
import { fullReport, repeated, reportOf, VIEW } from './samples.js';

const COMMENT_LIMIT = 65_536;

const ESCAPES = [
  [text, 'a|b <img> &amp;', 'a&#124;b &lt;img&gt; &amp;amp;'],
  [text, '*a* _b_ [c](d) `e` ~f~ $g$ \\', '\\*a\\* \\_b\\_ \\[c\\](d) \\`e\\` \\~f\\~ \\$g\\$ \\\\'],
  [text, 'by @team, #12 :tada: http://x', 'by @&#8203;team, #&#8203;12 :&#8203;tada: http:&#8203;//x'],
  [text, '# a\nb', '\\# a\\\\nb'],
  [text, '1. a', '1\\. a'],
  [code, '<b>@team', '`<b>@team`'],
  [code, '`a``', '``` `a`` ```'],
  [code, 'a|*b*', '<code>a&#124;\\*b\\*</code>'],
  [prose, 'use `<b>`, not <b> or `', 'use `<b>`, not &lt;b&gt; or \\`'],
  [prose, '`a``<b>`', '\\`a\\`\\`&lt;b&gt;\\`'],
];
for (const [escape, raw, expected] of ESCAPES) {
  test(`${escape.name} keeps ${JSON.stringify(raw)} as it is`, () => {
    assert.equal(escape(raw), expected);
  });
}

test('code cannot close its fence, nor a summary its tag', () => {
  assert.deepEqual(codeBlock(['```', 'a\r````'], 'js'), ['`````js', '```', 'a\\r````', '`````']);
  assert.equal(details('</summary>', ['a'])[1], '<summary>&lt;/summary&gt;</summary>');
});

test('a report opens on its verdict, and has every part', () => {
  const markdown = renderMarkdown(fullReport(), VIEW);
  assert.deepEqual(markdown.match(/^(#+ |\*\*Release|<summary>).*/gm), [
    '## Test audit',
    '**Release: blocked** (1 critical finding). **Failed:** 1 new finding is critical (--fail-on critical).',
    '### Worst things',
    '### Ratings',
    '<summary>Pyramid: inverted</summary>',
    '<summary>Checks: 1 with findings, 2 passed</summary>',
    '### Coverage',
    '<summary>2 files under 50%</summary>',
    '<summary>1 file at 0%</summary>',
    '<summary>1 file with changed lines that no test ran</summary>',
    '<summary>1 changed file missing from the reports</summary>',
    '<summary>1 reported path with no file here</summary>',
    '### Findings',
    '<summary>critical: focused-test, 1 finding in 1 file</summary>',
    '<summary>medium: pyramid-shape, 1 finding</summary>',
    '### Quick wins',
    '### Notes',
  ]);
  const entry = "`a.test.js:9`: `it.only` hides the rest\n\n```js\nit.only('adds', () => {\n```";
  assert.ok(markdown.includes(`**Fix** (effort S): Remove it.\n\n${entry}\n\n</details>`));
});

test('outside code, no text from the repository is markup or a mention', () => {
  const markdown = renderMarkdown(fullReport('<img src=x> @team [a](b)\n# forged'), VIEW);
  assert.doesNotMatch(markdown.replaceAll(/(`+)[^`]+\1/g, ''), /<img|@team|\[a]\(|^# forged/m);
});

test('a large report fits a comment, keeps every rule and says what it cut, unless it is verbose', () => {
  const report = reportOf([...repeated(3000, 'empty-test', 'high'), ...repeated(2, 'hardcoded-sleep', 'medium')]);
  const listed = (markdown) => markdown.match(/^```js/gm).length;
  const markdown = renderMarkdown(report, VIEW);
  const cut = Number(/^> Cut to fit a comment: ([\d,]+) findings/m.exec(markdown)[1].replace(',', ''));
  assert.ok(markdown.length < COMMENT_LIMIT);
  assert.match(markdown, /hardcoded-sleep, 2 findings/);
  assert.deepEqual([listed(markdown) + cut, listed(renderMarkdown(report, { ...VIEW, verbose: true }))], [3002, 3002]);
});

test('names too long for any comment cost their sections, and not the verdict', () => {
  const markdown = renderMarkdown(fullReport('<'.repeat(70_000)), VIEW);
  assert.ok(markdown.length < COMMENT_LIMIT);
  assert.match(
    markdown,
    /Release: blocked[^]+comment: 2 findings, the scope, the worst things, the coverage, the quick/,
  );
});
