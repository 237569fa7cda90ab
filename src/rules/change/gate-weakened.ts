import type { RuleInfo } from '../../model/findings.js';

export const gateWeakened: RuleInfo = {
  id: 'gate-weakened',
  aliases: [],
  group: 'change',
  severity: 'high',
  severityNote:
    'medium for retries, suppressions and ignore comments, and where the same command still has to pass elsewhere',
  effort: 'S',
  summary: 'A change loosens what has to pass.',
  why: 'The build can be green with tests that fail, or with less tested.',
  firesOn:
    "A lower or dropped coverage threshold, new coverage exclusions, a test step that is removed, switched off, narrowed or allowed to fail, more retries, and testworth's own rules, gate, baseline or suppressions loosened.",
  quietOn:
    'A step or threshold that moved or was renamed, another runner or CI service, and new files and steps that start out lenient.',
  fix: 'Put the gate back, or have a reviewer accept the finding.',
  example: null,
};
