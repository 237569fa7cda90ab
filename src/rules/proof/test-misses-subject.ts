import type { RuleInfo } from '../../model/findings.js';

export const testMissesSubject: RuleInfo = {
  id: 'test-misses-subject',
  aliases: [],
  group: 'proof',
  severity: 'medium',
  severityNote: null,
  effort: 'S',
  summary: 'A test still passes when each function that it calls is emptied.',
  why: 'The test reads as a check of those functions, and its checks do not depend on what they do.',
  firesOn:
    'In `prove`, a test that passed with each production function that it calls directly emptied. It is named after one of them, or calls only one.',
  quietOn: 'A test of something that must not happen, which an empty function rightly passes.',
  fix: 'Check a result or an effect that only the real function gives.',
  example: null,
};
