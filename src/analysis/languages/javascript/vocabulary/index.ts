import type { Vocabulary } from '../../contract/vocabulary.js';
import { ASSERTION_TERMS } from './assertions.js';
import { BROWSER_TERMS, CYPRESS_PLUGIN_COMMAND, truthy } from './browser.js';
import { EXPECT_TERMS } from './expect.js';
import { OUTCOME_TERMS } from './outcomes.js';
import { STATEMENT_TERMS } from './statements.js';
import { TIMING_TERMS } from './timing.js';

const TEST_KIT =
  /^(?!@testing-library|@vue\/test-utils|react-dom\/test-utils|@angular|@nestjs|@playwright|node:test)[@\w./-]*?(?:[/-]testing|test-?(?:utils?|helpers?|kit|support)|assertions?)(?:\/[\w/-]+)?[.(]/;

export const vocabulary: Vocabulary = {
  terms: [...EXPECT_TERMS, ...STATEMENT_TERMS, ...ASSERTION_TERMS, ...BROWSER_TERMS, ...TIMING_TERMS, ...OUTCOME_TERMS],
  caughtBy: /^/,
  handles: /^(?:@done|ava\.ExecutionContext|tape?\.Test|qunit\.Assert|node:test\.TestContext)$/,
  unknownKits: new RegExp(`${TEST_KIT.source}|${CYPRESS_PLUGIN_COMMAND.source}`),
  checkingComment: /@ts-expect-error|\$Expect(?:Type|Error)|\$FlowExpectedError/,
  truthy,
  mustAwait: true,
  plainSubscripts: true,
};
