import { testMissesSubject } from './test-misses-subject.js';
import { uncheckedFunction } from './unchecked-function.js';
import { uncheckedLine } from './unchecked-line.js';
import { untestedFunction } from './untested-function.js';

/** They rest on running broken code, so `prove` applies them and no audit does. */
export const PROOF_RULES = [uncheckedFunction, uncheckedLine, untestedFunction, testMissesSubject];
