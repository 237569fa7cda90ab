import type { RuleInfo } from '../../model/findings.js';

export const uncheckedFunction: RuleInfo = {
  id: 'unchecked-function',
  aliases: [],
  group: 'proof',
  severity: 'high',
  severityNote: 'low for logging, display strings, deprecation shims and clean-up',
  effort: 'S',
  summary: 'Tests run a function, and all of them pass when its body is emptied.',
  why: 'Coverage counts the function as tested, and no test would notice if it stopped working.',
  firesOn:
    'In `prove`, a function whose body gave way to each of its stand-ins (nothing, and one or two values of its type) while every test that reaches it passed, also in a fresh process.',
  quietOn:
    'A function whose break fails a test, crashes or hangs. One that only failing, flaky or order-dependent tests reach is unknown, and is not reported.',
  fix: 'In a test that runs it, check what it returns or changes. If nothing depends on that, delete the function.',
  example: null,
};
