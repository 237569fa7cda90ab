import { takeInventory } from '../../dist/commands/smoke/inventory/index.js';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';

/** A project's layout and test files. `tiers` gives a tier by path, and the rest are T3. */
export async function planned(root, tiers = {}) {
  const workspace = await openWorkspace({ root, cwd: root });
  const { entries } = await takeInventory(workspace, {}, undefined);
  const files = entries.map(({ inventory }) => ({
    ...inventory,
    tier: tiers[inventory.file] ?? 'T3',
    currentPlan: null,
  }));
  return { layout: workspace.layout, files };
}

export const junit5Class = (type, { head = '', body = '' } = {}) =>
  `package shop;\nimport org.junit.jupiter.api.*;\n${head}class ${type} {\n  @Test void runs() {}\n  ${body}\n}`;

export const junit4Class = (type) =>
  `package shop;\nimport org.junit.Test;\npublic class ${type} {\n  @Test public void runs() {}\n}`;
