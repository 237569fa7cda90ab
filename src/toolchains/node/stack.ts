import { languageOf } from '../../model/file-names.js';
import type { FileTree } from '../../model/file-tree.js';
import { recordOf, stringsOf, valueAt } from '../manifests.js';
import { pathIn } from '../../model/paths.js';
import { readRunnerSettings } from './settings.js';
import type { Stack } from '../stack.js';

interface Runner {
  id: string;
  packages: string[];
  command: RegExp;
  config?: RegExp;
}

const RUNNERS: Runner[] = [
  { id: 'vitest', packages: ['vitest'], command: /\bvitest\b/, config: /^vitest\.(?:.+\.)?(?:config|workspace)\./ },
  {
    id: 'jest',
    packages: ['jest', '@jest/globals', 'ts-jest', 'jest-expo', 'react-scripts'],
    command: /\bjest\b/,
    config: /^jest\.(?:.+\.)?config\./,
  },
  { id: 'mocha', packages: ['mocha'], command: /\b_?mocha\b/, config: /^\.mocharc/ },
  { id: 'node:test', packages: [], command: /\b(?:node|tsx)\s(?:[^&|;\n]*\s)?--test(?![\w-])/ },
  {
    id: 'playwright',
    packages: ['@playwright/test'],
    command: /\bplaywright test\b/,
    config: /^playwright\b.*\.config\./,
  },
  { id: 'cypress', packages: ['cypress'], command: /\bcypress (?:run|open)\b/, config: /^cypress\.(?:config\.|json$)/ },
  { id: 'jasmine', packages: ['jasmine', 'jasmine-core'], command: /\bjasmine\b/ },
  { id: 'ava', packages: ['ava'], command: /(?:^|\s)ava(?:\s|$)/, config: /^ava\.config\./ },
];

function runnersOf(directory: string, manifest: Record<string, unknown>, tree: FileTree): string[] {
  const dependencies = { ...recordOf(manifest.dependencies), ...recordOf(manifest.devDependencies) };
  const scripts = stringsOf(Object.values(recordOf(manifest.scripts))).join('\n');
  const runners = RUNNERS.filter(
    ({ id, packages, command, config }) =>
      id in manifest ||
      packages.some((name) => name in dependencies) ||
      command.test(scripts) ||
      (config !== undefined && tree.namedIn(directory, config).length > 0),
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
