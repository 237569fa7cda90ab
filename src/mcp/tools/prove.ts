import { z } from 'zod';
import { prove, type ProveOptions } from '../../commands/prove/index.js';
import { now } from '../../host/process.js';
import { isAsSureAs } from '../../model/findings.js';
import { progressText } from '../../model/proof-progress.js';
import type { ProofProgress, ProofReport, TestPlace } from '../../model/proof.js';
import { EXECUTES } from '../answer.js';
import { pathsIn, refOf, word, words } from '../inputs.js';
import { countBy, COUNTS, pagedTool, type Request } from '../tool.js';
import { filter, FILTERS, FINDING, line, SUMMARY } from './findings.js';

const PROGRESS_MS = 1000;
const TEST = z.object({ name: z.string(), file: z.string().nullable(), line: z.number().nullable() });

/** In seconds, which only grow: the count of breaks starts anew with each suite, and stands still while one is recorded. */
async function withProgress(options: ProveOptions, { signal, report }: Request): Promise<ProofReport> {
  const start = now();
  let latest: ProofProgress | undefined;
  const tell = (): void => {
    const progress = (now() - start) / 1000;
    const left = latest?.secondsLeft ?? null;
    report({ progress, ...(left !== null && { total: progress + left }), message: progressText(latest, progress) });
  };
  tell();
  const timer = setInterval(tell, PROGRESS_MS);
  try {
    return await prove({ ...options, signal, onProgress: (progress) => void (latest = progress) });
  } finally {
    clearInterval(timer);
  }
}

function testText(test: TestPlace): string {
  return `"${test.name}"${test.file === null ? '' : ` at ${[test.file, test.line].filter(Boolean).join(':')}`}`;
}

function lackedBy({ stoppedBy, suites, functions }: ProofReport): string[] {
  return [
    ...(stoppedBy === null ? [] : [`The run stopped early (${stoppedBy}), so a passed gate is no full answer.`]),
    ...suites.flatMap(({ suiteName, problem }) =>
      problem === null ? [] : [`${suiteName} is not covered: ${problem}`],
    ),
    ...functions
      .filter(({ verdict }) => verdict === 'unknown')
      .map((each) => `${each.file}:${each.line} ${each.name} is unknown: ${each.reason}`),
  ];
}

export const proveTool = pagedTool({
  name: 'prove',
  description:
    "Break production code in a scratch copy, and find the functions and lines whose break no test notices. This executes the project's tests, and may take several times as long as they do.",
  annotations: EXECUTES,
  inputs: {
    paths: words('Production files or folders to break, from the root. Default: the whole root.'),
    deep: z.boolean().optional().describe('Break single lines too. Default: only with changed.'),
    changed: z.boolean().optional().describe('Only the functions and lines that changed since base.'),
    base: word
      .optional()
      .describe('The git ref for changed. Default: the default branch. HEAD gives uncommitted work.'),
    timeLimit: z
      .number()
      .positive()
      .optional()
      .describe('Stop after so many seconds. The next call goes on from there.'),
    shard: word.optional().describe('Only one of N parts, such as "2/4".'),
  },
  filters: FILTERS.omit({ baselined: true }).shape,
  summary: SUMMARY.pick({ gate: true, bySeverity: true, byRule: true }).extend({
    stoppedBy: z.string().nullable().describe('What ended it early. The rest is unknown.'),
    depth: z.string(),
    base: z.string().nullable(),
    functions: z.number(),
    run: z.number().describe('Functions that tests run.'),
    checked: z.number().describe('Of those, the ones whose emptying a test notices.'),
    unknown: z.number(),
    breaks: COUNTS,
    duration: z.number(),
  }),
  item: FINDING.omit({ baselined: true, proved: true }).extend({
    break: z.object({ file: z.string(), line: z.number(), before: z.string(), after: z.string() }).nullable(),
    passed: z.array(TEST).describe('The first of the tests that ran the break and passed.'),
    passedCount: z.number(),
    nearest: TEST.nullable().describe('The best place for the missing check.'),
  }),
  async work({ paths, base, ...rest }, place, request) {
    const options = { ...place, ...rest, paths: pathsIn(place, paths), base: refOf('base', base) };
    const report = await withProgress(options, request);
    const { summary } = report;
    const sure = report.findings.filter(({ confidence }) => isAsSureAs(confidence, report.gate.minConfidence));
    const counts = {
      breaks: summary.statuses,
      bySeverity: summary.findings,
      byRule: countBy(sure, ({ rule }) => rule),
    };
    return {
      ...report,
      summary: { ...report, ...summary, ...counts },
      items: sure.map(({ break: broken, ...finding }) => ({
        ...finding,
        break: broken && { ...broken, before: broken.before.join('\n'), after: broken.after.join('\n') },
      })),
      leftOut: report.leftOut.map((test) => `${testText(test)}: ${test.reason}`),
      lacked: lackedBy(report),
    };
  },
  filter,
  line: (row) =>
    [
      line(row),
      ...(row.break
        ? [`Tests that passed: ${row.passedCount}, with ${row.break.file}:${row.break.line} as: ${row.break.after}`]
        : []),
      ...(row.nearest ? [`Nearest test: ${testText(row.nearest)}`] : []),
    ].join(' '),
});
