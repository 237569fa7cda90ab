import assert from 'node:assert/strict';
import { it } from 'node:test';
import { findProgram } from '../dist/host/programs.js';
import { countsOf, installedProject, itBehavesAsARunner, suitesIn } from './support/node-runners.js';

const header = "const { test: it, expect } = require('@playwright/test'); const { describe } = it;";
const manifest = { scripts: { test: 'playwright test' } };

itBehavesAsARunner({ framework: 'playwright', manifest, header, hasCoverage: false });

it('drives a browser, and counts a test that passes on a retry once', async () => {
  const quiet = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  const executablePath = findProgram('chromium');
  assert.ok(executablePath, 'This test needs `chromium` on PATH.');
  const launchOptions = { executablePath, args: ['--disable-gpu', '--no-first-run', ...quiet] };
  const config = { retries: 1, use: { offline: true, launchOptions } };
  const root = installedProject({
    'package.json': manifest,
    'playwright.config.js': `module.exports = ${JSON.stringify(config)};`,
    'e2e/page.spec.js': `${header}
      it('shows the price', async ({ page }) => {
        await page.setContent('<p>10</p>');
        await expect(page.locator('p')).toHaveText('10');
      });
      it('passes the second time', () => expect(it.info().retry).toBe(1));`,
  });
  assert.deepEqual((await suitesIn(root)).map(countsOf), ['playwright passed: 2 passed, 0 failed, 0 skipped']);
});
