import type { Framework } from '../contract/conventions.js';

export const FRAMEWORKS: readonly Framework[] = [
  { id: 'vitest', imports: /^(?:vitest|vite-plus\/test|@effect\/vitest|@fast-check\/vitest)$/, focus: 'file' },
  { id: 'jest', imports: /^(?:@jest\/globals|@fast-check\/jest)$/, focus: 'file' },
  { id: 'mocha', imports: /^mocha$/, focus: 'run' },
  { id: 'node:test', imports: /^node:test$/, focus: 'file', focusNeeds: '--test-only' },
  {
    id: 'playwright',
    imports: /^(?:@playwright\/(?:test|experimental-ct-\w+)|playwright\/test)$/,
    focus: 'run',
    layer: 'e2e',
  },
  { id: 'cypress', imports: /^cypress(?:\/\w+)?$/, focus: 'file', layer: 'e2e' },
  { id: 'jasmine', imports: /^jasmine(?:-core)?$/, focus: 'run' },
  { id: 'ava', imports: /^(?:ava|@fast-check\/ava)$/, focus: 'file' },
  { id: 'bun:test', imports: /^bun:test$/, focus: 'file' },
  { id: 'deno', imports: /^(?:jsr:)?@std\/testing\/bdd$/, focus: 'file' },
  { id: 'tap', imports: /^(?:tap|tape)$/, focus: 'file' },
  { id: 'qunit', imports: /^qunit$/, focus: 'run' },
  { id: 'uvu', imports: /^uvu$/, focus: 'file' },
];

export const DRIVERS =
  /^(?:playwright(?:-core|-chromium)?|puppeteer(?:-core)?|selenium-webdriver|webdriverio|@wdio\/globals|detox|protractor|nightwatch|testcafe|appium)(?:\/|$)/;
