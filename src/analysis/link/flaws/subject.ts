import type { Runnable } from '../declarations/found.js';
import type { Event, Trace } from '../behaviour/trace.js';
import type { Linker } from '../linker.js';

/** A test whose checks are being judged. */
export interface Examined {
  linker: Linker;
  test: Runnable;
  trace: Trace;
  /** The events that are checks. */
  checks: readonly Event[];
}

export function checksAfter({ checks }: Examined, offset: number): Event[] {
  return checks.filter(({ code }) => code.start >= offset);
}
