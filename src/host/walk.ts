import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { UnreadableError } from '../model/errors.js';
import { reasonOf } from './failure.js';
import { readSource } from './text.js';

const OPTIONS = { ignorecase: false, allowRelativePaths: true };

interface IgnoreFile {
  /** The folder that its patterns are relative to: empty, or ending in a slash. */
  prefix: string;
  patterns: Ignore;
}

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
      entries = readdirSync(join(root, prefix), { withFileTypes: true });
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
          rules.map((rule) => admitting(path, rule)),
        );
      else (entry.isSymbolicLink() ? found.links : found.files).push(path);
    }
  };
  visit(start === '' ? '' : `${start}/`, []);
  return found;
}

function readIgnoreFile(root: string, prefix: string, found: Walk): IgnoreFile[] {
  try {
    const text = readSource(join(root, prefix, '.gitignore'));
    const patterns = ignore(OPTIONS).add(text);
    return [{ prefix, patterns }];
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    found.warnings.push(`${prefix}.gitignore: ${error.message}`);
    return [];
  }
}

/** The innermost file that has a word on the path decides. */
function isIgnored(path: string, rules: IgnoreFile[]): boolean {
  for (const { prefix, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** When an inner file lets a folder back in, the outer pattern for that folder no longer covers its content. */
function admitting(folder: string, rule: IgnoreFile): IgnoreFile {
  const path = folder.slice(rule.prefix.length);
  if (!rule.patterns.ignores(path)) return rule;
  const literal = path.replace(/[\\*?[\]]/g, '\\$&');
  return { prefix: rule.prefix, patterns: ignore(OPTIONS).add(rule.patterns).add(`!/${literal}`) };
}
