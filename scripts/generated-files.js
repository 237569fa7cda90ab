import { z } from 'zod';
import { configSchema } from '../dist/config/schema.js';
import { rules } from '../dist/index.js';
import { ruleFacts, ruleSections } from '../dist/report/rule-text.js';

export const RULE_PAGES = 'docs/rules';

const NOTICE = '<!-- Generated from src/rules by `npm run docs`. -->';

const markdown = (blocks) => `${[NOTICE, ...blocks].join('\n\n')}\n`;
const fence = (language, code) => `\`\`\`${language}\n${code.trimEnd()}\n\`\`\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

function rulePage(rule) {
  const { language, bad, good } = rule.example;
  return markdown([
    `# ${rule.id}`,
    rule.summary,
    ruleFacts(rule)
      .map(([label, text]) => `- ${label}: ${text}`)
      .join('\n'),
    ...ruleSections(rule).flatMap(([title, text]) => [`## ${title}`, text]),
    '## Example',
    'Reported:',
    fence(language, bad),
    'Better:',
    fence(language, good),
  ]);
}

function indexPage(all) {
  const rows = all.map(({ id, alias, severity, summary }) =>
    row([`[${id}](${id}.md)`, alias ?? '', severity, summary]),
  );
  return markdown([
    '# Rules',
    'Flags and the [config](../configuration.md) take a rule by its id or its alias.',
    [row(['Rule', 'Alias', 'Severity', 'Summary']), '|---|---|---|---|', ...rows].join('\n'),
  ]);
}

function jsonSchema(all) {
  const schema = z.toJSONSchema(configSchema, { target: 'draft-7' });
  // The loader checks rule names by itself, to suggest the nearest; an editor needs them listed.
  schema.properties.rules.propertyNames = { enum: all.flatMap(({ id, alias }) => (alias ? [id, alias] : [id])) };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

/** The content of every generated file, by its path in the repository. */
export function generatedFiles() {
  const all = rules().rules;
  return {
    'schema.json': jsonSchema(all),
    [`${RULE_PAGES}/README.md`]: indexPage(all),
    ...Object.fromEntries(all.map((rule) => [`${RULE_PAGES}/${rule.id}.md`, rulePage(rule)])),
  };
}
