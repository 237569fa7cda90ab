/** What Java and Kotlin share: packages, the annotation-driven runners, and the libraries of the JVM. */
import type { Conventions } from '../contract/conventions.js';
import type { Vocabulary } from '../contract/vocabulary.js';
import { assertionTerms } from './assertion-terms.js';
import { collection } from './conventions.js';
import { effectTerms } from './effect-terms.js';
import { libraryTerms, UNKNOWN_KITS } from './library-terms.js';
import { mockTerms } from './mock-terms.js';
import { uncollectedFile, uncollectedRoutine } from './uncollected.js';

export { JVM_DRIVERS, jvmFrameworks } from './frameworks.js';
export { jvmNaming } from './naming.js';

export const jvmConventions: Conventions = { ...collection, uncollectedRoutine, uncollectedFile };

export const jvmVocabulary: Vocabulary = {
  terms: [...effectTerms, ...mockTerms, ...libraryTerms, ...assertionTerms],
  caughtBy: /^(?:Throwable|Error|AssertionError|AssertionFailedError)$/,
  handles:
    /(?:^|\.)(?:VertxTestContext|TestContext|SoftAssertions|SoftAssert|ErrorCollector|ExpectedException)(?:\.none)?(?:\(\))?$/,
  callbacks: /(?:Consumer\.accept|Runnable\.run|Executable\.execute)$/,
  unknownKits: UNKNOWN_KITS,
  mustAwait: false,
};
