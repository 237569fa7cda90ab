import { z } from 'zod';
import { run } from '../../commands/run/index.js';
import { pathIn, word } from '../inputs.js';
import { pagedTool } from '../tool.js';

export const runTool = pagedTool({
  name: 'run',
  description:
    "Run the project's test suites, and list the failures. This executes the project's code. Each call without snapshot runs them again.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  inputs: {
    path: word.optional().describe('Only the suites that lie in this folder, or have tests in it.'),
    timeout: z.number().positive().optional().describe('Seconds for each suite. Default: 300.'),
  },
  filters: {},
  summary: z.object({
    status: z.string(),
    totals: z.object({ total: z.number(), passed: z.number(), failed: z.number(), skipped: z.number() }),
    duration: z.number(),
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
  async work({ path = '.', timeout }, place, signal) {
    const options = { ...place, path: pathIn(place, path), timeout, signal };
    const { suites, excluded, warnings, ...report } = await run(options);
    const firstSuites = suites.toSorted((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed'));
    return {
      summary: { ...report, suites: suites.length, firstSuites },
      items: suites.flatMap(({ suiteName, failures }) => failures.map((failure) => ({ suiteName, ...failure }))),
      warnings: [
        ...warnings,
        ...suites.flatMap((suite) => suite.warnings.map((text) => `${suite.suiteName}: ${text}`)),
      ],
      notes: excluded.map((name) => `The config leaves out ${name}.`),
    };
  },
  line: ({ suiteName, name, file, line, message }) =>
    `${[file ?? suiteName, line].filter(Boolean).join(':')} ${name}: ${message}`,
});
