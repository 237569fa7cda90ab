import type { RuleInfo } from '../../model/findings.js';

export const expectationChanged: RuleInfo = {
  id: 'expectation-changed',
  aliases: [],
  group: 'change',
  severity: 'medium',
  severityNote: 'info where its code, a dependency, a fixture or its input has changed',
  effort: 'S',
  summary: 'A change makes a test expect something else.',
  why: 'With the code as it was, either the old expectation or the new one is wrong.',
  firesOn: 'Another expected value for the same subject, in a check, a row of a table or a snapshot.',
  quietOn: 'A value that is only written in another way, or named by a renamed symbol.',
  fix: 'Make sure that the new value is the right one, and not only what the code gives today.',
  example: null,
};
