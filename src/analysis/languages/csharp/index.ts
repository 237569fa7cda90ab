import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import { checkTerms } from './checks.js';
import { conventions } from './conventions.js';
import { doubleTable } from './doubles.js';
import { effectTerms } from './effects.js';
import { libraries } from './libraries.js';
import { IGNORED_KINDS, lowerFile } from './lower.js';
import { naming } from './naming.js';
import { parseLeniently } from './newer-syntax.js';
import { withoutStrayDirectives } from './preprocessor.js';
import { traits } from './traits.js';

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('c-sharp', readBinary, { ignored: IGNORED_KINDS, keepsErrors: true });
  return {
    lower: (text) => lowerFile(parseLeniently(parse, withoutStrayDirectives(text))),
    naming,
    conventions,
    doubleTable,
    vocabulary: {
      callbacks: /^(?:System\.)?Action(?:\.Invoke)?$/,
      terms: [...effectTerms, ...checkTerms],
      caughtBy: /^(?:|(?:Xunit|Assertion|AssertFailed|AssertionFailed|UnitTestAssert|ShouldAssert)?Exception)$/,
      fatal: /\bAssert\.Fail\(\)$/,
      mustAwait: true,
    },
    traits,
    libraries,
    frameworks: [
      { id: 'xunit', imports: /^Xunit(?:\.|$)/ },
      { id: 'nunit', imports: /^NUnit\.Framework(?:\.|$)/ },
      { id: 'tunit', imports: /^TUnit(?:\.|$)/ },
      { id: 'mstest', imports: /^Microsoft\.VisualStudio\.TestTools\.UnitTesting(?:\.|$)/ },
    ],
    drivers: /^(?:Microsoft\.Playwright|OpenQA\.Selenium|PuppeteerSharp|FlaUI|Xamarin\.UITest)(?:\.|$)/,
  };
}
