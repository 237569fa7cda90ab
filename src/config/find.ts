import { basename, join } from 'node:path';
import { exists } from '../host/exists.js';
import { readSource } from '../host/text.js';
import { InputError, UnreadableError } from '../model/errors.js';
import { isRecord } from './choices.js';

export const CONFIG_FILES = ['testworth.config.json', 'testworth.config.yaml', 'testworth.config.yml'];
const MANIFEST = 'package.json';

interface FoundConfig {
  /** How errors refer to it. */
  name: string;
  data: unknown;
}

async function parse(text: string, name: string): Promise<unknown> {
  const isYaml = /\.ya?ml$/i.test(name);
  try {
    return isYaml ? ((await import('yaml')).parse(text, { logLevel: 'error' }) ?? {}) : JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0]!.replace(/:$/, '');
    throw new InputError(`${name} is not valid ${isYaml ? 'YAML' : 'JSON'}: ${cause}`);
  }
}

async function fromFile(path: string, name: string): Promise<FoundConfig> {
  try {
    return { name, data: await parse(readSource(path), name) };
  } catch (error) {
    throw error instanceof UnreadableError ? new InputError(`cannot read ${name}: ${error.message}`) : error;
  }
}

async function fromManifest(path: string, name: string): Promise<FoundConfig | undefined> {
  const { data } = await fromFile(path, name);
  return isRecord(data) && 'testworth' in data ? { name: `${name} ("testworth")`, data: data.testworth } : undefined;
}

/** A broken package.json stops the audit only if it seems to hold the config. */
function mayHoldConfig(manifest: string): boolean {
  try {
    return exists(manifest) && /"testworth"\s*:\s*[^\s"]/.test(readSource(manifest));
  } catch (error) {
    if (error instanceof UnreadableError) return false;
    throw error;
  }
}

async function fromGivenPath(path: string): Promise<FoundConfig> {
  if (!exists(path)) throw new InputError(`the config file ${path} does not exist. Check the path.`);
  const found = basename(path) === MANIFEST ? await fromManifest(path, path) : await fromFile(path, path);
  if (!found) throw new InputError(`${path} has no "testworth" key. Add one, or name another config file.`);
  return found;
}

/** Reads the config at `path`, or else the one in the root. */
export async function findConfig(root: string, path: string | undefined): Promise<FoundConfig | undefined> {
  if (path !== undefined) return fromGivenPath(path);
  const present = CONFIG_FILES.filter((name) => exists(join(root, name)));
  const manifest = join(root, MANIFEST);
  const candidates = await Promise.all([
    ...present.map((name) => fromFile(join(root, name), name)),
    mayHoldConfig(manifest) ? fromManifest(manifest, MANIFEST) : undefined,
  ]);
  const found = candidates.filter((config) => config !== undefined);
  if (found.length > 1) {
    const names = found.map(({ name }) => name).join(' and ');
    throw new InputError(`there is more than one config: ${names}. Keep one, or choose with --config.`);
  }
  return found[0];
}
