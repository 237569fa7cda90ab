import { CONFIDENCES } from '../model/findings.js';
import type { Settings } from '../model/settings.js';
import { GATES, oneOf } from './choices.js';
import { DEFAULTS } from './defaults.js';
import { findConfig } from './find.js';
import type { Config } from './schema.js';

/** The overrides are `unknown` because a library caller may pass anything. */
interface SettingsOptions {
  /** An absolute path; without it, the config is looked for in the root. */
  config?: string;
  failOn?: unknown;
  minConfidence?: unknown;
  rules?: unknown;
}

async function loadConfig(root: string, path: string | undefined): Promise<Config> {
  const found = await findConfig(root, path);
  if (!found) return {};
  // Most runs have no config, and so never pay for loading zod.
  const { validate } = await import('./validate.js');
  return validate(found.data, found.name);
}

/** Defaults, then the config file, then the caller's overrides. */
export async function loadSettings(root: string, options: SettingsOptions = {}): Promise<Settings> {
  const config = await loadConfig(root, options.config);
  // A command that judges nothing never loads the rules.
  const overrides =
    options.rules === undefined ? {} : (await import('./rule-levels.js')).ruleLevels(options.rules ?? {});
  return {
    tests: config.tests ?? [],
    sources: config.sources ?? [],
    coverage: config.coverage ?? [],
    ignore: config.ignore ?? [],
    layers: config.layers ?? {},
    rules: { ...config.rules, ...overrides },
    assertions: config.assertions ?? [],
    thresholds: { ...DEFAULTS.thresholds, ...config.thresholds },
    failOn: oneOf(options.failOn ?? config.failOn ?? DEFAULTS.failOn, GATES, 'failOn'),
    minConfidence: oneOf(
      options.minConfidence ?? config.minConfidence ?? DEFAULTS.minConfidence,
      CONFIDENCES,
      'minConfidence',
    ),
    run: { suites: config.run?.suites ?? [], exclude: config.run?.exclude ?? [] },
    prune: { ...DEFAULTS.prune, ...config.prune },
    smoke: {
      ...DEFAULTS.smoke,
      ...config.smoke,
      scoringWeights: { ...DEFAULTS.smoke.scoringWeights, ...config.smoke?.scoringWeights },
      timeBudgets: { ...DEFAULTS.smoke.timeBudgets, ...config.smoke?.timeBudgets },
    },
  };
}
