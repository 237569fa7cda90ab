import { z } from 'zod';
import { CONFIDENCES } from '../model/findings.js';
import { GATES, RULE_LEVELS } from './choices.js';
import { DEFAULTS } from './defaults.js';
import { smokeSchema } from './smoke-schema.js';

function strings(description: string): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(z.string().min(1)).optional().describe(description);
}

const configuredSuite = z.strictObject({
  name: z.string().min(1).describe('The suite to replace, as `testworth run --dry-run` names it, or a new name.'),
  directory: z
    .string()
    .refine(
      (path) => !/^[/\\]|^\w:|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path),
      'give a folder inside the root, relative to it',
    )
    .optional()
    .describe('Where the command runs, relative to the root. By default, where the replaced suite ran, else the root.'),
  command: z
    .array(z.string(), 'write it as a list, such as ["npm", "test"]; no shell reads it')
    .min(1)
    .describe('The program and its arguments. No shell reads them.'),
  env: z.record(z.string(), z.string()).optional().describe('Further environment variables.'),
  results: strings('The result files that the command writes, as paths or globs relative to its folder.'),
  coverage: strings('The coverage reports that the command writes, likewise. They are read under --coverage.'),
});

/** The one definition of the config file. The published JSON Schema is generated from it. */
export const configSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Where an editor finds this schema.'),
    version: z.literal(1).optional().describe('The version of the config format.'),
    tests: strings('Globs of files to read for tests, besides the usual places.'),
    sources: strings('Globs of files that are production code wherever they lie.'),
    coverage: strings('Coverage reports, as paths or globs, to read in place of those in the usual places.'),
    ignore: strings('Globs of files to leave out.'),
    layers: z
      .strictObject({
        unit: strings('Globs of unit test files.'),
        integration: strings('Globs of integration test files.'),
        e2e: strings('Globs of end-to-end test files.'),
      })
      .optional()
      .describe('Puts files in a layer, whatever their names and imports suggest.'),
    rules: z.record(z.string(), z.enum(RULE_LEVELS)).optional().describe('A severity or "off", by rule id or alias.'),
    assertions: strings('Names of further functions that check an outcome; * stands for any characters.'),
    thresholds: z
      .strictObject({
        sleepMs: z.number().min(0).optional().meta({
          description: 'A fixed wait of at least this many milliseconds is of medium severity.',
          default: DEFAULTS.thresholds.sleepMs,
        }),
        skippedPercent: z.number().min(0).max(100).optional().meta({
          description: 'Skips are of high severity when more than this percentage of the tests is skipped.',
          default: DEFAULTS.thresholds.skippedPercent,
        }),
        weakCoveragePercent: z.number().min(0).max(100).optional().meta({
          description: 'Coverage under this percentage is weak, and of high severity.',
          default: DEFAULTS.thresholds.weakCoveragePercent,
        }),
        strongCoveragePercent: z.number().min(0).max(100).optional().meta({
          description: 'Coverage under this percentage is of medium severity.',
          default: DEFAULTS.thresholds.strongCoveragePercent,
        }),
        changedCoveragePercent: z.number().min(0).max(100).optional().meta({
          description: 'Coverage of the changed lines under this percentage is a finding.',
          default: DEFAULTS.thresholds.changedCoveragePercent,
        }),
      })
      .optional()
      .describe('The limits at which a finding becomes more severe.'),
    failOn: z.enum(GATES).optional().meta({
      description: 'The audit fails on a finding of this severity or worse.',
      default: DEFAULTS.failOn,
    }),
    minConfidence: z.enum(CONFIDENCES).optional().meta({
      description: 'Findings that are less sure than this are left out of the terminal output and the gate.',
      default: DEFAULTS.minConfidence,
    }),
    run: z
      .strictObject({
        suites: z
          .array(configuredSuite)
          .refine(
            (suites) => new Set(suites.map(({ name }) => name)).size === suites.length,
            'two suites have one name',
          )
          .optional()
          .describe('Commands that replace a suite, or add one.'),
        exclude: strings('Names of suites not to run. A name with * is a glob.'),
      })
      .optional()
      .describe('Which suites `testworth run` runs, and how.'),
    prune: z
      .strictObject({
        runDir: z.string().min(1).optional().meta({
          description: 'The folder that gets selenium-audit/, relative to the root.',
          default: DEFAULTS.prune.runDir,
        }),
      })
      .optional()
      .describe('Where `testworth prune` writes.'),
    smoke: smokeSchema.optional().describe('How `testworth smoke` scores test files, and what each tier may take.'),
  })
  .meta({ title: 'testworth configuration' });

export type Config = z.infer<typeof configSchema>;
