import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import { checkTerms } from './checks.js';
import { notingCompileOnly } from './compile-only.js';
import { doubleTable } from './doubles.js';
import { effectTerms } from './effects.js';
import { focusSearch } from './focus-search.js';
import { libraries } from './libraries.js';
import { IGNORED_KINDS, lowerFile } from './lower.js';
import { naming } from './naming.js';
import { quickDeclaration } from './quick.js';
import { functionDeclaration, suiteDeclaration } from './swift-testing.js';
import { uncollectedMethod } from './uncollected.js';
import { methodDeclaration, testCaseDeclaration } from './xctest.js';
import { traits } from './traits.js';

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('swift', readBinary, { ignored: IGNORED_KINDS, keepsErrors: true });
  return {
    lower: (text) => lowerFile(text, parse),
    naming,
    conventions: {
      ofType: (type, site) => suiteDeclaration(type) ?? testCaseDeclaration(type, site),
      ofRoutine(routine, site) {
        const found = functionDeclaration(routine, site) ?? methodDeclaration(routine, site);
        return notingCompileOnly(found, routine, site);
      },
      ofCall(call, site) {
        const found = quickDeclaration(call);
        return notingCompileOnly(found, found?.body, site);
      },
      uncollectedRoutine: uncollectedMethod,
    },
    doubleTable,
    // Every framework records a failure before it throws, so no handler hides one.
    vocabulary: {
      terms: [...checkTerms, ...effectTerms],
      caughtBy: null,
      fatal: /(?:fatalError|preconditionFailure)\(\)$/,
      mustAwait: false,
    },
    traits,
    libraries,
    focusSearch,
    frameworks: [
      { id: 'quick', imports: /^Quick$/, focus: 'run' },
      { id: 'swift-testing', imports: /^Testing$/ },
      { id: 'xctest', imports: /^XCTest$/ },
    ],
    drivers: /^(?:XCUIAutomation|KIF|EarlGrey)$/,
  };
}
