import { appendFileSync, cpSync, lstatSync, mkdtempSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { audit, testworth } from './contestants.js';
import { lastOutput, scratch } from './measure.js';

/** The test files of a folder, as one suite for each language. */
export function suitesOf(root) {
  testworth(['list', '--root', root, '--format', 'json'], { cwd: root });
  const byLanguage = new Map();
  for (const { file, language } of JSON.parse(lastOutput()).tests) {
    const key = language === 'typescript' ? 'javascript' : language;
    byLanguage.set(key, (byLanguage.get(key) ?? new Set()).add(file));
  }
  const isMixed = byLanguage.size > 1;
  byLanguage.delete('other');
  return [...byLanguage].map(([language, paths]) => {
    const files = [...paths];
    const megabytes = files.reduce((sum, file) => sum + statSync(join(root, file)).size, 0) / 1e6;
    const endings = new Set(files.map((file) => file.split('.').at(-1)));
    const scope = isMixed ? [...endings].flatMap((ending) => ['--files', `**/*.${ending}`]) : [];
    const label = `${basename(root)}, ${files.length} files, ${megabytes.toFixed(1)} MB`;
    return { root, language, files, megabytes, scope, label };
  });
}

const copies = new Map();

/** A copy whose files may be changed, with a cache of its own that a whole audit has filled. */
export function cachedCopy(original) {
  if (!copies.has(original)) {
    const folder = mkdtempSync(join(scratch, 'copy-'));
    const [root, cache] = [join(folder, 'root'), join(folder, 'cache')];
    // A link could lead a change back to the original.
    const filter = (path) => basename(path) !== 'node_modules' && !lstatSync(path).isSymbolicLink();
    cpSync(original, root, { recursive: true, preserveTimestamps: true, filter });
    audit(root, [], { cache });
    copies.set(original, { root, cache, change: (file) => appendFileSync(join(root, file), '\n') });
  }
  return copies.get(original);
}
