/** Which runner's globals a file uses, in a project that may have several runners. */
import type { CodeFile } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';
import { FRAMEWORKS } from './frameworks.js';

const CYPRESS_SPEC = /\.cy\.\w+$|(?:^|\/)cypress\//;
const CYPRESS_COMMAND = /cy\.(?<=^[ \t]*cy\.)\w+\(/m;
/** The signs of the runners that have globals, the most telling first. */
const SIGNS: [RegExp, string[]][] = [
  [/\bvi\.\w+\(/, ['vitest']],
  [/\bjest\.\w+\(/, ['jest']],
  [/\bjasmine\.\w/, ['jasmine']],
  [/\bthis\.(?:timeout|skip|slow|retries)\(|^[ \t]*(?:before|after|context|suite)\(/m, ['mocha']],
  [/\)\.to[A-Z]\w+\(/, ['vitest', 'jest', 'jasmine']],
  [/^/, ['vitest', 'jest', 'mocha', 'jasmine']],
];

const known = new PerScope<{ runner: string | undefined }>();

function findRunner({ path, text, imports, frameworks }: CodeFile): string | undefined {
  const imported = FRAMEWORKS.find(
    (framework) => frameworks.includes(framework.id) && imports.some(({ module }) => framework.imports?.test(module)),
  );
  if (imported) return imported.id;
  if (CYPRESS_COMMAND.test(text) || (frameworks.includes('cypress') && CYPRESS_SPEC.test(path))) return 'cypress';
  for (const [sign, ids] of SIGNS) {
    const id = frameworks.find((candidate) => ids.includes(candidate));
    if (id && sign.test(text)) return id;
  }
  return frameworks[0];
}

export function runnerOf(file: CodeFile): string | undefined {
  return (known.get(file.scope) ?? known.set(file.scope, { runner: findRunner(file) })).runner;
}

/** Whether the file uses a global that only this runner has. */
export function needsRunner({ text }: CodeFile, runner: string): boolean {
  return SIGNS.some(([sign, ids]) => ids.length === 1 && ids[0] === runner && sign.test(text));
}
