/** The switch of a survey: no break is on, and each site reports to the recorder. */
import modules = require('node:module');
import util = require('node:util');
import recorder = require('../reach/index.cjs');
import log = require('../reach/log.cjs');
import probes = require('../reach/probes.cjs');
import runtime = require('../reach/runtime.cjs');
import realms = require('./realms.cjs');

const { then } = Promise.prototype;
const { isPromise, isProxy } = util.types;
/** By subject. */
const seen = new Map<string, Set<string>>();
let hasStarted = false;

/** In the words of `STAND_INS`. Runs none of the value's own code. */
function typeOf(value: unknown): string {
  if (typeof value !== 'object' || isProxy(value)) return typeof value;
  if (value === null) return 'undefined';
  if (Array.isArray(value)) return value.length === 0 ? 'empty array' : 'array';
  if (isPromise(value)) return 'promise';
  const above = Object.getPrototypeOf(value) as object | null;
  const isPlain = !above || !Object.getPrototypeOf(above);
  return isPlain && Object.keys(value).length === 0 ? 'empty object' : 'object';
}

function saw<Value>(site: string, value: Value): Value {
  const type = typeOf(value);
  if (!seen.has(site)) seen.set(site, new Set());
  if (!seen.get(site)!.has(type)) log.write({ returned: [site, type] });
  seen.get(site)!.add(type);
  // A subclass may do something in `then`.
  if (type === 'promise' && Object.getPrototypeOf(value).constructor.name === 'Promise')
    void then.call(
      value,
      (result) => void saw(site, result),
      () => {},
    );
  return value;
}

function reportingTo(hit: typeof runtime.hit): realms.Switch {
  return {
    isOn(site): boolean {
      hit(site, 1);
      return false;
    },
    standInAt: () => 0,
    saw,
    loads: (step) => hit('', step === 1 ? 0 : probes.LOADED),
  };
}

export function start(settings: log.Settings): void {
  if (hasStarted) return;
  hasStarted = true;
  recorder.start(settings);
  realms.supply(reportingTo(recorder.hitOfThread()), reportingTo(runtime.hit));
  modules.syncBuiltinESMExports();
}

export const { hook } = recorder;
