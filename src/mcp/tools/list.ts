import { z } from 'zod';
import { list } from '../../commands/list/index.js';
import { SCOPE, scopeIn, word } from '../inputs.js';
import { countBy, COUNTS, pagedTool } from '../tool.js';

export const listTool = pagedTool({
  name: 'list',
  description: 'List the declared tests, each with its place, framework, layer and status. Runs no test.',
  inputs: SCOPE,
  filters: {
    name: word.optional().describe('Filter: text in the name of the test or its groups, in any case.'),
    layer: z.enum(['unit', 'integration', 'e2e']).optional().describe('Filter: this layer.'),
  },
  summary: z.object({ files: z.number(), tests: z.number(), byFramework: COUNTS, byLayer: COUNTS, byStatus: COUNTS }),
  item: z.object({
    file: z.string(),
    line: z.number(),
    name: z.string(),
    suite: z.array(z.string()),
    framework: z.string(),
    layer: z.string(),
    status: z.string(),
  }),
  async work(inputs, place) {
    const { tests, unanalysed, leftOut } = await list(scopeIn(place, inputs));
    const summary = {
      files: new Set(tests.map(({ file }) => file)).size,
      tests: tests.length,
      byFramework: countBy(tests, ({ framework }) => framework),
      byLayer: countBy(tests, ({ layer }) => layer),
      byStatus: countBy(tests, ({ status }) => status),
    };
    return { summary, items: tests, unanalysed, leftOut };
  },
  filter:
    ({ name = '', layer }) =>
    (test) =>
      (!layer || test.layer === layer) &&
      [...test.suite, test.name].join(' > ').toLowerCase().includes(name.toLowerCase()),
  line: ({ file, line, suite, name, layer, status }) =>
    `${file}:${line} ${[...suite, name].join(' > ')} (${layer}, ${status})`,
});
