import assert from 'node:assert/strict';
import { test } from 'node:test';
import { results } from '../../dist/index.js';
import { liveLines } from '../../dist/report/run/live.js';
import { runCli } from '../support/project.js';
import { scriptedProject } from './support.js';

const root = scriptedProject({
  a: `report(PASS + FAIL + '<testcase name="a &lt;b&gt; | &quot;c&quot;"><skipped/></testcase>')`,
  b: "report(PASS); console.log('bell \\x07 <&>'); process.exit(2)",
});
const shown = (format) => runCli(root, ['run', '--format', format]).stdout.replaceAll(/\d+\.\d s/g, 'T');

test('the terminal shows the failures, then a line for each suite', () => {
  assert.equal(
    shown('terminal'),
    `failed[a]: rounds
  1 is not 2

error[b]: exit code 2
  The runner exited with code 2, and reported no failed test. Its output ended:
  bell \\x07 <&>

failed  a  1 passed, 1 failed, 1 skipped  T
error   b  1 passed                       T

Error: 2 passed, 1 failed, 1 skipped in 2 suites (1 with an error), T.
`,
  );
});

test('Markdown has a row for each suite, and a section for each failure', () => {
  assert.deepEqual(shown('markdown').match(/^(?:\| `|#).*/gm), [
    '# Test run',
    '| `a` | failed | 1 | 1 | 1 | T |',
    '| `b` | error | 1 | 0 | 0 | T |',
    '## a',
    '### rounds',
    '## b',
    '### exit code 2',
  ]);
});

for (const format of ['junit', 'ctrf']) {
  test(`${format} reads back as the same tests, with the suite's error as a failure`, async () => {
    runCli(root, ['run', '--format', format, '--output', `${format}.out`]);
    const { tests } = await results({ cwd: root, files: [`${format}.out`] });
    assert.deepEqual(tests.map(({ name, status }) => `${status} ${name}`).toSorted(), [
      'failed exit code 2',
      'failed rounds',
      'passed adds',
      'passed adds',
      'skipped a <b> | "c"',
    ]);
  });
}

test('a live line is plain, and never as wide as the terminal', () => {
  const suites = [{ name: 'web\n:vitest', run: 2, seconds: 3.9 }];
  assert.deepEqual(liveLines(suites, { finished: 1, repeat: 5, width: 34 }), [
    '1 suite finished',
    'running  web\\n:vitest  3 s  run 2',
  ]);
});
