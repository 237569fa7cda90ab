import type { RuleInfo } from '../../model/findings.js';

export const assertionRemoved: RuleInfo = {
  id: 'assertion-removed',
  aliases: [],
  group: 'change',
  severity: 'high',
  severityNote: 'medium where its code has changed and other checks remain',
  effort: 'S',
  summary: 'A change removes a check from a test.',
  why: 'The test still passes, and no longer notices what that check did.',
  firesOn: 'A check that is gone, with none in its place. One that a shared helper loses is one finding.',
  quietOn:
    'A check of something that no longer exists, one that has moved to a helper or another test, and one that a remaining check implies. Confidence is low where a new check or call may have taken its place.',
  fix: 'Put the check back, and mend what made it fail.',
  example: null,
};
