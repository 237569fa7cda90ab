import { loadLanguage } from '../dist/analysis/languages/index.js';
import { abilitiesOf } from '../dist/analysis/link/declarations/abilities.js';
import { RULES } from '../dist/rules/index.js';
import { caseNames } from '../test/support/run-case.js';
import { generatedPage, table } from './markdown.js';

export const SUPPORT_PAGE = 'docs/support.md';

/** Each front end's heading, with the languages that it reads. */
const FRONT_ENDS = {
  'JavaScript and TypeScript': ['javascript', 'typescript'],
  Python: ['python'],
  Go: ['go'],
  Java: ['java'],
  Kotlin: ['kotlin'],
  'C#': ['csharp'],
  Ruby: ['ruby'],
  Rust: ['rust'],
  Swift: ['swift'],
};

const LEGEND = `- proven: a case in \`test/cases\` requires a finding of that rule in a file of that framework, and passes.
- n/a: the rule has no meaning there, and the audit shows it as "not applicable".
- **not proven**: the rule runs, and no case shows it firing.`;

function section(title, language, proofs) {
  const frameworks = [...new Set(proofs.map(({ framework }) => framework))].toSorted();
  const cell = (rule, framework) => {
    if (proofs.some((proof) => proof.rule === rule.id && proof.framework === framework)) return 'proven';
    return (rule.appliesTo?.(abilitiesOf(language, framework)) ?? true) ? '**not proven**' : 'n/a';
  };
  const rows = RULES.filter(({ checkFile, checkSuite }) => checkFile ?? checkSuite).map((rule) => [
    `[${rule.id}](rules/${rule.id}.md)`,
    ...frameworks.map((id) => cell(rule, id)),
  ]);
  const others = language.frameworks.map(({ id }) => id).filter((id) => !frameworks.includes(id));
  return [
    `## ${title}`,
    ...(frameworks.length > 0 ? [table(['Rule', ...frameworks], rows)] : []),
    ...(others.length > 0 ? [`Recognised, with every rule **not proven**: ${others.toSorted().join(', ')}.`] : []),
  ];
}

/** The page, given a function that runs a case by its name. */
export async function supportPage(runCase) {
  const proofs = [];
  for (const name of caseNames()) proofs.push(...(await runCase(name)).proofs);
  const sections = [];
  for (const [title, ids] of Object.entries(FRONT_ENDS)) {
    const own = proofs.filter(({ language }) => ids.includes(language));
    sections.push(...section(title, await loadLanguage(ids[0]), own));
  }
  const lead = 'Which rules are shown to work in each language and framework.';
  return generatedPage('test/cases', ['# Support', lead, LEGEND, ...sections]);
}
