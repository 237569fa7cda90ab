import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import type { Naming } from '../contract/names.js';
import type { Vocabulary } from '../contract/vocabulary.js';
import { checkTerms } from './checks.js';
import { conventions, injected } from './conventions.js';
import { doubleTable } from './doubles.js';
import { effectTerms } from './effects.js';
import { libraries } from './libraries.js';
import { moduleFiles, submodule } from './modules.js';
import { lowerModule } from './statements.js';
import { mayShare } from './sharing.js';
import { traits } from './traits.js';

const naming: Naming = {
  implicitSelf: false,
  closedTypes: true,
  importWords: ['import'],
  overloads: false,
  implicitMethods: ['__enter__', '__exit__', '__aenter__', '__aexit__', '__call__'],
  declares: /(?:def|class)(?<=^[ \t]*(?:async[ \t]+)?(?:def|class))[ \t]+(\w+)/gm,
  mayShare,
  testKit:
    /(?:import|from)(?<=^[ \t]*(?:import|from))[ \t]+(?:pytest|unittest|hamcrest|assertpy|(?:django\.test|\w+\.testing)\b)/m,
  forwards: /^from[ \t]+[\w.]*(?:test|assert)[\w.]*[ \t]+import\b/m,
  moduleFiles: (module, _name, from, repository) => moduleFiles(module, from, repository),
  submodule,
  injected,
};

const vocabulary: Vocabulary = {
  terms: [...checkTerms, ...effectTerms],
  caughtBy: /^(?:|AssertionError|Exception|BaseException|failureException)$/,
  unknownKits: /^(?:testfixtures|testtools|approvaltests|doctest|pact|syrupy|snapshottest|grappa|delayed_assert)\./,
  truthy: () => undefined,
  mustAwait: true,
};

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('python', readBinary);
  return {
    lower: (text) => lowerModule(parse(text)),
    naming,
    conventions,
    vocabulary,
    doubleTable,
    traits,
    libraries,
    frameworks: [
      { id: 'pytest', imports: /^pytest(?:\.|$)/ },
      { id: 'unittest', imports: /^(?:unittest2?$|django\.test|absl\.testing|twisted\.trial|rest_framework\.test)/ },
    ],
    drivers: /^(?:playwright|selenium|seleniumbase|selene|splinter|appium|pyppeteer|helium)(?:\.|$)/,
  };
}
