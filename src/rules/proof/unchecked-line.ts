import type { RuleInfo } from '../../model/findings.js';

export const uncheckedLine: RuleInfo = {
  id: 'unchecked-line',
  aliases: [],
  group: 'proof',
  severity: 'medium',
  severityNote: null,
  effort: 'S',
  summary: 'Tests run a line, and all of them pass when it is changed.',
  why: 'A slip on this line, such as a wrong boundary or a lost call, would pass the suite.',
  firesOn:
    'In `prove --deep` or `prove --changed`, a negated or shifted condition, a changed operator, a perturbed return value or a dropped call that no test notices. At most one a line, and three a function.',
  quietOn: 'Logging and messages, and the lines of a function that is reported as unchecked.',
  fix: 'Add a case whose outcome differs between the line and its break, and check that outcome.',
  example: null,
};
