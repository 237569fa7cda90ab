import { z } from 'zod';
import { configSchema } from '../dist/config/schema.js';
import { rules } from '../dist/index.js';
import { ruleFacts, ruleSections } from '../dist/report/rule-text.js';
import { generatedPage, table } from './markdown.js';

export const RULE_PAGES = 'docs/rules';

const markdown = (blocks) => generatedPage('src/rules', blocks);
const fence = (language, code) => `\`\`\`${language}\n${code.trimEnd()}\n\`\`\``;

function rulePage(rule) {
  const { language, bad, good } = rule.example ?? {};
  return markdown([
    `# ${rule.id}`,
    rule.summary,
    ruleFacts(rule)
      .map(([label, text]) => `- ${label}: ${text}`)
      .join('\n'),
    ...ruleSections(rule).flatMap(([title, text]) => [`## ${title}`, text]),
    ...(rule.example ? ['## Example', 'Reported:', fence(language, bad), 'Better:', fence(language, good)] : []),
  ]);
}

function indexPage(all) {
  const rows = all.map(({ id, aliases, severity, summary }) => [
    `[${id}](${id}.md)`,
    aliases.join(', '),
    severity,
    summary,
  ]);
  return markdown([
    '# Rules',
    'Flags and the [config](../configuration.md) take a rule by its id or its alias.',
    table(['Rule', 'Alias', 'Severity', 'Summary'], rows),
  ]);
}

function jsonSchema(all) {
  const schema = z.toJSONSchema(configSchema, { target: 'draft-7' });
  // The loader checks rule names by itself, to suggest the nearest; an editor needs them listed.
  schema.properties.rules.propertyNames = { enum: all.flatMap(({ id, aliases }) => [id, ...aliases]) };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

/** The content of each file that is generated from the source, by its path in the repository. */
export function generatedFiles() {
  const all = rules().rules;
  return {
    'schema.json': jsonSchema(all),
    [`${RULE_PAGES}/README.md`]: indexPage(all),
    ...Object.fromEntries(all.map((rule) => [`${RULE_PAGES}/${rule.id}.md`, rulePage(rule)])),
  };
}
