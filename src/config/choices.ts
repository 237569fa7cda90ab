import { InputError } from '../model/errors.js';
import { SEVERITIES } from '../model/findings.js';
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
