import type { Language } from '../contract/language.js';
import { conventions } from './conventions.js';
import { doubleTable } from './doubles/index.js';
import { focusSearch } from './focus-search.js';
import { DRIVERS, FRAMEWORKS } from './frameworks.js';
import { libraries } from './libraries.js';
import { lower } from './lower/index.js';
import { naming } from './naming.js';
import { vocabulary } from './vocabulary/index.js';
import { traits } from './traits.js';

export async function load(): Promise<Language> {
  return {
    lower,
    naming,
    conventions,
    vocabulary,
    doubleTable,
    traits,
    libraries,
    focusSearch,
    frameworks: FRAMEWORKS,
    drivers: DRIVERS,
    inlineTests: /\bif \(import\.meta\.vitest\)/,
  };
}
