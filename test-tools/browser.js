import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { writeProject } from '../test/support/project.js';

/** These keep the browser from making connections of its own. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launchBrowser() {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('These tests need `chromium` on PATH (Debian: apt-get install chromium).');
  return chromium.launch({ executablePath, args: QUIET });
}

/** Opens HTML from a local file. `incidents` collects every other request, error, policy violation and dialog. */
export async function openPage(browser, html, options = {}) {
  const url = pathToFileURL(join(writeProject({ 'report.html': html }), 'report.html')).href;
  const page = await browser.newPage({ offline: true, ...options });
  const incidents = [];
  page.on('request', (request) => request.url() !== url && incidents.push(`request: ${request.url()}`));
  page.on('pageerror', (error) => incidents.push(`error: ${error.message}`));
  page.on('console', (message) => incidents.push(`console: ${message.text()}`));
  page.on('dialog', (dialog) => {
    incidents.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.goto(url);
  return { page, incidents };
}
