import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { discoverReports } from '../../dist/evidence/coverage/discover.js';
import { layoutAt } from '../project/support.js';
import { writeProject } from '../support/project.js';

const filesAt = (paths) => Object.fromEntries(paths.map((path) => [path, path.endsWith('package.json') ? '{}' : '']));

test('finds the reports of the root and of each project, though git ignores them', () => {
  const reports = [
    '.coverage/coverage.json',
    'api/TestResults/3f2a/coverage.cobertura.xml',
    'app/build/reports/jacoco/test/jacocoTestReport.xml',
    'app/build/reports/kover/report.xml',
    'cover.out',
    'coverage/.resultset.json',
    'coverage/chrome/lcov.info',
    'coverage/coverage-final.json',
    'lcov.info',
    'reports/cobertura.xml',
    'service/target/site/jacoco/jacoco.xml',
    'target/tarpaulin/app-coverage.json',
    'web/coverage/clover.xml',
  ];
  const markers = ['api/Api.csproj', 'app/build.gradle', 'service/pom.xml', 'web/package.json'];
  const root = writeProject({ ...filesAt([...reports, ...markers]), '.gitignore': reports.join('\n') });
  assert.deepEqual(
    discoverReports(layoutAt(root)),
    reports.map((path) => join(root, path)),
  );
});

test('passes over other files, folders named like reports, and reports outside any usual place', () => {
  const root = writeProject(
    filesAt([
      '.coverage',
      'TestResults/results.xml',
      'coverage/.last_run.json',
      'coverage/lcov-report/coverage.json',
      'coverage/tmp/coverage-1.json',
      'docs/coverage.xml',
      'lcov.info/readme.md',
      'node_modules/x/coverage/lcov.info',
      'node_modules/x/package.json',
      'reports/junit.xml',
    ]),
  );
  assert.deepEqual(discoverReports(layoutAt(root)), []);
});

test('follows no link out of the root', () => {
  const outside = writeProject({ 'lcov.info': '' });
  const root = writeProject({ 'a.js': '' });
  symlinkSync(outside, join(root, 'coverage'));
  symlinkSync(join(outside, 'lcov.info'), join(root, 'lcov.info'));
  assert.deepEqual(discoverReports(layoutAt(root)), []);
});
