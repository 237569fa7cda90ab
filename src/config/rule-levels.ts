import { InputError } from '../model/errors.js';
import type { RuleInfo } from '../model/findings.js';
import type { Settings } from '../model/settings.js';
import { findRule, RULE_INFO } from '../rules/index.js';
import { isRecord, oneOf, RULE_LEVELS } from './choices.js';
import { suggest } from './nearest.js';

export function requireRule(idOrAlias: string): RuleInfo {
  const rule = findRule(idOrAlias);
  if (rule) return rule;
  const names = RULE_INFO.flatMap(({ id, aliases }) => [id, ...aliases]);
  throw new InputError(`unknown rule "${idOrAlias}". ${suggest(idOrAlias, names, '`testworth rules` lists them.')}`);
}

/** Checks a map of rules to severities, and keys it by id. */
export function ruleLevels(given: unknown): Settings['rules'] {
  if (!isRecord(given)) throw new InputError('rules must map each rule id to a severity or "off".');
  return Object.fromEntries(
    Object.entries(given).map(([name, level]) => [requireRule(name).id, oneOf(level, RULE_LEVELS, `rule ${name}`)]),
  );
}
