/** Gives switched code the function that it calls, in this thread and in each of its vm contexts. */
import vm = require('node:vm');
import probes = require('../reach/probes.cjs');
import sites = require('./sites.cjs');

export const { SWITCH } = sites;

export interface Switch {
  isOn(site: string): boolean;
  /** The index of the stand-in that is on. */
  standInAt(site: string): number;
  /** A subject returns this value. */
  saw<Value>(site: string, value: Value): Value;
  /** A module begins or ends to load. */
  loads(step: 1 | -1): void;
}

const CALL = new RegExp(String.raw`${SWITCH}(\.value)?\(\s*(["'\`])(.*?#\d+)\2\s*\)`, 'g');
const VALUES = sites.STAND_INS.map(([text]) => `() => (${text})`).join();
const { Script } = vm;
const { runInContext } = Script.prototype;

/** A `let` is no property of the global object: checks for leaks miss it, and a sandbox does not slow it down. */
function equip(context: object | undefined, own: Switch): void {
  const script = new Script(`let ${SWITCH}; [Function.prototype, [${VALUES}], (own) => { ${SWITCH} = own; }]`);
  const [prototype, values, bind] = (context ? runInContext.call(script, context) : script.runInThisContext()) as [
    { toString(): string },
    (() => unknown)[],
    (bound: unknown) => void,
  ];
  bind(
    Object.assign((site: string) => own.isOn(site), own, { value: (site: string) => values[own.standInAt(site)]!() }),
  );
  const apply = (toString: () => string, subject: unknown): string => {
    const text = Reflect.apply(toString, subject, []) as string;
    if (!text.includes(SWITCH)) return text;
    // Whoever reads a function may run it where there is no switch, so the text has each as it stands now.
    const isUsed = !probes.isReadByRunner(apply);
    return text
      .replaceAll(CALL, (_call, isValue: unknown, _quote, site: string) =>
        isValue ? `(${sites.STAND_INS[own.standInAt(site)]![0]})` : String(isUsed && own.isOn(site)),
      )
      .replaceAll(`${SWITCH}.saw`, '((_,v)=>v)');
  };
  prototype.toString = new Proxy(prototype.toString, { apply });
}

export function supply(own: Switch, forContexts = own): void {
  const equipped = new WeakSet<object>();
  const equipOnce = (context: object): object => {
    if (equipped.has(context)) return context;
    equipped.add(context);
    equip(context, forContexts);
    return context;
  };
  equip(undefined, own);
  (vm as { createContext: unknown }).createContext = new Proxy(vm.createContext, {
    apply: (target, self, args) => equipOnce(Reflect.apply(target, self, args) as object),
  });
  // `runInNewContext` makes a context without that function.
  const { runInContext: run } = Script.prototype;
  Script.prototype.runInContext = function (context, options): unknown {
    return run.call(this, vm.isContext(context) ? equipOnce(context) : context, options);
  };
}
