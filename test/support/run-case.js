import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { audit, list, rules } from '../../dist/index.js';
import { judge, parseCase } from './case.js';
import { writeProject } from './project.js';

const folder = join(import.meta.dirname, '../cases');
const knownRules = new Set(rules().rules.map(({ id }) => id));

export function caseNames() {
  return readdirSync(folder, { recursive: true })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => name.endsWith('.case'))
    .toSorted();
}

/** Gives what is wrong, in words, and what a case with nothing wrong proves: `{ language, framework, rule }` rows. */
export async function runCase(name) {
  const expected = parseCase(readFileSync(join(folder, name), 'utf8'));
  const root = writeProject(expected.files);
  const problems = judge(expected, (await audit({ root, cwd: root })).findings);
  const { tests } = await list({ root, cwd: root });
  if (expected.rules.length === 0 && expected.tests === undefined) problems.push('the case judges nothing');
  problems.push(...expected.rules.filter((id) => !knownRules.has(id)).map((id) => `there is no rule ${id}`));
  if (expected.tests !== undefined && tests.length !== expected.tests) {
    problems.push(`${tests.length} tests listed, not ${expected.tests}`);
  }
  const proofs = expected.markers.flatMap(({ file, line, rule, optional }) => {
    const inFile = tests.filter((test) => test.file === file);
    const test = inFile.find(({ endLine }) => endLine >= line) ?? inFile.at(-1);
    return test && !optional ? [{ language: test.language, framework: test.framework, rule }] : [];
  });
  return { problems, proofs: problems.length === 0 ? proofs : [] };
}
