import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UnreadableError } from '../model/errors.js';
import { reasonOf } from './failure.js';
import { IgnoreFile } from './ignore-file.js';
import { onDisk } from './names.js';
import { readSource } from './text.js';

export interface Walk {
  files: string[];
  links: string[];
  warnings: string[];
}

/** Lists a folder of the root without git, by the .gitignore files in and below it. Enters no link. */
export function walk(root: string, start: string): Walk {
  const found: Walk = { files: [], links: [], warnings: [] };
  const visit = (prefix: string, inherited: IgnoreFile[]): void => {
    let entries: Dirent[];
    try {
      entries = readdirSync(onDisk(`${root}/${prefix}`), { withFileTypes: true });
    } catch (error) {
      found.warnings.push(`${prefix || './'}: cannot be read: ${reasonOf(error)}`);
      return;
    }
    const hasOwn = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const rules = hasOwn ? [...readIgnoreFile(root, prefix, found), ...inherited] : inherited;
    for (const entry of entries) {
      if (entry.name === '.git' || entry.name === 'node_modules') continue;
      const path = prefix + entry.name + (entry.isDirectory() ? '/' : '');
      if (isIgnored(path, rules)) continue;
      if (entry.isDirectory())
        visit(
          path,
          rules.map((rule) => rule.admitting(path)),
        );
      else (entry.isSymbolicLink() ? found.links : found.files).push(path);
    }
  };
  visit(start === '' ? '' : `${start}/`, []);
  return found;
}

function readIgnoreFile(root: string, prefix: string, found: Walk): IgnoreFile[] {
  try {
    return [new IgnoreFile(prefix, readSource(join(root, prefix, '.gitignore')))];
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    found.warnings.push(`${prefix}.gitignore: ${error.message}`);
    return [];
  }
}

/** The innermost file that has a word on the path decides. */
function isIgnored(path: string, rules: IgnoreFile[]): boolean {
  for (const rule of rules) {
    const ignored = rule.ignores(path);
    if (ignored !== undefined) return ignored;
  }
  return false;
}
