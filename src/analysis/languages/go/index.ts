import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import { doubleTable } from './doubles.js';
import { focusSearch } from './focus-search.js';
import { ginkgoDeclaration } from './ginkgo.js';
import { libraries } from './libraries.js';
import { libraryTerms } from './library-terms.js';
import { lowerFile } from './lower.js';
import { naming } from './naming.js';
import { HANDLE, standardTerms } from './standard-terms.js';
import { buildTags, routineDeclaration, suiteTeardowns } from './testing.js';
import { uncollectedRoutine } from './uncollected.js';
import { traits } from './traits.js';

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('go', readBinary);
  return {
    // The grammar needs a line end after a file's last declaration.
    lower: (text) => lowerFile(parse(text.endsWith('\n') ? text : `${text}\n`)),
    naming,
    conventions: {
      fileMarks: buildTags,
      ofRoutine: routineDeclaration,
      ofCall: ginkgoDeclaration,
      fixturesOf: suiteTeardowns,
      uncollectedRoutine,
    },
    doubleTable,
    vocabulary: {
      terms: [...standardTerms, ...libraryTerms],
      caughtBy: null,
      handles: new RegExp(`^${HANDLE}$`),
      unknownKits: /^(?:github\.com\/gavv\/httpexpect|k8s\.io\/kubernetes\/test\/e2e\/|github\.com\/cucumber\/godog)/,
      fatal: /\.(?:Fatal(?:f|ln)?|FailNowf?)\(\)$|\/require\.Failf?\(\)$|^(?:.*ginkgo.*\.)?Fail\(\)$/,
      mustAwait: false,
      rejectsUnused: true,
    },
    // They never run there, which is worth a finding.
    inlineTests: /^func Test\w*\(\w+ \*testing\.T\)/m,
    importStatements: /^import\s*(?:\([^)]*\)|.*)/gm,
    traits,
    libraries,
    focusSearch,
    frameworks: [
      { id: 'ginkgo', imports: /^github\.com\/onsi\/ginkgo(?:\/|$)/, focus: 'run' },
      { id: 'testify', imports: /^github\.com\/stretchr\/testify\// },
      { id: 'gocheck', imports: /^(?:gopkg\.in\/check\.v1|github\.com\/(?:go-check|pingcap)\/check)$/ },
      { id: 'testing', imports: /^testing$/ },
    ],
    drivers:
      /^github\.com\/(?:chromedp\/chromedp|go-rod\/rod|[\w-]+\/playwright-go|tebeka\/selenium|sclevine\/agouti)(?:\/|$)/,
  };
}
