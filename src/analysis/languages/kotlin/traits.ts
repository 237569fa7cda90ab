import type { Call } from '../contract/names.js';
import { timeLimit, type TraitTable } from '../contract/traits.js';
import { traits as jvm } from '../jvm/traits.js';

export const traits: TraitTable = {
  ...jvm,
  clocks: [
    { real: false, match: /(?:^|[.~])run(?:Blocking)?Test\(\)$/ },
    { real: true, match: /(?:^|[.~])(?:runBlocking|GlobalScope\.(?:launch|async))\(\)$/, text: /^[\w.]+\s*\{/ },
    {
      real: true,
      match: /(?:^|[.~])(?:launch|async|withContext|runBlocking)\(\)$/,
      text: /^[\w.]+\(Dispatchers\.(?:IO|Default)\b/,
    },
  ],
  terms: [
    { kind: 'timed-wait', match: /\.waitUntil\w*\(\)$/, limit: timeLimit(1, 0) },
    // Under `runTest` the limit is in virtual time.
    {
      kind: 'timed-wait',
      match: /(?:^|\.)withTimeout(?:OrNull)?\(\)$/,
      limit: (call) => (isInRunTest(call) ? undefined : timeLimit(1, 0)(call)),
    },
    { kind: 'clock', match: /(?:^|\.)(?:measure(?:TimeMillis|NanoTime)\(\)|TimeSource\.Monotonic\b)/ },
    ...jvm.terms,
  ],
};

function isInRunTest({ scope: from }: Call): boolean {
  let scope = from;
  while (scope.parent?.owner?.kind === 'routine') scope = scope.parent;
  return /\brunTest\b/.test(scope.file.text.slice(scope.owner?.start, scope.owner?.end));
}
