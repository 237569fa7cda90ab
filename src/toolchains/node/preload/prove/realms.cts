/** Gives switched code the function that it calls, in this thread and in each of its vm contexts. */
import vm = require('node:vm');
import probes = require('../reach/probes.cjs');

/** `SWITCH("id")` says whether a break is on. */
export const SWITCH = '__testworthSwitch';

export interface Switch {
  (id: string): boolean;
  /** A subject returns this value. */
  saw<Value>(id: string, value: Value): Value;
  /** A module begins or ends to load. */
  loads(step: 1 | -1): void;
}

const CALL = new RegExp(String.raw`${SWITCH}\(\s*(["'\`])(.*?#\d+)\1\s*\)`, 'g');
const { Script } = vm;
const { runInContext } = Script.prototype;

/** A `let` is no property of the global object: checks for leaks miss it, and a sandbox does not slow it down. */
function equip(context: object | undefined, own: Switch): void {
  const script = new Script(`let ${SWITCH}; [Function.prototype, (own) => { ${SWITCH} = own; }]`);
  const [prototype, bind] = (context ? runInContext.call(script, context) : script.runInThisContext()) as [
    { toString(): string },
    (own: Switch) => void,
  ];
  bind(own);
  const apply = (toString: () => string, subject: unknown): string => {
    const text = Reflect.apply(toString, subject, []) as string;
    if (!text.includes(SWITCH)) return text;
    // Whoever reads a function may run it where there is no switch, so the text has each as it stands now.
    const isUsed = !probes.isReadByRunner(apply);
    return text
      .replaceAll(CALL, (_call, _quote, id: string) => String(isUsed && own(id)))
      .replaceAll(`${SWITCH}.saw`, '((_,v)=>v)');
  };
  prototype.toString = new Proxy(prototype.toString, { apply });
}

export function supply(own: Switch): void {
  const equipped = new WeakSet<object>();
  const equipOnce = (context: object): object => {
    if (!equipped.has(context)) equip(context, own);
    equipped.add(context);
    return context;
  };
  equip(undefined, own);
  (vm as { createContext: unknown }).createContext = new Proxy(vm.createContext, {
    apply: (target, self, args) => equipOnce(Reflect.apply(target, self, args) as object),
  });
  // `runInNewContext` makes a context without that function.
  Script.prototype.runInContext = function (context, options): unknown {
    return runInContext.call(this, vm.isContext(context) ? equipOnce(context) : context, options);
  };
}
