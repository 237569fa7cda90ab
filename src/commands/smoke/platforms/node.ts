/** Vitest, Jest and the other JavaScript runners. */
import { posix } from 'node:path';
import { readSource } from '../../../host/text.js';
import { append } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import { pathIn } from '../../../model/paths.js';
import type { InventoryFile } from '../../../model/smoke.js';
import { runnersOfFile } from '../../../toolchains/node/files.js';
import { takenBy } from '../../../toolchains/node/operands.js';
import { managerOf } from '../../../toolchains/node/packages.js';
import { preloadFile } from '../../../toolchains/node/preload-file.js';
import { invocationOf } from '../../../toolchains/node/runners.js';
import { type Selection, selectionsOf } from '../../../toolchains/node/select.js';
import { asArgument, type CommandLine, pathBelow } from '../../../toolchains/selection.js';
import { membershipOf } from '../ci/membership.js';
import { listedIn, scriptedTiers, stepOf } from '../ci/selection.js';
import { type Generation, type PlatformSupport, runningAt, type WorkflowStep } from './support.js';

/** They are copied beside the scripts, so that CI needs no testworth. */
const HELPERS = ['only.cjs', 'inject.cjs', 'steer.cjs', 'vitest-config.cjs'];

function setUpFor(layout: Layout, selections: Selection[]): WorkflowStep[] {
  const managers = selections.map(({ directory }) => managerOf(layout, directory));
  const installs = managers
    .filter(({ directory }) => layout.has(pathIn(directory, 'package.json')))
    .map(({ directory, install }) => ({ directory, words: install }));
  const tools = new Set([
    ...managers.map(({ name }) => name),
    ...selections.flatMap(({ words, files }) => [words[0], ...files.keys()]),
  ]);
  const browsers = selections
    .filter(({ files }) => files.has('playwright'))
    .map(({ directory }) => {
      const { name } = managerOf(layout, directory);
      const exec = name === 'pnpm' || name === 'yarn' ? [name, 'exec'] : ['npx'];
      return { directory, words: [...exec, 'playwright', 'install', '--with-deps'] };
    });
  const pinned = ['.nvmrc', '.node-version'].find((name) => layout.has(name));
  const version: Record<string, string> = pinned ? { 'node-version-file': pinned } : { 'node-version': 'lts/*' };
  return [
    // Its automatic cache fails the job where the root has no lock file.
    { uses: 'actions/setup-node@v7', with: { ...version, 'package-manager-cache': 'false' } },
    ...(tools.has('pnpm') || tools.has('yarn') ? [{ run: 'npm install --global --force corepack' }] : []),
    ...(tools.has('bun') || tools.has('bun:test') ? [{ uses: 'oven-sh/setup-bun@v2' }] : []),
    ...(tools.has('deno') ? [{ uses: 'denoland/setup-deno@v2' }] : []),
    ...stepOf('Install', [...installs, ...browsers]),
  ];
}

function commandLineOf({ directory, words, files }: Selection, { outDir }: Generation): CommandLine {
  if (files.size === 0) return { directory, words };
  const only = asArgument(posix.join(pathBelow(directory, ''), outDir, 'node/only.cjs'));
  const lists = [...files].flatMap(([runner, paths]) => [
    `--runner=${runner}`,
    ...paths.map((path) => asArgument(pathBelow(directory, path))),
  ]);
  return { directory, words: ['node', only, ...lists, '--', ...words] };
}

export const node: PlatformSupport = {
  membership(layout, files, commands) {
    const byRunner = new Map<string, InventoryFile[]>();
    for (const file of files)
      for (const runner of new Set([file.framework, ...runnersOfFile(layout, file.file)]))
        append(byRunner, runner, file);
    return membershipOf(commands, ({ words, directory }) => {
      const listed = new Set(listedIn({ words, directory }));
      if (listed.size > 0) return { runner: 'smoke tiers', files: files.filter(({ file }) => listed.has(file)) };
      const invocation = invocationOf(words);
      if (!invocation) return undefined;
      const own = byRunner.get(invocation.runner) ?? [];
      return { runner: invocation.runner, files: takenBy(invocation, directory, own) };
    });
  },
  generate(files, generation) {
    const { layout } = generation;
    const select = (chosen: readonly { file: string }[]): ReturnType<typeof selectionsOf> =>
      selectionsOf(
        layout,
        chosen.map(({ file }) => file),
      );
    const { selections, unplaced } = select(runningAt('T2', files));
    const tiers = scriptedTiers('node', files, generation, (chosen) =>
      select(chosen).selections.map((selection) => commandLineOf(selection, generation)),
    );
    const helpers = HELPERS.map((name) => ({ path: `node/${name}`, content: readSource(preloadFile(name)) }));
    return {
      ...tiers,
      files: [...tiers.files, ...helpers],
      helpers: helpers.map(({ path }) => path),
      unselected: unplaced,
      setUp: setUpFor(layout, selections),
      notes: [
        'Commit the files in node/, and add to the workflow any build or service that the tests need.',
        ...unplaced.map((file) => `No runner is known for ${file}, so no script runs it.`),
      ],
    };
  },
};
