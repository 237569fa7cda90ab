import type { RuleInfo } from '../../model/findings.js';

export const assertionWeakened: RuleInfo = {
  id: 'assertion-weakened',
  aliases: [],
  group: 'change',
  severity: 'high',
  severityNote: 'medium where only order is lost or the new check is nearly exact',
  effort: 'S',
  summary: 'A change makes a check accept more.',
  why: 'The check stays in sight, and passes for results that it used to refuse.',
  firesOn:
    'An exact check that becomes a partial one, a range, a type or mere presence; a wider tolerance or bound; a broader exception, or one without its message; arguments that become "anything"; a check that is put under a condition, or can no longer fail.',
  quietOn: 'The same strength in other words or another library, and one check that is split into several.',
  fix: 'Check the exact value again. Where a part of it varies, loosen only that part.',
  example: null,
};
