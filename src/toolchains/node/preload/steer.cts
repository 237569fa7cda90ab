/** Part of testworth. The ways to change what a runner does, once its process has started. */
import path = require('node:path');
import inject = require('./inject.cjs');

type Start = inject.Start;

const VITEST_CONFIG = path.join(__dirname, 'vitest-config.cjs');

/** The runners take `--pass-with-no-tests` for `--passWithNoTests`. */
function spells(flag: RegExp, word = ''): boolean {
  const [name = ''] = word.split('=');
  return flag.test(name) || flag.test(name.replaceAll(/(?<=\w)-(\w)/g, (_, letter: string) => letter.toUpperCase()));
}

export function hasFlag({ args }: Pick<Start, 'args'>, flag: RegExp): boolean {
  return args.some((word) => spells(flag, word));
}

/** `options` are the flags that take a value. */
export function dropFlags(start: Start, switches: RegExp, options = /^$/): void {
  const takesNext = (word = '', next = ''): boolean =>
    !word.includes('=') && (spells(options, word) || (spells(switches, word) && /^(?:true|false)$/.test(next)));
  start.args = start.args.filter(
    (word, index, all) =>
      !(word.startsWith('-') && (spells(switches, word) || spells(options, word))) &&
      !(index > 0 && takesNext(all[index - 1], word)),
  );
}

/** Words after `--` are no flags. */
export function addFlags({ args }: Start, ...flags: string[]): void {
  args.splice(args.includes('--') ? args.indexOf('--') : args.length, 0, ...flags);
}

/** Vite loads a reporter itself, and refuses one outside the project, unless it is an ES module below `node_modules`. */
export function addVitestReporter(start: Start, module: string): void {
  if (!hasFlag(start, /^--reporters?$/)) {
    addFlags(start, '--reporter=default');
    addVitestReporter(start, callerOf(start, VITEST_CONFIG, 'configuredReporters', start.entry));
  }
  const text = `import { createRequire } from 'node:module';\nexport default createRequire(import.meta.url)(${JSON.stringify(module)});\n`;
  addFlags(start, `--reporter=${inject.writeIn(start.folder, `node_modules/${path.parse(module).name}.mjs`, text)}`);
}

/** Coverage thresholds are for the run that the project measures: no part of it, and no other. */
export function liftThresholds(start: Start): void {
  if (start.runner === 'vitest') addVitestReporter(start, callerOf(start, VITEST_CONFIG, 'withoutThresholds'));
  else if (start.runner === 'jest') {
    dropFlags(start, /^$/, /^--coverageThreshold$/);
    addFlags(start, '--coverageThreshold={}');
  } else if (start.runner === 'node:test') {
    start.nodeFlags = start.nodeFlags.filter((word) => !/^--test-coverage-(?:lines|branches|functions)=/.test(word));
  } else if (start.runner === 'coverage') {
    if (start.args.includes('check-coverage')) process.exit(0);
    dropFlags(start, /^--(?:check-coverage|100)$/);
    start.args.unshift('--check-coverage=false');
  }
}

interface Mocha {
  run(...args: unknown[]): unknown;
}

/** For a module that Mocha is told to require. Wraps the start of its run, and leaves its reporter alone. */
export function aroundMocha<Instance>(entry: string, wrap: (mocha: Instance, run: () => unknown) => unknown): void {
  if (process.env.MOCHA_WORKER_ID !== undefined) return;
  const loaded = require(path.join(entry, '../..')) as { default?: unknown };
  const { prototype } = (loaded.default ?? loaded) as { prototype: Mocha };
  const { run } = prototype;
  prototype.run = function (...args): unknown {
    return wrap(this as Instance, () => run.apply(this, args));
  };
}

/** Has a runner load a module that makes one call. Returns that module's path. */
export function callerOf(start: Start, module: string, name: string, ...args: unknown[]): string {
  // `import()` takes `module.exports = require(…)` for a re-export, and throws where the call returns nothing.
  const call = `const own = require(${JSON.stringify(module)});\nmodule.exports = own.${name}(...${JSON.stringify(args)}) ?? {};\n`;
  return inject.writeIn(start.folder, `${name}-${process.pid}.cjs`, call);
}

/** Nobody is there to end a watch. */
export function stopWatching(start: Start): void {
  const isWatch = (word: string): boolean =>
    /^--watch(?:All)?(?:=true)?$/.test(word) || (word === '-w' && start.runner !== 'jest');
  start.args = start.args.filter((word) => !isWatch(word));
  if (start.runner === 'node:test') start.nodeFlags = start.nodeFlags.filter((word) => word !== '--watch');
  if (start.runner === 'jest' && !hasFlag(start, /^--watchAll$/)) addFlags(start, '--watchAll=false');
  if (start.runner !== 'vitest') return;
  start.args = start.args.filter((word) => word !== '--ui');
  if (/^(?:watch|dev)$/.test(start.args[0] ?? '')) start.args[0] = 'run';
  else if (!hasFlag(start, /^(?:--)?run$|^--(?:no-)?watch$/)) addFlags(start, '--run');
}
