/** Keeps broken code away from the user's files. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Copy } from './copy.js';
import { REPOSITORY_VARIABLES } from './git.js';

/** Version managers and runners find what they have installed below the home folder, unless these say where it is. */
const TOOL_HOMES: [variable: string, folder: string][] = [
  ['COREPACK_HOME', '.cache/node/corepack'],
  ['PNPM_HOME', '.local/share/pnpm'],
  ['PNPM_HOME', 'Library/pnpm'],
  ['VOLTA_HOME', '.volta'],
  ['NODENV_ROOT', '.nodenv'],
  ['PYENV_ROOT', '.pyenv'],
  ['ASDF_DATA_DIR', '.asdf'],
  ['MISE_DATA_DIR', '.local/share/mise'],
  ['MISE_CONFIG_DIR', '.config/mise'],
  ['RUSTUP_HOME', '.rustup'],
  ['PLAYWRIGHT_BROWSERS_PATH', '.cache/ms-playwright'],
  ['PLAYWRIGHT_BROWSERS_PATH', 'Library/Caches/ms-playwright'],
  ['PUPPETEER_CACHE_DIR', '.cache/puppeteer'],
];
const USER_FOLDERS = /^(?:XDG_(?:CACHE|CONFIG|DATA|STATE)_HOME|(?:LOCAL)?APPDATA|npm_config_cache)$/;

function wrapperFor(scratch: string): string[] {
  if (process.platform === 'linux')
    return ['bwrap', '--ro-bind', '/', '/', '--dev', '/dev', '--bind', scratch, scratch, '--die-with-parent', '--'];
  const allowed = `(subpath ${JSON.stringify(scratch)}) (subpath "/dev")`;
  return ['sandbox-exec', '-p', `(version 1) (allow default) (deny file-write*) (allow file-write* ${allowed})`];
}

/** The words before a command that block its writes outside the folder. None where the system cannot. */
export function confinementTo(scratch: string): string[] {
  const wrapper = wrapperFor(scratch);
  return spawnSync(wrapper[0]!, [...wrapper.slice(1), 'true'], { stdio: 'ignore' }).status === 0 ? wrapper : [];
}

/** A home and a temporary folder in `scratch`, and the copy wherever a variable names the project. */
export function variablesIn(scratch: string, copy: Copy): NodeJS.ProcessEnv {
  const [home, temporary] = [join(scratch, 'home'), join(scratch, 'tmp')];
  for (const folder of [home, temporary]) mkdirSync(folder, { recursive: true });
  const variables: NodeJS.ProcessEnv = {};
  for (const [name, value] of Object.entries(process.env)) {
    if (USER_FOLDERS.test(name)) variables[name] = join(home, name);
    else if (REPOSITORY_VARIABLES.includes(name)) variables[name] = undefined;
    else if (value?.includes(copy.origin)) variables[name] = copy.redirected(value);
  }
  for (const [name, folder] of TOOL_HOMES)
    if (!process.env[name] && existsSync(join(homedir(), folder))) variables[name] = join(homedir(), folder);
  return { ...variables, HOME: home, USERPROFILE: home, TMPDIR: temporary, TMP: temporary, TEMP: temporary };
}
