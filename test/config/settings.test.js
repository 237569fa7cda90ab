import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadSettings } from '../../dist/config/index.js';
import { writeProject } from '../support/project.js';

const DEFAULTS = {
  tests: [],
  sources: [],
  coverage: [],
  ignore: [],
  layers: {},
  rules: {},
  assertions: [],
  thresholds: {
    sleepMs: 500,
    skippedPercent: 10,
    weakCoveragePercent: 50,
    strongCoveragePercent: 80,
    changedCoveragePercent: 80,
  },
  failOn: 'critical',
  minConfidence: 'medium',
  run: { suites: [], exclude: [] },
  prune: { runDir: 'tmp' },
  smoke: {
    scoringWeights: { criticality: 0.3, speed: 0.25, stability: 0.25, independence: 0.1, coverageValue: 0.1 },
    timeBudgets: { T0: 180, T1: 600, T2: 3600 },
    criticalFlows: [],
    testDirs: {},
    driveFolderId: null,
    overrides: {},
  },
};

const settingsOf = (files, options) => loadSettings(writeProject(files), options);
const json = (config) => ({ 'testworth.config.json': config });

const WITHOUT_CONFIG = {
  'an empty folder': {},
  'an empty YAML file': { 'testworth.config.yaml': '# nothing yet\n' },
  'a package.json that only depends on testworth': { 'package.json': { devDependencies: { testworth: '1' } } },
  'a broken package.json': { 'package.json': '{ not json' },
};
for (const [name, files] of Object.entries(WITHOUT_CONFIG)) {
  test(`${name} gives the defaults`, async () => {
    assert.deepEqual(await settingsOf(files), DEFAULTS);
  });
}

const PLACES = {
  JSON: json({ $schema: 'schema.json', version: 1, failOn: 'high' }),
  'JSON with a BOM': json('\uFEFF{ "failOn": "high" }'),
  '.yaml': { 'testworth.config.yaml': 'failOn: high' },
  '.yml': { 'testworth.config.yml': 'failOn: high' },
  'package.json': { 'package.json': { testworth: { failOn: 'high' } } },
};
for (const [name, files] of Object.entries(PLACES)) {
  test(`the config is read from ${name}`, async () => {
    assert.deepEqual(await settingsOf(files), { ...DEFAULTS, failOn: 'high' });
  });
}

test('every key reaches the settings', async () => {
  const config = {
    tests: ['checks/**'],
    sources: ['src/test/**'],
    coverage: ['out/*.info'],
    ignore: ['legacy/**'],
    layers: { e2e: ['flows/**'] },
    rules: { 'todo-test': 'off' },
    assertions: ['ensure*'],
    thresholds: {
      sleepMs: 0,
      skippedPercent: 25,
      weakCoveragePercent: 30,
      strongCoveragePercent: 90,
      changedCoveragePercent: 70,
    },
    failOn: 'never',
    minConfidence: 'low',
    run: { suites: [{ name: 'e2e', command: ['make', 'e2e'], results: ['out/*.xml'] }], exclude: ['cypress'] },
    prune: { runDir: 'out/audits' },
    smoke: { ...DEFAULTS.smoke, timeBudgets: { T0: 60, T1: 300, T2: 900 }, driveFolderId: 'reports' },
  };
  assert.deepEqual(await settingsOf(json(config)), config);
});

test('overrides win over the file, whether a rule is named by id or by alias', async () => {
  const files = { 'testworth.config.yaml': 'failOn: low\nrules:\n  audit/T1: off\n  todo-test: off\n' };
  assert.deepEqual(await settingsOf(files, { failOn: 'high', rules: { 'audit/T3': 'medium' } }), {
    ...DEFAULTS,
    failOn: 'high',
    rules: { 'focused-test': 'off', 'todo-test': 'medium' },
  });
});

test('a named config replaces the one in the root', async () => {
  const root = writeProject({ ...json({ failOn: 'low' }), 'ci/strict.yaml': 'thresholds: { sleepMs: 100 }' });
  assert.deepEqual(await loadSettings(root, { config: join(root, 'ci/strict.yaml') }), {
    ...DEFAULTS,
    thresholds: { ...DEFAULTS.thresholds, sleepMs: 100 },
  });
});

const BAD_CONFIGS = [
  [{ ignroe: [] }, 'unknown key "ignroe". Did you mean "ignore"?'],
  [{ thresholds: { sleep: 1 } }, 'unknown key "thresholds.sleep". Did you mean "sleepMs"?'],
  [{ prune: { rundir: 'out' } }, 'unknown key "prune.rundir". Did you mean "runDir"?'],
  [{ layers: { smoke: [] } }, 'unknown key "layers.smoke". Use one of: unit, integration, e2e.'],
  [{ rules: { 'no-asertion': 'off' } }, 'unknown rule "no-asertion". Did you mean "no-assertion"?'],
  [{ rules: { toString: 'off' } }, 'unknown rule "toString". `testworth rules` lists them.'],
  [{ failOn: 'hgih' }, 'failOn cannot be "hgih". Did you mean "high"?'],
  [{ version: 2 }, 'version cannot be 2. Use one of: 1.'],
  [{ ignore: 'legacy' }, 'ignore: expected array, received string.'],
  [{ thresholds: { skippedPercent: 101 } }, 'thresholds.skippedPercent: expected number to be <=100.'],
  [[], 'the config: expected object, received array.'],
];
for (const [config, problem] of BAD_CONFIGS) {
  test(`${JSON.stringify(config)} is refused`, async () => {
    await assert.rejects(settingsOf(json(config)), {
      name: 'InputError',
      message: `testworth.config.json: ${problem}`,
    });
  });
}

const BAD_INPUTS = {
  'broken JSON': [json('{ "ignore": '), {}, /^testworth\.config\.json is not valid JSON: /],
  'broken YAML': [
    { 'testworth.config.yaml': 'a: [1\nb: 2' },
    {},
    /^testworth\.config\.yaml is not valid YAML: .*line 2/,
  ],
  'a broken package.json with the key': [
    { 'package.json': '{ "testworth": {' },
    {},
    /^package\.json is not valid JSON/,
  ],
  'a folder in place of the file': [{ 'testworth.config.json/a': '' }, {}, /^cannot read testworth\.config\.json: /],
  'two configs': [{ ...json({}), 'package.json': { testworth: {} } }, {}, /testworth\.config\.json and package\.json/],
  'a missing named config': [{}, { config: join(import.meta.dirname, 'absent.json') }, /absent\.json does not exist/],
  'a gate that is no severity': [{}, { failOn: 3 }, /^failOn cannot be this number\. Use one of: critical, /],
  'an unknown confidence': [{}, { minConfidence: 'lwo' }, /^minConfidence cannot be "lwo"\. Did you mean "low"\?$/],
  'a command as one string': [
    json({ run: { suites: [{ name: 'a', command: 'npm test' }] } }),
    {},
    /command: write it as a list/,
  ],
  'a mistyped key of a suite': [
    json({ run: { suites: [{ name: 'a', command: ['a'], result: [] }] } }),
    {},
    /Did you mean "results"/,
  ],
  'a suite outside the root': [
    json({ run: { suites: [{ name: 'a', command: ['a'], directory: '../b' }] } }),
    {},
    /inside the root/,
  ],
  'two suites of one name': [
    json({ run: { suites: ['a', 'b'].map((word) => ({ name: 'a', command: [word] })) } }),
    {},
    /two suites have one name/,
  ],
  'rules as a list': [{}, { rules: ['todo-test'] }, /^rules must map each rule id/],
  'an unknown rule level': [
    {},
    { rules: { 'todo-test': 'of' } },
    /^rule todo-test cannot be "of"\. Did you mean "off"/,
  ],
};
for (const [name, [files, options, message]] of Object.entries(BAD_INPUTS)) {
  test(`${name} is an input error`, async () => {
    await assert.rejects(settingsOf(files, options), { name: 'InputError', message });
  });
}
