import { InputError } from '../model/errors.js';
import { SEVERITIES, type RuleInfo } from '../model/findings.js';
import type { Settings } from '../model/settings.js';
import { findRule, RULE_INFO } from '../rules/index.js';
import { suggest } from './nearest.js';

export const GATES = [...SEVERITIES, 'never'] as const;
export const RULE_LEVELS = [...SEVERITIES, 'off'] as const;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `what` names the setting in the error. */
export function oneOf<Choice extends string>(value: unknown, choices: readonly Choice[], what: string): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  const given = typeof value === 'string' ? `"${value}"` : `this ${typeof value}`;
  throw new InputError(`${what} cannot be ${given}. ${suggest(value, choices)}`);
}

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
