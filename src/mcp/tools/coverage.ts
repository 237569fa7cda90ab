import { z } from 'zod';
import { coverage } from '../../commands/coverage/index.js';
import type { FileCoverage } from '../../model/coverage.js';
import { pathsIn, words } from '../inputs.js';
import { pagedTool } from '../tool.js';

const MEASURES = ['lines', 'branches', 'functions', 'statements'] as const;
const COUNT = z.object({ covered: z.number(), total: z.number() }).nullable();
const TOTALS = z.object({ lines: COUNT, branches: COUNT, functions: COUNT, statements: COUNT });

function uncovered({ lines, statements }: FileCoverage): number {
  const count = lines ?? statements;
  return count ? count.total - count.covered : 0;
}

export const coverageTool = pagedTool({
  name: 'coverage',
  description:
    'Merge existing coverage reports: the totals, then the files with most uncovered lines. A null measure is unknown, not 0. Runs no test.',
  inputs: { reports: words("Reports, or folders to search. Default: the config's, else the usual places.") },
  filters: {},
  summary: TOTALS.extend({ files: z.number(), reports: z.number(), firstReports: z.array(z.string()) }),
  item: z.object({ file: z.string(), mapped: z.boolean().describe('It is a file of the root.'), ...TOTALS.shape }),
  async work(inputs, place) {
    const options = { ...place, reports: pathsIn(place, inputs.reports) };
    const { totals, files, reports, warnings } = await coverage(options);
    const firstReports = reports.map(({ file }) => file);
    const summary = { ...totals, files: files.length, reports: reports.length, firstReports };
    return { summary, items: files.toSorted((a, b) => uncovered(b) - uncovered(a)), warnings };
  },
  line(row) {
    const counts = MEASURES.flatMap((name) => (row[name] ? `${name} ${row[name].covered}/${row[name].total}` : []));
    return `${row.file}${row.mapped ? '' : ' (no file of the root)'}: ${counts.join(', ')}`;
  },
});
