import type { RuleInfo } from '../model/findings.js';

type Entry = [label: string, text: string];

const EFFORTS = { S: 'small', M: 'medium', L: 'large' };

/** The short facts of a rule, for `testworth rules` and the rule pages alike. */
export function ruleFacts({ aliases, severity, severityNote, effort }: RuleInfo): Entry[] {
  const usual = severityNote?.startsWith(severity) ? [] : [severity];
  const facts: Entry[] = [
    ['Severity', [...usual, ...(severityNote === null ? [] : [severityNote])].join('; ')],
    ['Effort', EFFORTS[effort]],
  ];
  return aliases.length === 0 ? facts : [...facts, ['Alias', aliases.join(', ')]];
}

export function ruleSections({ why, firesOn, quietOn, fix }: RuleInfo): Entry[] {
  return [
    ['Why it matters', why],
    ['Fires on', firesOn],
    ['Stays quiet on', quietOn],
    ['How to fix it', fix],
  ];
}
