import type { FileFacts } from '../../../model/code.js';
import type { Conventions, Framework } from './conventions.js';
import type { DoubleTable } from './doubles.js';
import type { Libraries } from './libraries.js';
import type { Naming } from './names.js';
import type { TraitTable } from './traits.js';
import type { Vocabulary } from './vocabulary.js';

/** All that differs between languages. The linker and the rules have no branch per language. */
export interface Language {
  /** Throws `UnreadableError` when nothing of the file can be used. */
  lower(text: string, path: string): FileFacts;
  naming: Naming;
  conventions: Conventions;
  vocabulary: Vocabulary;
  doubleTable?: DoubleTable;
  traits: TraitTable;
  libraries: Libraries;
  /** Finds focus markers in code that could not be parsed. `focusSearchOf` makes one. */
  focusSearch?: RegExp;
  /** In the order that settles ties. */
  frameworks: readonly Framework[];
  /** Matches an imported module that drives a browser or a device, which makes the file's tests e2e. */
  drivers?: RegExp;
  /** A global pattern for whole import statements, where those hold more than their lowered imports. */
  importStatements?: RegExp;
  /** Matches the text of a production file that holds tests too. */
  inlineTests?: RegExp;
}
