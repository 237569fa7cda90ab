import type { RuleInfo } from '../model/findings.js';
import { incompleteAssertion } from './cannot-fail/incomplete-assertion.js';
import { noSubject } from './cannot-fail/no-subject.js';
import { shadowedTest } from './cannot-fail/shadowed-test.js';
import { swallowedAssertion } from './cannot-fail/swallowed-assertion.js';
import { tautology } from './cannot-fail/tautology.js';
import { unawaitedAssertion } from './cannot-fail/unawaited-assertion.js';
import { unreachableAssertion } from './cannot-fail/unreachable-assertion.js';
import { CHANGE_RULES } from './change/index.js';
import { COVERAGE_RULES } from './coverage/index.js';
import { conditionalSkip } from './hygiene/conditional-skip.js';
import { debugOutput } from './hygiene/debug-output.js';
import { emptyTest } from './hygiene/empty-test.js';
import { focusedTest } from './hygiene/focused-test.js';
import { hardcodedSleep } from './hygiene/hardcoded-sleep.js';
import { multipleFocusedFiles } from './hygiene/multiple-focused-files.js';
import { noAssertion } from './hygiene/no-assertion.js';
import { skippedTest } from './hygiene/skipped-test.js';
import { todoTest } from './hygiene/todo-test.js';
import { brokenChain } from './mocks/broken-chain.js';
import { callOnlyAssertion } from './mocks/call-only-assertion.js';
import { mockedBoundary } from './mocks/mocked-boundary.js';
import { mockedSubject } from './mocks/mocked-subject.js';
import { neverRun } from './mocks/never-run.js';
import { PROOF_RULES } from './proof/index.js';
import type { Rule } from './rule.js';
import { pyramidShape } from './suite/pyramid-shape.js';
import { unusedSuppression } from './suite/unused-suppression.js';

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
  incompleteAssertion,
  unawaitedAssertion,
  swallowedAssertion,
  tautology,
  unreachableAssertion,
  noSubject,
  shadowedTest,
  mockedSubject,
  callOnlyAssertion,
  mockedBoundary,
  brokenChain,
  neverRun,
  ...COVERAGE_RULES,
  pyramidShape,
  unusedSuppression,
];

/** The rules as plain data. */
export const RULE_INFO: readonly RuleInfo[] = [
  ...RULES.map(
    ({ appliesTo: _appliesTo, checkFile: _checkFile, checkSuite: _checkSuite, priority: _priority, ...info }) => info,
  ),
  ...CHANGE_RULES,
  ...PROOF_RULES,
];

export function findRule(idOrAlias: string): RuleInfo | undefined {
  return RULE_INFO.find(({ id, aliases }) => id === idOrAlias || aliases.includes(idOrAlias));
}
