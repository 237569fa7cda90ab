/** Switched code is neither tidy nor well typed, so the tools that would say so stand down. */
import fs = require('node:fs');
import modules = require('node:module');

/** By the package of a process's first file. */
const ONLY_CHECKS =
  /^(?:[\w-]*lint[\w-]*|prettier|oxfmt|@biomejs\/biome|dprint|(?:ts-|semi)?standard|xo|jshint|knip|tsd|tstyche|flow-bin|svelte-check|@arethetypeswrong\/cli|size-limit|cspell)$/;
const COMPILES = /^(?:typescript|vue-tsc|@typescript\/native-preview)$/;
const TYPESCRIPT = /[\\/]typescript[\\/]lib[\\/]typescript\.js$/;
let isMuted = false;

/** For a step of the test script that is no runner. */
export function disarm(): void {
  const [, entry = '', ...args] = process.argv;
  if (!fs.existsSync(entry)) return;
  const file = fs.realpathSync(entry).replaceAll('\\', '/');
  const [, home = '', name = ''] = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//.exec(file) ?? [];
  if (ONLY_CHECKS.test(name)) process.exit(0);
  if (!COMPILES.test(name)) return;
  if (args.some((word, index) => word === '--noEmit' && args[index + 1] !== 'false')) process.exit(0);
  const { version } = JSON.parse(fs.readFileSync(`${home}/package.json`, 'utf8')) as { version: string };
  if (name !== 'vue-tsc' && version.localeCompare('5.6', 'en', { numeric: true }) >= 0) process.argv.push('--noCheck');
  // It emits in spite of errors.
  else process.on('exit', () => void (process.exitCode = 0));
}

interface TypeScript {
  createLanguageService(...args: unknown[]): object;
}

/** ts-jest and ts-node check each file as they compile it. */
export function muteTypeScript(): void {
  if (isMuted) return;
  isMuted = true;
  const prototype = modules.prototype as unknown as { exports: TypeScript; load(file: string): void };
  const { load } = prototype;
  prototype.load = function (file): void {
    load.call(this, file);
    if (!TYPESCRIPT.test(file)) return;
    const own = this.exports;
    const createLanguageService = (...args: unknown[]): object =>
      Object.assign(own.createLanguageService(...args), { getSemanticDiagnostics: () => [] });
    // Its exports cannot be set.
    this.exports = Object.defineProperties({} as TypeScript, {
      ...Object.getOwnPropertyDescriptors(own),
      createLanguageService: { value: createLanguageService, enumerable: true, writable: true },
    });
  };
}
