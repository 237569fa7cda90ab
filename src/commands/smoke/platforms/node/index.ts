/** Vitest, Jest and the other JavaScript runners. */
import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import { pathIn } from '../../../../model/paths.js';
import { membershipOf } from '../../ci/membership.js';
import { scriptedTiers, stepOf } from '../../ci/selection.js';
import { type PlatformSupport, runningAt, type WorkflowStep } from '../support.js';
import { homeFinder } from './homes.js';
import { binPath, managerOf } from './managers.js';
import { invocationOf, takenBy } from './runners.js';
import { nodeLaunches } from './select.js';

function setUpFor(layout: Layout, files: InventoryFile[]): WorkflowStep[] {
  const homes = files.map(homeFinder(layout));
  const installs = homes
    .map(({ directory }) => managerOf(layout, directory))
    .filter(({ directory }) => layout.has(pathIn(directory, 'package.json')))
    .map(({ directory, install }) => ({ directory, words: install }));
  const tools = new Set([...installs.map(({ words }) => words[0]), ...homes.map(({ runner }) => runner)]);
  const browsers = homes
    .filter(({ runner }) => runner === 'playwright')
    .map(({ directory }) => {
      const { exec } = managerOf(layout, directory);
      return { directory, words: [...(exec.length > 0 ? exec : ['npx']), 'playwright', 'install', '--with-deps'] };
    });
  const pinned = ['.nvmrc', '.node-version'].find((name) => layout.has(name));
  return [
    { uses: 'actions/setup-node@v4', with: pinned ? { 'node-version-file': pinned } : { 'node-version': 'lts/*' } },
    ...(tools.has('pnpm') || tools.has('yarn') ? [{ run: 'npm install --global --force corepack' }] : []),
    ...(tools.has('bun') || tools.has('bun:test') ? [{ uses: 'oven-sh/setup-bun@v2' }] : []),
    ...(tools.has('deno') ? [{ uses: 'denoland/setup-deno@v2' }] : []),
    ...stepOf('Install', [...installs, ...browsers]),
  ];
}

export const node: PlatformSupport = {
  membership(layout, files, commands) {
    const homeOf = homeFinder(layout);
    return membershipOf(commands, ({ words, directory }) => {
      const invocation = invocationOf(words);
      if (!invocation) return undefined;
      const own = files.filter((file) => homeOf(file).runner === invocation.runner);
      return { runner: invocation.runner, files: takenBy(invocation, directory, own) };
    });
  },
  generate(files, generation) {
    const { layout } = generation;
    const scheduled = runningAt('T2', files);
    const homeOf = homeFinder(layout);
    const prelude = [binPath(scheduled.map((file) => homeOf(file).directory))];
    const unknown = scheduled.filter((file) => homeOf(file).runner === '');
    return {
      ...scriptedTiers('node', files, generation, (selected) => nodeLaunches(layout, selected, files), prelude),
      setUp: setUpFor(layout, scheduled),
      notes: [
        'Commit the scripts in node/, and add to the workflow any build or service that the tests need.',
        ...unknown.map(({ file }) => `No runner is known for ${file}, so no script runs it.`),
      ],
    };
  },
};
