import { z } from 'zod';
import { rules } from '../../commands/rules/index.js';
import { answer, type Answer, READ_ONLY } from '../answer.js';
import { word } from '../inputs.js';
import type { Tool } from '../tool.js';

const BRIEF = z.object({ id: z.string(), severity: z.string(), summary: z.string() });
const FULL = BRIEF.extend({
  severityNote: z.string().nullish(),
  why: z.string().optional(),
  firesOn: z.string().optional(),
  quietOn: z.string().optional(),
  fix: z.string().optional(),
  example: z.object({ bad: z.string(), good: z.string() }).nullish(),
});

function explain(id: string | undefined): Answer {
  const chosen = rules(id).rules.map((rule): z.infer<typeof FULL> => (id === undefined ? BRIEF : FULL).parse(rule));
  const lines = chosen.flatMap(({ id: name, severity, summary, example, ...rest }) => [
    `${name} (${severity}): ${summary}`,
    ...Object.entries({ ...rest, ...example }).flatMap(([key, text]) => (text ? `${key}: ${text}`.split('\n') : [])),
  ]);
  return { data: { rules: chosen }, lines };
}

export const rulesTool: Tool = (server) => {
  const config = {
    description: 'Explain one rule: why it matters, when it fires and how to fix it. Without id, list all rules.',
    annotations: READ_ONLY,
    inputSchema: z.strictObject({ id: word.optional().describe('A rule id or alias.') }),
    outputSchema: z.object({ rules: z.array(FULL) }),
  };
  server.registerTool('rules', config, ({ id }) => answer(async () => explain(id)));
};
