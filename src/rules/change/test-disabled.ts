import type { RuleInfo } from '../../model/findings.js';

export const testDisabled: RuleInfo = {
  id: 'test-disabled',
  aliases: [],
  group: 'change',
  severity: 'high',
  severityNote:
    'medium under a condition that leaves it running in CI, or with a ticket or link in its reason or a comment beside it',
  effort: 'S',
  summary: 'A change keeps a test from running.',
  why: 'A test that does not run protects nothing, and the build stays green.',
  firesOn:
    "A test that ran, and is now skipped, also by a hook or a helper, a todo, expected to fail, commented out, cut short by a return, no longer collected, or excluded by the runner's config.",
  quietOn: 'A new test that starts as skipped or as a todo. The audit reports those.',
  fix: 'Mend what makes the test fail, and let it run.',
  example: null,
};
