import type { RuleInfo } from '../model/findings.js';

type Entry = [label: string, text: string];

const EFFORTS = { S: 'small', M: 'medium', L: 'large' };

/** The short facts of a rule, for `testworth rules` and the rule pages alike. */
export function ruleFacts({ alias, severity, severityNote, effort }: RuleInfo): Entry[] {
  const facts: Entry[] = [
    ['Severity', severityNote === null ? severity : `${severity} (${severityNote.replace(/\.$/, '')})`],
    ['Effort', EFFORTS[effort]],
  ];
  return alias === null ? facts : [...facts, ['Alias', alias]];
}

export function ruleSections({ why, firesOn, quietOn, fix }: RuleInfo): Entry[] {
  return [
    ['Why it matters', why],
    ['Fires on', firesOn],
    ['Stays quiet on', quietOn],
    ['How to fix it', fix],
  ];
}
