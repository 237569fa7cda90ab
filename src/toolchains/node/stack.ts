import { languageOf } from '../../model/file-names.js';
import type { FileTree } from '../../model/file-tree.js';
import { recordOf, stringsOf, valueAt } from '../manifests.js';
import { pathIn } from '../../model/paths.js';
import { invocationsIn, RUNNERS } from './runners.js';
import { readRunnerSettings } from './settings.js';
import type { Stack } from '../stack.js';

const CONFIGS: Record<string, RegExp> = {
  vitest: /^vitest\.(?:.+\.)?(?:config|workspace)\./,
  jest: /^jest\.(?:.+\.)?config\./,
  mocha: /^\.mocharc/,
  playwright: /^playwright\b.*\.config\./,
  cypress: /^cypress\.(?:config\.|json$)/,
  ava: /^ava\.config\./,
};

function runnersOf(directory: string, manifest: Record<string, unknown>, tree: FileTree): string[] {
  const dependencies = { ...recordOf(manifest.dependencies), ...recordOf(manifest.devDependencies) };
  const started = stringsOf(Object.values(recordOf(manifest.scripts))).flatMap(invocationsIn);
  const runners = RUNNERS.filter(
    ({ id, packages }) =>
      id in manifest ||
      packages.some((name) => name in dependencies) ||
      started.some(({ runner }) => runner === id) ||
      (CONFIGS[id] !== undefined && tree.namedIn(directory, CONFIGS[id]).length > 0),
  );
  return runners.map(({ id }) => id);
}

export const node: Stack = {
  family: 'node',
  marker: /^package\.json$/,
  read(directory, manifests, outer) {
    const { tree } = manifests;
    const manifest = recordOf(manifests.json(pathIn(directory, 'package.json')));
    const keys = Object.keys(manifest);
    // `{ "type": "module" }` only tells Node how to load the files of a folder.
    if (outer && keys.length === 1 && keys[0] === 'type') return undefined;
    const isTypeScript =
      tree.has(pathIn(directory, 'tsconfig.json')) ||
      (outer?.stack === 'node-ts' && tree.filesBelow(directory).some((path) => languageOf(path) === 'typescript'));
    return {
      stack: isTypeScript ? 'node-ts' : 'node-js',
      name: stringsOf(valueAt(manifest, 'name'))[0],
      get frameworks() {
        return runnersOf(directory, manifest, tree);
      },
      runnerSettings: () => readRunnerSettings(directory, manifest, manifests),
    };
  },
};
