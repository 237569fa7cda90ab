import type { RuleInfo } from '../model/findings.js';
import { conditionalSkip } from './hygiene/conditional-skip.js';
import { debugOutput } from './hygiene/debug-output.js';
import { emptyTest } from './hygiene/empty-test.js';
import { focusedTest } from './hygiene/focused-test.js';
import { hardcodedSleep } from './hygiene/hardcoded-sleep.js';
import { multipleFocusedFiles } from './hygiene/multiple-focused-files.js';
import { noAssertion } from './hygiene/no-assertion.js';
import { skippedTest } from './hygiene/skipped-test.js';
import { todoTest } from './hygiene/todo-test.js';
import type { Rule } from './rule.js';

export const RULES: readonly Rule[] = [
  focusedTest,
  multipleFocusedFiles,
  skippedTest,
  conditionalSkip,
  todoTest,
  emptyTest,
  noAssertion,
  hardcodedSleep,
  debugOutput,
];

/** The rules as plain data. */
export const RULE_INFO: readonly RuleInfo[] = RULES.map(
  ({ appliesTo: _appliesTo, checkFile: _checkFile, checkSuite: _checkSuite, ...info }) => info,
);

export function findRule(idOrAlias: string): RuleInfo | undefined {
  return RULE_INFO.find(({ id, alias }) => id === idOrAlias || alias === idOrAlias);
}
