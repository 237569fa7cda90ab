import { posix } from 'node:path';
import type { Manifests } from '../manifests.js';
import { configDataOf } from './config-data.js';
import { configsIn, readConfig } from './configs.js';

interface PatternKeys {
  /** The ends of the key chains that name test files. */
  keys: string[];
  /** The key of the folder that the patterns start from. */
  base?: string;
}

const PATTERN_KEYS: Record<string, PatternKeys> = {
  vitest: { keys: ['test.include'], base: 'test.dir' },
  jest: { keys: ['testMatch', 'testRegex'], base: 'rootDir' },
  mocha: { keys: ['spec'] },
  playwright: { keys: ['testDir', 'testMatch'] },
  cypress: { keys: ['specPattern'] },
};

/** The patterns by which the JavaScript runners of a folder find tests, where they are literals. */
export function readRunnerSettings(
  directory: string,
  manifest: Record<string, unknown>,
  manifests: Manifests,
): Record<string, string[]> {
  const settings: Record<string, string[]> = {};
  const configs = configsIn(directory, manifests);
  for (const [runner, { keys, base }] of Object.entries(PATTERN_KEYS)) {
    // Most configs name no pattern, and need no parser.
    const mentionsOne = (text: string): boolean =>
      keys.some((key) => key.split('.').every((part) => text.includes(part)));
    const own = configs.filter((one) => one.runner === runner && mentionsOne(manifests.text(one.path)));
    for (const { literals } of [
      ...own.map(({ path }) => readConfig(path, manifests)),
      configDataOf(manifest[runner]),
    ]) {
      const lookup = (key: string): string[] =>
        literals.filter(({ keys: chain }) => `.${chain}`.endsWith(`.${key}`)).map(({ value }) => value);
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
