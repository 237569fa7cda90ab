import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageOf } from './plugins.js';

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  if (files.length === 0)
    throw new Error(`${name} has no licence file (${license}, ${author}). Leave it out of the bundle.`);
  return [`${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8').trim())].join('\n\n');
}

/** The licence of each package that has a module among these. */
export function licencesOf(moduleIds) {
  const folders = new Set(moduleIds.flatMap((id) => packageOf(id)?.folder ?? []));
  return `${[...folders]
    .map(noticeOf)
    .toSorted()
    .join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
