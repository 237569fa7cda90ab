import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { suggest } from './nearest.js';
import { ruleLevels } from './rule-levels.js';
import { configSchema, type Config } from './schema.js';

function keysAt(path: readonly PropertyKey[]): string[] {
  let schema: unknown = configSchema;
  for (const key of path) {
    if (schema instanceof z.ZodArray) schema = schema.element;
    else if (schema instanceof z.ZodRecord) schema = schema.valueType;
    else schema = schema instanceof z.ZodObject ? schema.shape[String(key)] : undefined;
    if (schema instanceof z.ZodOptional) schema = schema.unwrap();
  }
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}

function explain(issue: z.core.$ZodIssue): string[] {
  const place = z.core.toDotPath(issue.path);
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(issue.path);
    return issue.keys.map((key) => `unknown key "${place ? `${place}.` : ''}${key}". ${suggest(key, known)}`);
  }
  if (issue.code === 'invalid_value') {
    return [`${place} cannot be ${JSON.stringify(issue.input)}. ${suggest(issue.input, issue.values.map(String))}`];
  }
  return [`${place || 'the config'}: ${issue.message.replace(/^[^:]+: /, '')}.`];
}

/** Returns the config with its rules keyed by id. */
export function validate(data: unknown, file: string): Config {
  const result = configSchema.safeParse(data, { reportInput: true });
  if (!result.success) {
    const problems = result.error.issues.flatMap(explain);
    throw new InputError(problems.map((problem) => `${file}: ${problem}`).join('\n'));
  }
  try {
    return { ...result.data, rules: ruleLevels(result.data.rules ?? {}) };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}
