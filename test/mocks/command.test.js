import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { writeLogs } from '../../dist/host/logs.js';
import { audit, mocks } from '../../dist/index.js';
import { logName, renderYaml } from '../../dist/report/yaml.js';
import { runCli, writeProject } from '../support/project.js';
import { IMPORTS, mocksOf, QUOTE, stubbedTest } from './sample.js';

const PROJECT = { ...QUOTE, 'quote.test.js': `${IMPORTS}${stubbedTest()}it('is empty', () => {});\n` };
const root = writeProject(PROJECT);
const time = new Date('2030-01-02T03:04:05.678Z');

test("its findings are the audit's mock findings, and no others", async () => {
  const [whole, own] = [await audit({ root }), await mocks({ root })];
  assert.deepEqual(
    whole.findings.map(({ rule }) => rule).filter((rule) => rule !== 'pyramid-shape'),
    ['mocked-subject', 'empty-test'],
  );
  assert.deepEqual(own.findings, [{ ...whole.findings[0], affectedLines: 2 }]);
});

test('the gate sets the exit code', () => {
  const flags = ['', '--format yaml', '--fail-on never', '--rule mocked-subject=high', '--format sarif'];
  const codes = flags.map((each) => runCli(root, `mocks ${each}`.trim().split(' ')).status);
  assert.deepEqual(codes, [1, 1, 0, 0, 2]);
});

test("updating the baseline keeps the other rules' entries", async () => {
  const own = writeProject(PROJECT);
  const baseline = () => readFileSync(join(own, 'testworth-baseline.json'), 'utf8');
  await audit({ root: own, updateBaseline: true });
  const before = baseline();
  const report = await mocks({ root: own, updateBaseline: true });
  assert.deepEqual([baseline(), report.baseline], [before, { file: 'testworth-baseline.json', known: 1, gone: 0 }]);
});

for (const command of ['audit', 'mocks']) {
  for (const format of ['terminal', 'markdown', 'html']) {
    test(`${command} shows the chain of evidence in ${format}`, () => {
      const { stdout } = runCli(root, [command, '--format', format]);
      assert.match(
        stdout,
        /claim\W+includes tax.+action\W+quote\.gross\(\)` on line 6.+double\W+vi\.spyOn.+check\W+expect.+lines 5-6/is,
      );
    });
  }
}

test('the YAML log has its fixed shape', async () => {
  const report = await mocks({ root });
  const [{ message, fix, mock }] = report.findings;
  assert.deepEqual(parse(renderYaml(report, { time })), {
    schema_version: 1,
    reviewed_files: ['quote.test.js'],
    metadata: { skill: 'mock-detection', timestamp: '2030-01-02T03:04:05Z', files_analyzed: 1 },
    violations: [
      {
        file: 'quote.test.js',
        line: 5,
        violation_scope: [5, 6],
        affected_lines: 2,
        rule: 'T1',
        severity: 'critical',
        priority: 'P0',
        pattern: mock.pattern,
        code_snippet: "  vi.spyOn(quote, 'gross').mockReturnValue(125);",
        reason: message,
        suggested_fix: fix,
      },
    ],
    totals: { critical: 1, high: 0, medium: 0, low: 0, total_affected_lines: 2 },
    file_summaries: [{ file: 'quote.test.js', verification_lines: 4, affected_lines: 2, test_effectiveness: 50 }],
    summary:
      '1 finding in 2 tests: 1 critical. Effectiveness: 50.0% (2 of 4 verification lines affected). Rewrite required: 1 file.',
  });
});

test('text stays text in YAML', async () => {
  const report = await mocksOf({ ...QUOTE, 'a.test.js': IMPORTS + stubbedTest() });
  for (const message of ['no', '2030-01-02', 'a: b\n- "c" \\ #d', '\u001B[2J\u009B\u202E\u2028\uFFFF']) {
    const text = renderYaml({ ...report, findings: [{ ...report.findings[0], message }] }, { time });
    assert.equal(parse(text, { version: '1.1' }).violations[0].reason, message);
    assert.match(text, /^[\n -~]+$/);
  }
});

test('--log-dir writes the log and its twin, and leaves stdout as it is', () => {
  const logs = join(writeProject({}), 'logs');
  assert.deepEqual(runCli(root, ['mocks', '--log-dir', logs]), runCli(root, ['mocks']));
  const [name] = readdirSync(join(logs, 'diagnostics'));
  assert.match(name, /^mock-detection-\d{8}-\d{6}\.yaml$/);
  const [log, twin] = [logs, join(logs, 'diagnostics')].map((at) => parse(readFileSync(join(at, name), 'utf8')));
  assert.deepEqual(
    [log.violations.length, twin.reviewed_files, twin.decisions.map((each) => [each.decision, each.confidence])],
    [1, ['quote.test.js'], [['T1 on line 5: reported', 'high']]],
  );
});

test('an earlier log is never overwritten, and twins share their name', () => {
  const folder = writeProject({});
  const twins = join(folder, 'diagnostics');
  mkdirSync(twins);
  writeFileSync(join(twins, logName(time, 1)), 'earlier');
  const logs = [folder, twins].map((each) => ({ folder: each, content: 'later' }));
  writeLogs(folder, logs, (attempt) => logName(time, attempt));
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.yaml'));
  assert.deepEqual(
    Object.fromEntries(names.map((name) => [name.replace('\\', '/'), readFileSync(join(folder, name), 'utf8')])),
    {
      'diagnostics/mock-detection-20300102-030405.yaml': 'earlier',
      'diagnostics/mock-detection-20300102-030405-2.yaml': 'later',
      'mock-detection-20300102-030405-2.yaml': 'later',
    },
  );
});

test('a log folder that cannot be made is an input error', () => {
  const { status, stderr } = runCli(root, ['mocks', '--log-dir', 'quote.js']);
  assert.equal(status, 2);
  assert.match(stderr, /^error: Cannot use .+quote\.js.+: a part of the path is not a folder/);
});
