import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answersFor } from './support.js';

function assertLayers(layer, paths, others = []) {
  const expected = Object.fromEntries(paths.map((path) => [path, layer]));
  const files = Object.fromEntries(others.map((path) => [path, '']));
  assert.deepEqual(answersFor(expected, 'declaredLayerOf', files), expected);
}

test('end-to-end folders and names', () => {
  assertLayers('e2e', [
    'e2e/a.spec.ts',
    'src/a.e2e-spec.ts',
    'apps/web-e2e/a.spec.ts',
    'cypress/integration/a.js',
    'tests/system/test_a.py',
    'tests/uat/test_a.py',
    'spec/features/a_spec.rb',
    'AppUITests/A.swift',
  ]);
});

test('integration folders, names and conventions', () => {
  assertLayers(
    'integration',
    [
      'tests/integration/system/test_a.py',
      'src/a.integration.test.ts',
      'pkg/db_integration_test.go',
      'integration/api_test.go',
      'src/test/java/a/OrderAPIIT.java',
      'app/src/androidTest/kotlin/A.kt',
      'spec/requests/a_spec.rb',
      'tests/api.rs',
      'Shop.IntegrationTests/A.cs',
    ],
    ['Cargo.toml', 'integration/helpers.go'],
  );
});

test('below a unit folder, a layer name is a topic', () => {
  assertLayers('unit', ['tests/unit/system/test_a.py', 'tests/unit/integration/test_a.py']);
});

test('production code with the name of a layer does not move its tests', () => {
  assertLayers(
    undefined,
    [
      'pkg/system/disk_test.go',
      'pkg/integration/integration_test.go',
      'src/integration/__tests__/a.ts',
      'tests/system/test_usage.py',
      'tests/integration/test_slack.py',
      'src/test/java/a/integration/RetryTest.java',
      'src/test/java/a/SlackIntegrationTest.java',
      'src/slack.integration.spec.ts',
      'Tests/ChartsUITests/A.swift',
      'Shop.UI.Tests/A.cs',
      'src/io/tests/a.rs',
    ],
    [
      'pkg/system/disk.go',
      'pkg/integration/integration.go',
      'src/integration/a.ts',
      'shop/system/disk.py',
      'shop/integration/slack.py',
      'src/main/java/a/integration/Client.java',
      'src/main/java/a/SlackIntegration.java',
      'src/slack.integration.ts',
      'Sources/ChartsUI/A.swift',
      'Cargo.toml',
    ],
  );
});

test('Rails system specs stay end-to-end beside a namespace called system', () => {
  assertLayers('e2e', ['spec/system/health_spec.rb'], ['app/controllers/system/health.rb']);
});

test('configured layers', () => {
  const expected = { 'test/api/a.js': 'integration', 'e2e/pure.spec.js': 'unit', 'test/a.js': undefined };
  const layers = { integration: ['test/api'], unit: ['**/pure.*'] };
  assert.deepEqual(answersFor(expected, 'configuredLayerOf', {}, { layers }), expected);
});
