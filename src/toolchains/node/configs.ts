/** The configs of the JavaScript runners. Everything that looks for one, or reads one, does it here. */
import { memoised } from '../../model/memo.js';
import { nameOf, pathIn } from '../../model/paths.js';
import { type Manifests, recordOf } from '../manifests.js';
import { COMPUTED, type ConfigData, configDataOf, parseConfig } from './config-data.js';

export interface Config {
  runner: string;
  path: string;
  /** The runner finds it without being told. */
  isUsual: boolean;
}

/** Any file that may be one. Its first group that matches names the tool. */
const MAY_BE_ONE =
  /(?:^|\/)(?:(jest|vite(?:st)?|playwright|cypress|ava|karma|wdio)(?:[.-][\w.-]+)?[.-](?:config|conf|workspace|projects)(?:[.-][\w-]+)*\.(?:[cm]?[jt]s|json)|(jest|jasmine)(?:[.-][\w.-]+)?\.json|spec\/support\/(jasmine)\.m?js|\.(mocha)rc(?:\.\w+)?|(mocha)\.opts|(cypress)\.json)$/;
const SURELY_ONE = /\.(?:config|workspace|projects)\.\w+$|^\.mocharc|^cypress\.json$/;
const USUAL = /^\w+\.(?:config|workspace|projects)\.\w+$|^\.mocharc/;
const UNREADABLE = configDataOf(COMPUTED);

/** By their names alone, so those of Vite are among them. */
export function configsAmong(paths: readonly string[], directory: string): Config[] {
  return paths.flatMap((path) => {
    const tool = MAY_BE_ONE.exec(path)?.slice(1).find(Boolean);
    if (!tool) return [];
    const name = nameOf(path);
    const isUsual = tool === 'jasmine' || (USUAL.test(name) && path === pathIn(directory, name));
    return { runner: tool === 'vite' ? 'vitest' : tool, path, isUsual };
  });
}

/** Those of a folder whose names leave no doubt. */
export function configsIn(directory: string, { tree }: Manifests): Config[] {
  return configsAmong(tree.namedIn(directory, SURELY_ONE), directory);
}

export function isOfVite({ path }: Config): boolean {
  return /^vite[.-]/.test(nameOf(path));
}

/** Vitest reads Vite's config only where it has none of its own. */
export function isForTests(config: Config, directory: string, manifests: Manifests): boolean {
  if (!isOfVite(config)) return true;
  const hasOwn = manifests.tree.namedIn(directory, /^vitest\.config\./).length > 0;
  return !hasOwn && /\btest\s*[:,]|vitest/.test(manifests.text(config.path));
}

export function readManifest(directory: string, manifests: Manifests): Record<string, unknown> {
  return recordOf(manifests.json(pathIn(directory, 'package.json')));
}

function dataIn(path: string, manifests: Manifests): ConfigData | undefined {
  if (/\.[cm]?[jt]s$|\.mocharc\.jsonc?$/.test(path)) return manifests.read(path, (text) => parseConfig(path, text));
  if (!/\.(?:json|ya?ml)$/.test(path)) return undefined;
  return configDataOf((path.endsWith('.json') ? manifests.json(path) : manifests.yaml(path)) ?? COMPUTED);
}

const parsed = memoised((manifests: Manifests, path: string): ConfigData => dataIn(path, manifests) ?? UNREADABLE);

export function readConfig(path: string, manifests: Manifests): ConfigData {
  return parsed(manifests, path);
}
