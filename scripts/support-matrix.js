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

const LEAD = `Every [rule](rules/README.md) of the audit that reads test code is tested in every framework below, except where the table
says otherwise. Tested means that a case in \`test/cases\` requires a finding of that rule in that framework, and passes.

For example, pytest has no focus marker, so \`focused-test\` does not apply there. A rule that is untested still runs, but no case shows it firing.`;

const listed = (rules) => rules.map(({ id }) => `\`${id}\``).join(', ');

/** One row for each set of frameworks that have the same gaps. */
function rowsOf(title, language, proofs) {
  const rules = RULES.filter(({ checkFile, checkSuite }) => checkFile ?? checkSuite);
  const rows = new Map();
  const frameworks = new Set([...proofs.map(({ framework }) => framework), ...language.frameworks.map(({ id }) => id)]);
  for (const framework of [...frameworks].toSorted()) {
    const gaps = rules.filter(({ id }) => !proofs.some((proof) => proof.rule === id && proof.framework === framework));
    const untested = gaps.filter((rule) => rule.appliesTo?.(abilitiesOf(language, framework)) ?? true);
    const tested = rules.filter((rule) => !gaps.includes(rule));
    const most = tested.length > 0 ? `all but ${listed(tested)}` : 'all';
    const cells = [
      listed(gaps.filter((rule) => !untested.includes(rule))),
      untested.length > tested.length ? most : listed(untested),
    ];
    const key = cells.join('|');
    rows.set(key, [[...(rows.get(key)?.[0] ?? []), framework], ...cells]);
  }
  return [...rows.values()].map(([names, ...cells]) => [title, names.join(', '), ...cells]);
}

/** The page, given a function that runs a case by its name. */
export async function supportPage(runCase) {
  const proofs = [];
  for (const name of caseNames()) proofs.push(...(await runCase(name)).proofs);
  const rows = [];
  for (const [title, ids] of Object.entries(FRONT_ENDS)) {
    const own = proofs.filter(({ language }) => ids.includes(language));
    rows.push(...rowsOf(title, await loadLanguage(ids[0]), own));
  }
  const head = ['Language', 'Frameworks', 'Rules that do not apply', 'Rules that are untested'];
  return generatedPage('test/cases', ['# Support', LEAD, table(head, rows)]);
}
