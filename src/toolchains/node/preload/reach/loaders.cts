/** Stands wherever code is handed to V8: Node's two module loaders, and `vm`, which Vitest and Jest use. */
import modules = require('node:module');
import url = require('node:url');
import util = require('node:util');
import vm = require('node:vm');
import esm = require('./esm.cjs');
import instrument = require('./instrument.cjs');
import type { Settings } from './log.cjs';
import offsets = require('./offsets.cjs');
import probes = require('./probes.cjs');
import runners = require('./runners.cjs');
import runtime = require('./runtime.cjs');

/** What Vitest, and Jest before 30, put around a module. */
const WRAPPER = /^(?:'use strict';\s*async ?\([^)]*\) ?=> ?\{\{|\(\{"Object\.<anonymous>":function\([^)]*\)\{)/;
const { Script } = vm;
const { runInContext } = Script.prototype;
const equipped = new WeakSet<object>();

const { registerHooks } = modules as { registerHooks?(hooks: object): void };
/** Hooks on a thread of their own miss the imports of an ES module that is loaded with `require`. */
export const seesRequiredModules = registerHooks !== undefined;

type Hit = typeof runtime.hit;
type Options = { filename?: string; identifier?: string; context?: object; parsingContext?: object } | undefined;

/** A `let` is no property of the global object: checks for leaks miss it, and a sandbox does not slow it down. */
function equip(context: object | undefined, hit: Hit): object {
  const script = new Script(
    `let ${probes.PROBE}; [globalThis, Function.prototype, (hit) => { ${probes.PROBE} = hit; }]`,
  );
  const [globals, prototype, bind] = (context ? runInContext.call(script, context) : script.runInThisContext()) as [
    object,
    { toString(): string },
    (hit: Hit) => void,
  ];
  bind(hit);
  const apply = (toString: () => string, subject: unknown): string => {
    const text = Reflect.apply(toString, subject, []) as string;
    if (!text.includes(probes.PROBE)) return text;
    // Whoever reads a function depends on it, and may run it elsewhere.
    if (!probes.isReadByRunner(apply)) for (const [key, site] of probes.probesIn(text)) hit(key, site);
    return probes.withoutProbes(text);
  };
  prototype.toString = new Proxy(prototype.toString, { apply });
  return globals;
}

function watchVm(settings: Settings, followsTests: boolean): void {
  const globalsOf = new WeakMap<object, object>();
  const prepare = (code: string, context: object | undefined): void => {
    if (context && !equipped.has(context)) {
      equipped.add(context);
      globalsOf.set(context, equip(context, runtime.hit));
    }
    if (followsTests) runners.beforeModule(context ? globalsOf.get(context)! : globalThis, code);
  };
  const convert = (code: string, name: unknown): string => {
    const file = typeof code === 'string' && instrument.ownFile(settings, name);
    if (!file) return code;
    const head = WRAPPER.exec(code)?.[0] ?? '';
    const end = head ? code.lastIndexOf('\n}}') : code.length;
    offsets.noteWrapper(file, head.length);
    return (
      head +
      instrument.instrument(settings, file, code.slice(head.length, end), runners.sourceMapOf(name)) +
      code.slice(end)
    );
  };
  const isWatched = (code: string, converted: string, name: unknown): boolean =>
    settings.origin ? instrument.ownFile(settings, name) !== undefined : converted !== code;
  const ready = (code: string, options: Options, context: object | undefined): string => {
    const name = options?.filename ?? options?.identifier;
    const converted = convert(code, name);
    if (isWatched(code, converted, name)) prepare(code, context);
    return converted;
  };
  const own = vm as unknown as Record<string, (...args: unknown[]) => unknown>;
  const patch = (name: string, change: (code: string, ...rest: Options[]) => string): void => {
    const changed = ([code, ...rest]: unknown[]): unknown[] => [
      change(code as string, ...(rest as Options[])),
      ...rest,
    ];
    if (!own[name]) return;
    own[name] = new Proxy(own[name], {
      apply: (target, self, args) => Reflect.apply(target, self, changed(args)),
      construct: (target, args, heir) => Reflect.construct(target, changed(args), heir),
    });
  };
  patch('runInThisContext', (code, options) => ready(code, options, undefined));
  patch('runInContext', (code, context, options) => ready(code, options, context));
  patch('compileFunction', (code, _, options) => ready(code, options, options?.parsingContext));
  patch('SourceTextModule', (code, options) => ready(code, options, options?.context));
  // A script learns its context only when it runs.
  const sources = new WeakMap<object, string>();
  own.Script = new Proxy(own.Script!, {
    construct(target, [code, options], heir): object {
      const name = (options as Options)?.filename;
      const converted = convert(code as string, name);
      const script = Reflect.construct(target, [converted, options], heir) as object;
      if (isWatched(code as string, converted, name)) sources.set(script, code as string);
      return script;
    },
  });
  Script.prototype.runInContext = function (context, options): unknown {
    if (sources.has(this)) prepare(sources.get(this)!, context);
    return runInContext.call(this, context, options);
  };
}

function watchCommonJs(settings: Settings): void {
  const prototype = modules.prototype as unknown as Record<string, (...args: string[]) => unknown>;
  const compile = prototype['_compile']!;
  prototype['_compile'] = function (code, name, ...rest): unknown {
    const file = instrument.ownFile(settings, name);
    if (!file) return compile.call(this, code, name, ...rest);
    const result = compile.call(this, instrument.instrument(settings, file, code), name, ...rest);
    if (!seesRequiredModules && !settings.origin && util.types.isModuleNamespaceObject(this.exports)) runtime.doubt();
    return result;
  };
}

type Load = (url: string, context: unknown) => esm.Loaded;

export function watchEsModules(settings: Settings): void {
  esm.initialize(settings);
  if (registerHooks)
    registerHooks({
      load: (name: string, context: unknown, next: Load) => esm.instrumented(name, next(name, context)),
    });
  else modules.register?.(url.pathToFileURL(require.resolve('./esm.cjs')), { data: settings });
}

export function watch(settings: Settings, followsTests: boolean, hit: Hit): void {
  equip(undefined, hit);
  watchVm(settings, followsTests);
  watchCommonJs(settings);
}
