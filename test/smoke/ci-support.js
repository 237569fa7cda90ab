import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ciCommands, workflowFor } from '../../dist/commands/smoke/ci/index.js';
import { supportFor } from '../../dist/commands/smoke/platforms/index.js';
import { scoreFiles } from '../../dist/commands/smoke/score/index.js';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';

async function open(root, platform) {
  const workspace = await openWorkspace({ root, cwd: root });
  const options = { settings: workspace.settings.smoke, platforms: [platform], results: [] };
  const { files } = await scoreFiles(workspace, options);
  return { layout: workspace.layout, files, support: await supportFor(platform) };
}

export async function commandsIn(root) {
  const { layout } = await openWorkspace({ root, cwd: root });
  return ciCommands(layout).map(({ directory, words }) => [directory, ...words]);
}

export async function membersIn(root, platform) {
  const { layout, files, support } = await open(root, platform);
  return Object.fromEntries(support.membership(layout, files, ciCommands(layout)).plans);
}

/** Writes a platform's files into ci-smoke, and returns them by path. `tierOf` stands in for the plan. */
export async function generateIn(root, platform, tierOf) {
  const { layout, files, support } = await open(root, platform);
  const plan = { currentPlan: null, pinned: true, rationale: '' };
  const planned = files.map((file) => ({ ...file, ...plan, methods: file.tests.length, tier: tierOf(file.file) }));
  const generated = support.generate(planned, { layout, outDir: 'ci-smoke', gradleStyle: 'filter' });
  const written = [...generated.files, workflowFor(platform, generated, [])];
  for (const { path, content } of written) {
    mkdirSync(dirname(join(root, 'ci-smoke', path)), { recursive: true });
    writeFileSync(join(root, 'ci-smoke', path), content);
  }
  return Object.fromEntries(written.map(({ path, content }) => [path, content]));
}
