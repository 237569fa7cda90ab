/** Starts the recorder, in every Node process and thread below a test script. */
import fs = require('node:fs');
import modules = require('node:module');
import threads = require('node:worker_threads');
import inject = require('../inject.cjs');
import steer = require('../steer.cjs');
import children = require('./children.cjs');
import loaders = require('./loaders.cjs');
import log = require('./log.cjs');
import offsets = require('./offsets.cjs');
import opened = require('./opened.cjs');
import runners = require('./runners.cjs');
import runtime = require('./runtime.cjs');
import stores = require('./stores.cjs');

const JEST = /[\\/]node_modules[\\/](?:\.bin[\\/]jest$|jest(?:-cli|-worker)?[\\/])/;
const MOCHA = /[\\/]node_modules[\\/](?:\.bin[\\/]_?mocha$|mocha[\\/])/;
/** These load the project's code themselves, if at all, and a thread for Node's hooks would slow each of them down. */
const OWN_LOADER = /[\\/](?:vitest|tinypool|npm|npx|pnpm|yarn)(?:$|[\\/](?:bin|dist)[\\/]|\.[cm]?js$)/;
/** Names a file of node:test's that Node runs without `--test`, to the process that starts again with a reporter. */
const DIRECT = 'TESTWORTH_DIRECT';
let hasStarted = false;
let followsTests = false;

/** For code outside any vm context. */
export function hitOfThread(): typeof runtime.hit {
  return followsTests && JEST.test(process.argv[1] ?? '') ? runtime.hitOutside : runtime.hit;
}

export function start(settings: log.Settings): void {
  if (hasStarted || !fs.existsSync(settings.folder)) return;
  hasStarted = true;
  const parent = children.takeLink(settings);
  // Node's own thread for hooks.
  if (!threads.isMainThread && !parent) return;
  const [, entry = ''] = process.argv;
  followsTests = !children.isBelowTest(parent);
  log.open(settings, parent);
  loaders.watch(settings, followsTests, hitOfThread());
  const isRunner = process.execArgv.includes('--test');
  if (!followsTests || !(isRunner || JEST.test(entry) || OWN_LOADER.test(entry))) loaders.watchEsModules(settings);
  // Mocha then imports ES modules, as it does on any older Node.
  if (!loaders.seesRequiredModules && !settings.origin && MOCHA.test(entry))
    Reflect.defineProperty(process.features, 'require_module', { value: false });
  children.watch(settings, parent);
  if (!settings.origin) {
    opened.watch(settings, !followsTests);
    stores.watch();
    offsets.keepCoverage(settings);
  }
  modules.syncBuiltinESMExports();
  process.on('exit', runtime.endSpan);
  if (followsTests && threads.isMainThread) followNodeTest(entry);
}

function followNodeTest(entry: string): void {
  const isDirect = process.env[DIRECT] === entry;
  if (isDirect) delete process.env[DIRECT];
  if (/test-isolation[= ]none/.test(process.execArgv.join(' '))) runners.followNodeTest(null);
  else if (isDirect || (process.env.NODE_TEST_CONTEXT && entry)) runners.followNodeTest(entry);
}

export function followMocha(entry: string): void {
  if (followsTests) runners.followMocha(entry);
}

export function hook(runner: inject.Start, settings: log.Settings): void {
  // A script that sets NODE_OPTIONS has dropped the recorder's preload.
  start(settings);
  if (runner.runner === 'node:test' && runner.entry) process.env[DIRECT] = process.argv[1];
  if (runner.runner === 'mocha')
    steer.addFlags(runner, `--require=${steer.callerOf(runner, __filename, 'followMocha', runner.entry)}`);
}

/** Makes the recorder's folder, and returns the variable that starts it. */
export function install(settings: log.Settings, env: NodeJS.ProcessEnv): Record<string, string> {
  inject.writeIn(
    settings.folder,
    'preload.cjs',
    `require(${JSON.stringify(__filename)}).start(${JSON.stringify(settings)});\n`,
  );
  return { NODE_OPTIONS: children.optionsWith(settings, env) };
}
