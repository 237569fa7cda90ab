import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import { browserTerms } from './browser.js';
import { checkTerms } from './checks.js';
import { doubleTerms } from './double-checks.js';
import { doubleTable } from './doubles.js';
import { effectTerms } from './effects.js';
import { callDeclaration } from './examples.js';
import { focusSearch } from './focus-search.js';
import { hooksBeside } from './hooks.js';
import { libraries } from './libraries.js';
import { lowerFile } from './lower.js';
import { naming } from './naming.js';
import { assertingFakes, classDeclaration, methodDeclaration } from './test-classes.js';
import { uncollectedFile, uncollectedRoutine } from './uncollected.js';
import { traits } from './traits.js';

/** The grammar reads past the end of the line after an anonymous block argument. A name of the same width stops it. */
function withNamedBlocks(text: string): string {
  return text.replaceAll(/ &(?<=,\s+&)(?=\s*\n\s*(?:end\b|[)}]))/g, '&_');
}

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('ruby', readBinary);
  return {
    lower: (text) => lowerFile(parse(withNamedBlocks(text))),
    naming,
    conventions: {
      fileMarks: assertingFakes,
      ofType: classDeclaration,
      ofRoutine: methodDeclaration,
      ofCall: callDeclaration,
      fixturesOf: hooksBeside,
      uncollectedRoutine,
      uncollectedFile,
      // A second `class` reopens the first, and examples of one description all run.
      replacedByName: (declared) => 'kind' in declared && declared.kind === 'routine',
    },
    vocabulary: {
      terms: [...doubleTerms, ...checkTerms, ...browserTerms, ...effectTerms],
      // A failed assertion is no StandardError, so a bare `rescue` misses it.
      caughtBy: /^(?:Exception|Assertion|ExpectationNotMetError|AssertionFailedError)$/,
      mustAwait: false,
    },
    doubleTable,
    traits,
    libraries,
    focusSearch,
    frameworks: [
      { id: 'rspec', imports: /^rspec(?:\/(?:core|rails|autorun))?$/, focus: 'run', lacks: ['shadows'] },
      { id: 'minitest', imports: /^(?:minitest(?:\/(?:autorun|spec|test|unit))?|test[/-]unit)$/, focus: 'run' },
    ],
    drivers:
      /^(?:selenium[-/]webdriver|capybara\/(?:dsl|cuprite)|watir|ferrum|playwright|appium_lib|(?:.*\/)?application_system_test_case)$/,
  };
}
