import { posix } from 'node:path';
import { literalsIn } from './config-literals.js';
import { type Manifests, stringsOf, valueAt } from '../manifests.js';

interface RunnerConfig {
  file: RegExp;
  /** The runner's key in package.json. */
  manifestKey?: string;
  /** The ends of the key chains that name test files. */
  keys: string[];
  /** The key of the folder that the patterns start from. */
  base?: string;
}

const CONFIGS: RunnerConfig[] = [
  { file: /^vite(?:st)?\.(?:.+\.)?(?:config|workspace)\.[cm]?[jt]s$/, keys: ['test.include'], base: 'test.dir' },
  {
    file: /^jest\.(?:.+\.)?config\.(?:[cm]?[jt]s|json)$/,
    manifestKey: 'jest',
    keys: ['testMatch', 'testRegex'],
    base: 'rootDir',
  },
  { file: /^\.mocharc\.(?:[cm]?js|jsonc?|ya?ml)$/, manifestKey: 'mocha', keys: ['spec'] },
  { file: /^playwright\b.*\.config\.[cm]?[jt]s$/, keys: ['testDir', 'testMatch'] },
  { file: /^cypress\.config\.[cm]?[jt]s$/, keys: ['specPattern'] },
];

type Lookup = (key: string) => string[];

/** The patterns by which the JavaScript runners of a folder find tests, where they are literals. */
export function readRunnerSettings(
  directory: string,
  manifest: Record<string, unknown>,
  manifests: Manifests,
): Record<string, string[]> {
  const settings: Record<string, string[]> = {};
  for (const { file, manifestKey, keys, base } of CONFIGS) {
    const lookups = manifests.tree.namedIn(directory, file).map((path) => lookupIn(path, keys, manifests));
    if (manifestKey) lookups.push((key) => stringsOf(valueAt(manifest, manifestKey, key)));
    for (const lookup of lookups) {
      const [start = '.'] = base ? lookup(base) : [];
      for (const key of keys) {
        const name = key.slice(key.lastIndexOf('.') + 1);
        const values = lookup(key).map((value) => (name === 'testRegex' ? value : rebased(value, start)));
        if (values.length > 0) settings[name] = [...new Set([...(settings[name] ?? []), ...values])];
      }
    }
  }
  return settings;
}

function rebased(pattern: string, start: string): string {
  if (start === '.' || pattern.startsWith('!')) return pattern;
  return posix.join(start, pattern.replace('<rootDir>', '.'));
}

function lookupIn(path: string, keys: string[], manifests: Manifests): Lookup {
  if (/\.(?:json|ya?ml)$/.test(path) && !/^(?:.*\/)?\.mocharc\.json$/.test(path)) {
    const data = path.endsWith('.json') ? manifests.json(path) : manifests.yaml(path);
    return (key) => stringsOf(valueAt(data, key));
  }
  const literals = manifests.read(path, (text) => {
    const mentioned = keys.some((key) => key.split('.').every((part) => text.includes(part)));
    return mentioned ? literalsIn(path, text) : [];
  });
  return (key) =>
    (literals ?? []).filter(({ keys: chain }) => `.${chain}`.endsWith(`.${key}`)).map(({ value }) => value);
}
