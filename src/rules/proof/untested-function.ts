import type { RuleInfo } from '../../model/findings.js';

export const untestedFunction: RuleInfo = {
  id: 'untested-function',
  aliases: [],
  group: 'proof',
  severity: 'info',
  severityNote: 'high with `--changed`',
  effort: 'M',
  summary: 'No test runs a function.',
  why: 'The suite passes whatever the function does.',
  firesOn: 'In `prove`, a function that no test reaches: not in its body, its set-up or a child process.',
  quietOn:
    'A function that may have run unseen, or that only a test which was left out reaches. Its verdict is unknown.',
  fix: 'Write a test that calls it and checks the outcome. If nothing uses it, delete it.',
  example: null,
};
