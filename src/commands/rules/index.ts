import { requireRule } from '../../config/rule-levels.js';
import type { RuleInfo } from '../../model/findings.js';
import { RULE_INFO } from '../../rules/index.js';

export interface RuleList {
  schemaVersion: 1;
  rules: RuleInfo[];
}

/** Describes every rule, or the one with this id or alias. */
export function rules(idOrAlias?: string): RuleList {
  const chosen = idOrAlias === undefined ? [...RULE_INFO] : [requireRule(String(idOrAlias))];
  return { schemaVersion: 1, rules: structuredClone(chosen) };
}
