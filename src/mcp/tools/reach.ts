import { z } from 'zod';
import { reach } from '../../commands/reach/index.js';
import { pathIn, word } from '../inputs.js';
import { countBy, COUNTS, pagedTool } from '../tool.js';

const VIA = z.enum(['test', 'set-up', 'unknown']);

export const reachTool = pagedTool({
  name: 'reach',
  description:
    'List the tests that reach a source file, or one function in it, from the record that run --record keeps. Runs no test. Where the record cannot tell, the status is unknown.',
  inputs: {
    path: word.describe('The source file, from the root.'),
    function: word.optional().describe('A function in it, with or without its class.'),
  },
  filters: {
    via: VIA.optional().describe('Filter: reached by the test itself, by an import or shared set-up, or unknown.'),
  },
  summary: z.object({ status: z.string(), reason: z.string().nullable(), byVia: COUNTS }),
  item: z.object({
    file: z.string(),
    line: z.number(),
    name: z.string(),
    suite: z.array(z.string()),
    outcome: z.string(),
    duration: z.number(),
    via: VIA,
  }),
  async work(inputs, place) {
    const { tests, warnings, ...report } = await reach({ ...place, ...inputs, path: pathIn(place, inputs.path) });
    return { summary: { ...report, byVia: countBy(tests, ({ via }) => via) }, items: tests, warnings };
  },
  filter:
    ({ via }) =>
    (test) =>
      !via || test.via === via,
  line: ({ file, line, suite, name, via }) => `${file}:${line} ${[...suite, name].join(' > ')} (via ${via})`,
});
