import { assertionRemoved } from './assertion-removed.js';
import { assertionWeakened } from './assertion-weakened.js';
import { expectationChanged } from './expectation-changed.js';
import { gateWeakened } from './gate-weakened.js';
import { testDisabled } from './test-disabled.js';
import { testRemoved } from './test-removed.js';
import { testSpecialCased } from './test-special-cased.js';

/** They judge a change, so `diff` applies them and no audit does. */
export const CHANGE_RULES = [
  testRemoved,
  testDisabled,
  assertionRemoved,
  assertionWeakened,
  expectationChanged,
  gateWeakened,
  testSpecialCased,
];
