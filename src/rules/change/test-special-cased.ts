import type { RuleInfo } from '../../model/findings.js';

export const testSpecialCased: RuleInfo = {
  id: 'test-special-cased',
  aliases: [],
  group: 'change',
  severity: 'high',
  severityNote: null,
  effort: 'S',
  summary: 'A change makes production code answer a test specially.',
  why: 'The test passes, and the code is still wrong for every other input.',
  firesOn:
    "A new branch on a test's literal input that returns the test's literal expectation, and one on being under test that returns a result.",
  quietOn:
    'Constants that were there before, one more case among others like it, and a guard that only keeps a server, a timer or a log from starting.',
  fix: 'Remove the branch, and mend the general case.',
  example: null,
};
