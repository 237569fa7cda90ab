import { z } from 'zod';
import { run } from '../../commands/run/index.js';
import { EXECUTES } from '../answer.js';
import { pathIn, refOf, word } from '../inputs.js';
import { pagedTool } from '../tool.js';

export const runTool = pagedTool({
  name: 'run',
  description:
    "Run the project's test suites, and list the failures. This executes the project's code. Each call without snapshot runs them again.",
  annotations: EXECUTES,
  inputs: {
    path: word.optional().describe('Only the suites that lie in this folder, or have tests in it.'),
    timeout: z.number().positive().optional().describe('Seconds for each suite. Default: 300.'),
    record: z.boolean().optional().describe('Keep what each test reaches, for changed, budget and the reach tool.'),
    changed: z.boolean().optional().describe('Only the tests that the changes since base may fail.'),
    base: word.optional().describe('The git ref for changed. Default: the default branch.'),
    budget: z
      .number()
      .positive()
      .optional()
      .describe('Only the tests that reach most in so many seconds. Needs a record.'),
    shard: word.optional().describe('Only one of N parts, such as "2/4".'),
  },
  filters: {},
  summary: z.object({
    status: z.string(),
    totals: z.object({ total: z.number(), passed: z.number(), failed: z.number(), skipped: z.number() }),
    duration: z.number(),
    selection: z
      .object({
        modes: z.array(z.string()),
        selected: z.number(),
        total: z.number(),
        budget: z.object({ seconds: z.number(), timeShare: z.number(), reachShare: z.number() }).optional(),
      })
      .nullable(),
    suites: z.number(),
    firstSuites: z.array(z.object({ suiteName: z.string(), status: z.string(), timedOut: z.boolean() })),
  }),
  item: z.object({
    suiteName: z.string(),
    kind: z.enum(['test', 'suite']),
    name: z.string(),
    file: z.string().nullable(),
    line: z.number().nullable(),
    message: z.string(),
  }),
  async work({ path = '.', base, ...given }, place, { signal }) {
    const options = { ...place, ...given, path: pathIn(place, path), base: refOf('base', base), signal };
    const { suites, excluded, warnings, ...report } = await run(options);
    const firstSuites = suites.toSorted((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed'));
    return {
      summary: { ...report, suites: suites.length, firstSuites },
      items: suites.flatMap(({ suiteName, failures }) => failures.map((failure) => ({ suiteName, ...failure }))),
      warnings: [
        ...warnings,
        ...suites.flatMap((suite) => suite.warnings.map((text) => `${suite.suiteName}: ${text}`)),
      ],
      notes: [
        ...(report.selection?.notes ?? []),
        ...(report.selection?.widened ?? []).map(({ suiteName, file, reason }) =>
          [`${suiteName}:`, file, reason].filter(Boolean).join(' '),
        ),
        ...excluded.map((name) => `The config leaves out ${name}.`),
      ],
    };
  },
  line: ({ suiteName, name, file, line, message }) =>
    `${[file ?? suiteName, line].filter(Boolean).join(':')} ${name}: ${message}`,
});
