/** Which Capybara driver an example runs under. */
import { NIL, textOf, truthOf } from '../../ruby/values.js';
import { RACK_TEST } from './browser-calls.js';
import type { Event, Recorder } from './events.js';
import { type Example, metadataOf, nearest } from './groups.js';
import { signalOfDriver } from './signals.js';
import type { SupportFiles } from './support.js';

export function asksForBrowser(example: Example): boolean {
  return truthOf(metadataOf(example, 'js') ?? NIL) !== false;
}

/** The driver that it starts with, before its hooks run. */
export function noteDriver(
  example: Example,
  { support, type }: { support: SupportFiles; type: string },
  recorder: Recorder,
): void {
  const { file } = example.body.frame;
  const tag = metadataOf(example, 'driver');
  const own = tag
    ? { name: '', args: [tag] }
    : nearest(example.group, ({ driver, isAppWide }) => (isAppWide ? undefined : driver));
  const chosen = own ?? nearest(example.group, ({ driver }) => driver);
  const isStock = type === 'feature' && !file.path.includes('selenium') && !support.picksDriver(file);
  recorder.driver = chosen ? textOf(chosen.args[0]) : isStock ? RACK_TEST : undefined;
  const signal = own && signalOfDriver(own);
  if (signal) recorder.note({ kind: 'signal', ...signal });
}

/** rack_test raises at a hover or a script, so a test that has one gets a browser in a way that was not seen. */
export function runsScripts(driver: string | undefined, events: readonly Event[]): boolean {
  const needsBrowser = (event: Event): boolean =>
    event.kind === 'signal' || (event.kind === 'opaque' && event.cause === 'script');
  return driver !== RACK_TEST || events.some(needsBrowser);
}
