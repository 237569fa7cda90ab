import type { RuleInfo } from '../../model/findings.js';

export const testRemoved: RuleInfo = {
  id: 'test-removed',
  aliases: [],
  group: 'change',
  severity: 'high',
  severityNote: 'medium where its code has changed',
  effort: 'S',
  summary: 'A change removes a test.',
  why: 'What the test protected can now break unnoticed.',
  firesOn: 'A test, a subtest or a row of a table that is gone. A removed file or group is one finding.',
  quietOn:
    'A test whose subject is gone too, one whose checks another test makes, and one that was skipped or empty. A renamed, moved, split or merged test is still there.',
  fix: 'Put the test back. If it no longer holds, change what it expects, or have a reviewer accept the finding.',
  example: null,
};
