import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { diff } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

/** Production code and a test in each language, which no change here touches unless it says so. */
const CODE = {
  'src/cart.js': 'export const total = 1;\n',
  'src/cart.test.js': '',
  'shop/cart.py': 'total = 1\n',
  'tests/unit/test_cart.py': '',
  'tests/api/test_orders.py': '',
  'cart.go': 'package shop\n',
  'cart_test.go': 'package shop\n',
  'src/lib.rs': '',
  'Sources/Shop/Cart.swift': '',
  'Tests/ShopTests/CartTests.swift': '',
  'src/main/java/com/example/billing/Invoice.java': '',
  'src/test/java/com/example/InvoiceTest.java': '',
  'Shop/Billing/Invoice.cs': '',
  'Shop.Tests/InvoiceTests.cs': '',
  'lib/postage.rb': '',
  'spec/postage_spec.rb': '',
};

export const WORKFLOW = '.github/workflows/ci.yml';

/** A string is a step's command, and an object its keys. */
export function workflow(...steps) {
  const written = steps.map((step) =>
    Object.entries(typeof step === 'string' ? { run: step } : step)
      .map(([key, value]) => `${key}: ${value}`)
      .join('\n        '),
  );
  return `on: [pull_request]\njobs:\n  check:\n    steps:\n${written.map((step) => `      - ${step}\n`).join('')}`;
}

/** The shown findings of the rule. `after` holds the files that change, with null for one that is removed. */
export async function gatesOf(before, after) {
  const root = writeProject({ ...CODE, ...before });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], {
      cwd: root,
      stdio: 'pipe',
    });
  git('init');
  git('add', '-Af');
  git('commit', '-m', 'base');
  const entries = Object.entries(after);
  cpSync(writeProject(Object.fromEntries(entries.filter(([, text]) => text !== null))), root, { recursive: true });
  for (const [path, text] of entries) if (text === null) rmSync(join(root, path));
  const { findings } = await diff({ root, cwd: root, base: 'HEAD' });
  return findings.filter(({ rule, confidence }) => rule === 'gate-weakened' && confidence !== 'low');
}

/** `[-old-]` is only at the base, and `{+new+}` only at the head. Gives the severities that are found. */
export async function severitiesOf(file, text, others = {}) {
  const side = (gone, kept) => text.replaceAll(gone, '').replaceAll(kept, '$1');
  const [removed, added] = [/\[-(.*?)-\]/gs, /\{\+(.*?)\+\}/gs];
  const [before, after] = [side(added, removed), side(removed, added)];
  assert.notEqual(before, after);
  const findings = await gatesOf({ ...others, [file]: before }, { [file]: after });
  return findings.map(({ severity }) => severity).join();
}
