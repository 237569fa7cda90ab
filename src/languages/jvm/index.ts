/** What Java and Kotlin share: packages, the annotation-driven runners, and the libraries of the JVM. */
import type { Vocabulary } from '../contract/vocabulary.js';
import { assertionTerms } from './assertion-terms.js';
import { effectTerms } from './effect-terms.js';
import { libraryTerms, UNKNOWN_KITS } from './library-terms.js';
import { mockTerms } from './mock-terms.js';

export { jvmConventions } from './conventions.js';
export { JVM_DRIVERS, jvmFrameworks } from './frameworks.js';
export { jvmNaming } from './naming.js';

export const jvmVocabulary: Vocabulary = {
  terms: [...effectTerms, ...mockTerms, ...libraryTerms, ...assertionTerms],
  caughtBy: /^(?:Throwable|Error|AssertionError|AssertionFailedError)$/,
  handles:
    /(?:^|\.)(?:VertxTestContext|TestContext|SoftAssertions|SoftAssert|ErrorCollector|ExpectedException)(?:\.none)?(?:\(\))?$/,
  unknownKits: UNKNOWN_KITS,
  mustAwait: false,
};
