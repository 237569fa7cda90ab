import { z } from 'zod';
import { CRITERIA, PLATFORMS, TIERS } from '../model/smoke.js';
import { DEFAULTS } from './defaults.js';

const { scoringWeights, timeBudgets } = DEFAULTS.smoke;

function keyed<Key extends string, Value extends z.ZodType>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): z.ZodObject<Record<Key, Value>, z.core.$strict> {
  return z.strictObject(Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>);
}

const weights = keyed(CRITERIA, (key) =>
  z.number().min(0).optional().meta({ default: scoringWeights[key] }),
).superRefine((given, context) => {
  const all = CRITERIA.map((key) => [key, given[key] ?? scoringWeights[key]] as const);
  const sum = Number(all.reduce((total, [, weight]) => total + weight, 0).toFixed(6));
  if (sum === 1) return;
  const parts = all.map(([key, weight]) => `${key} ${weight}${given[key] === undefined ? ' by default' : ''}`);
  context.addIssue({ code: 'custom', message: `the weights must sum to 1, and sum to ${sum} (${parts.join(', ')})` });
});

const override = z.strictObject({
  tier: z.enum(TIERS).optional().describe('The tier, whatever the scores are.'),
  scores: keyed(CRITERIA, () => z.int().min(1).max(5).optional())
    .optional()
    .describe('Scores from 1 to 5, in place of those worked out.'),
});

export const smokeSchema = z.strictObject({
  scoringWeights: weights
    .optional()
    .describe('The weight of each criterion. With the defaults of the rest, they sum to 1.'),
  timeBudgets: keyed(['T0', 'T1', 'T2'], (key) =>
    z.number('give a number of seconds').positive().optional().meta({ default: timeBudgets[key] }),
  )
    .optional()
    .describe('The seconds that a tier may take on one platform, with the tiers before it.'),
  criticalFlows: z
    .array(z.string().min(1))
    .optional()
    .describe('Words that mark the critical path, besides the built-in ones.'),
  testDirs: keyed(PLATFORMS, () => z.array(z.string().min(1)).optional())
    .optional()
    .describe("The folders that hold a platform's tests, relative to the root."),
  driveFolderId: z.string().min(1).optional().describe('The Google Drive folder that --upload sends the workbook to.'),
  overrides: z.record(z.string().min(1), override).optional().describe('A tier or scores, by file or glob.'),
});
