import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderGithub } from '../../dist/report/github.js';
import { findingOn, fullReport, reportOf } from './samples.js';

const firstLine = (more) => renderGithub(reportOf([findingOn('x()', 'x', more)])).split('\n')[0];

test('new findings are annotated worst first, then the gaps, then a summary', () => {
  assert.deepEqual(renderGithub(fullReport()).split('\n'), [
    '::error file=a.test.js,line=9,endLine=9,col=1,endColumn=7,title=focused-test (critical)::`it.only` hides the rest%0AFix: Remove it.',
    '::warning title=pyramid-shape (medium)::inverted%0AFix: Add some.',
    '::notice file=a.test.js,line=9,endLine=9,col=1,endColumn=1,title=todo-test (low)::to do%0AFix: Remove it.',
    '::warning file=b.test.js,title=testworth::Not analysed: binary file',
    '::warning title=testworth::package.json is broken',
    'testworth: 3 new findings in 1,200 tests: 1 critical, 1 medium, 1 low. 1 file not analysed. ' +
      '1 known finding in the baseline (add --no-baseline to see them); 2 no longer found (--update-baseline drops them). ' +
      '4 findings suppressed by testworth-ignore comments. ' +
      '1 less certain finding left out (add --min-confidence low to include them). ' +
      'Release: blocked (1 critical finding). Failed: 1 new finding is critical (--fail-on critical).',
    '',
  ]);
});

test('a property and a message are each escaped their own way, and a span of several lines has no columns', () => {
  assert.equal(
    firstLine({ file: 'a,b:c%\n.js', message: 'a,b:c%0A\n', endLine: 11 }),
    '::error file=a%2Cb%3Ac%25%0A.js,line=9,endLine=11,title=focused-test (critical)::a,b:c%250A\\n%0AFix: Remove it.',
  );
});

test('no text from the repository can forge a command', () => {
  const lines = renderGithub(fullReport('\r\n::error::forged ##[error]forged \u001B[2J')).trimEnd().split('\n');
  assert.deepEqual(
    lines.map((line) => line.split(' ')[0]),
    ['::error', '::warning', '::notice', '::warning', '::warning', 'testworth:'],
  );
  assert.doesNotMatch(lines.at(-1), /forged/);
  assert.doesNotMatch(lines.join(''), /\p{Cc}/u);
});
