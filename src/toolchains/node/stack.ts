import { languageOf } from '../../model/file-names.js';
import { type Manifests, recordOf, stringsOf, valueAt } from '../manifests.js';
import { pathIn } from '../../model/paths.js';
import { configsIn, isOfVite, readManifest } from './configs.js';
import { searchesOf } from './searches.js';
import { invocationsIn, RUNNERS } from './runners.js';
import { readRunnerSettings } from './settings.js';
import type { Stack } from '../stack.js';

function runnersOf(directory: string, manifest: Record<string, unknown>, manifests: Manifests): string[] {
  const configs = configsIn(directory, manifests).filter((config) => !isOfVite(config));
  const dependencies = { ...recordOf(manifest.dependencies), ...recordOf(manifest.devDependencies) };
  const started = stringsOf(Object.values(recordOf(manifest.scripts))).flatMap(invocationsIn);
  const runners = RUNNERS.filter(
    ({ id, packages }) =>
      id in manifest ||
      packages.some((name) => name in dependencies) ||
      [...started, ...configs].some(({ runner }) => runner === id),
  );
  return runners.map(({ id }) => id);
}

export const node: Stack = {
  family: 'node',
  marker: /^package\.json$/,
  isLibrary(directory, manifests) {
    const manifest = readManifest(directory, manifests);
    return !manifest.private && !manifest.bin && ['exports', 'files', 'types', 'module'].some((key) => key in manifest);
  },
  read(directory, manifests, outer) {
    const { tree } = manifests;
    const manifest = readManifest(directory, manifests);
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
        return runnersOf(directory, manifest, manifests);
      },
      runnerSettings: () => readRunnerSettings(directory, manifest, manifests),
      searches: (owns) => searchesOf(directory, manifests, owns),
    };
  },
};
