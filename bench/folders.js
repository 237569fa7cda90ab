import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, lstatSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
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

/** The cache relies on a file's times only once they are two seconds old, as a real checkout's are. */
const SETTLE_MS = 2100;

const copies = new Map();

function namesIn(folder) {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Gives a function that drops all results, and the helpers that were added to the cache after this call. */
function forgetting(cache) {
  const helpers = join(cache, 'facts');
  const known = new Set(namesIn(helpers));
  return () => {
    rmSync(join(cache, 'outcomes'), { recursive: true, force: true });
    for (const name of namesIn(helpers)) if (!known.has(name)) rmSync(join(helpers, name));
  };
}

/** A git checkout of a copy, whose files may be changed, with a cache of its own that a whole audit has filled. */
export function cachedCopy(original) {
  if (!copies.has(original)) {
    const folder = mkdtempSync(join(scratch, 'copy-'));
    const [root, cache] = [join(folder, 'root'), join(folder, 'cache')];
    // A link could lead a change back to the original.
    const filter = (path) => !['node_modules', '.git'].includes(basename(path)) && !lstatSync(path).isSymbolicLink();
    cpSync(original, root, { recursive: true, preserveTimestamps: true, filter });
    for (const args of [['init'], ['add', '--all']]) execFileSync('git', args, { cwd: root, stdio: 'ignore' });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SETTLE_MS);
    audit(root, [], { cache });
    const change = (file) => appendFileSync(join(root, file), '\n');
    copies.set(original, { root, cache, change, forget: forgetting(cache) });
  }
  return copies.get(original);
}
