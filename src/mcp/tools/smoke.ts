import { z } from 'zod';
import { PLATFORM_CHOICES, TIERS } from '../../model/smoke.js';
import { compareText } from '../../model/words.js';
import { smoke } from '../../commands/smoke/index.js';
import { pathIn, pathsIn, RESULTS, word } from '../inputs.js';
import { pagedTool } from '../tool.js';

const MOST_CONCERNS = 20;

export const smokeTool = pagedTool({
  name: 'smoke',
  description:
    'Plan which test files run on every pull request (T0), daily (T1), at release (T2) and on demand (T3). Runs no test, and writes nothing.',
  inputs: {
    path: word.optional().describe('The folder whose tests to plan. Default: the whole root.'),
    platform: z.enum(PLATFORM_CHOICES).optional().describe('both is ios and android. Default: all.'),
    results: RESULTS,
    outDir: word.optional().describe('The folder of the saved plan, whose pins are kept. Default: ci-smoke.'),
  },
  filters: { tier: z.enum(TIERS).optional().describe('Filter: this tier.') },
  summary: z.object({
    files: z.number(),
    timing: z.string(),
    tiers: z.record(
      z.string(),
      z.object({
        files: z.number(),
        runSeconds: z.number(),
        budgetSeconds: z.number().nullable(),
        reachShare: z.number().optional(),
      }),
    ),
    failedChecks: z.array(z.string()),
    unknownChecks: z.array(z.string()),
  }),
  item: z.object({
    file: z.string(),
    platform: z.string(),
    tier: z.enum(TIERS),
    pinned: z.boolean(),
    score: z.number(),
    seconds: z.number(),
    rationale: z.string(),
  }),
  async work({ path = '.', platform, results, outDir = 'ci-smoke' }, place) {
    const paths = { path: pathIn(place, path), results: pathsIn(place, results), outDir: pathIn(place, outDir) };
    const report = await smoke({ ...place, ...paths, platform, write: false });
    const failed = report.checks.filter(({ status }) => status === 'failed');
    const unknown = report.checks.filter(({ status }) => status === 'unknown');
    const concerns = [...failed, ...unknown].flatMap(({ id, concerns: all }) =>
      all.slice(0, MOST_CONCERNS).map(({ file, detail }) => `${id}: ${file === null ? '' : `${file}: `}${detail}`),
    );
    const summary = {
      files: report.files.length,
      timing: report.timing,
      tiers: Object.fromEntries(report.tiers.map((tier) => [`${tier.platform} ${tier.tier}`, tier])),
      failedChecks: failed.map(({ id }) => id),
      unknownChecks: unknown.map(({ id }) => id),
    };
    const items = report.files.toSorted((a, b) => compareText(a.tier, b.tier) || b.score - a.score);
    return { ...report, summary, items, warnings: [...report.warnings, ...concerns] };
  },
  filter:
    ({ tier }) =>
    (row) =>
      !tier || row.tier === tier,
  line: ({ file, tier, pinned, score, seconds, rationale }) =>
    `${tier}${pinned ? ' (pinned)' : ''} ${file} (score ${score}, ${seconds} s): ${rationale}`,
});
