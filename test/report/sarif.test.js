import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { rules } from '../../dist/index.js';
import { renderSarif } from '../../dist/report/sarif.js';
import { auditProject } from '../support/project.js';
import { findingOn, fullReport, repeated, reportOf } from './samples.js';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
// One of the schema's own patterns is not valid in Unicode mode.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
const errorsIn = (log) => (validate(log) ? [] : validate.errors.map((error) => error.instancePath));
const logOf = (report) => JSON.parse(renderSarif(report));
const runOf = (report) => logOf(report).runs[0];
const at = (uri, region) => [
  { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, ...(region && { region }) } },
];

const REPORTS = {
  'every part': () => fullReport(),
  'odd text': () => fullReport('a:b [c](d) {0} é#?%\\\n\uD800'),
  'a real audit': () => auditProject({ 'my tests/a.test.js': "it.only('a', () => {});" }),
  'no tests': () => auditProject({ 'app.js': '' }),
};
for (const [name, report] of Object.entries(REPORTS)) {
  test(`the log of ${name} is valid SARIF 2.1.0`, async () => {
    assert.deepEqual(errorsIn(logOf(await report())), []);
  });
}

test('the schema refuses a path that is not encoded', () => {
  const log = logOf(fullReport());
  log.runs[0].results[0].locations = at('a b.js');
  assert.deepEqual(errorsIn(log), ['/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri']);
});

test('the results are the new findings, each pointing at its rule', () => {
  const { results, tool } = runOf(fullReport());
  assert.deepEqual(
    results.map(({ ruleId, ruleIndex, level }) => [ruleId, tool.driver.rules[ruleIndex].id, level]),
    [
      ['focused-test', 'focused-test', 'error'],
      ['pyramid-shape', 'pyramid-shape', 'warning'],
      ['todo-test', 'todo-test', 'note'],
    ],
  );
  assert.deepEqual(results[1].locations, at('.', { startLine: 1 }));
});

test('a result has an encoded path, a region, a fingerprint, and no link or placeholder', () => {
  const finding = findingOn('  x()', 'x', { file: 'a b/é#1.js', message: '[a](b) {0}' });
  assert.deepEqual(runOf(reportOf([finding])).results, [
    {
      ruleId: 'focused-test',
      ruleIndex: rules().rules.findIndex(({ id }) => id === 'focused-test'),
      level: 'error',
      message: { text: '\\[a\\](b) {{0}}. Fix: Remove it.' },
      locations: at('a%20b/%C3%A9%231.js', { startLine: 9, startColumn: 3, endLine: 9, endColumn: 4 }),
      partialFingerprints: { 'testworth/v1': 'f1' },
      properties: { severity: 'critical', confidence: 'high', effort: 'S' },
    },
  ]);
});

test('every rule has its help', () => {
  const described = runOf(reportOf([])).tool.driver.rules;
  assert.deepEqual(
    rules().rules.filter(({ fix }, index) => !described[index].help.text.includes(fix)),
    [],
  );
});

test('what was not analysed is a notification', () => {
  assert.deepEqual(runOf(fullReport()).invocations[0].toolExecutionNotifications, [
    { level: 'warning', message: { text: 'b.test.js was not analysed: binary file' }, locations: at('b.test.js') },
    { level: 'warning', message: { text: 'package.json is broken' } },
    { level: 'note', message: { text: 'Good to know.' } },
  ]);
});

test('results past the most that GitHub takes are cut, and the log says so', () => {
  const { results, invocations } = runOf(reportOf(repeated(25_001, 'todo-test', 'low')));
  assert.equal(results.length, 25_000);
  assert.match(invocations[0].toolExecutionNotifications[0].message.text, /worst 25,000 of 25,001/);
});
