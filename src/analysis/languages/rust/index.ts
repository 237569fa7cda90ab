import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import { conventions } from './conventions.js';
import { doubleTable } from './doubles.js';
import { libraries } from './libraries.js';
import { libraryTerms } from './library-terms.js';
import { lowerFile } from './lower.js';
import { naming } from './naming.js';
import { standardTerms } from './standard-terms.js';
import { remembering } from './token-trees.js';
import { traits } from './traits.js';

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('rust', readBinary);
  const parseSnippet = remembering(parse.ifSound);
  return {
    lower: (text) => lowerFile(text, parse, parseSnippet),
    naming,
    conventions,
    doubleTable,
    vocabulary: {
      terms: [...standardTerms, ...libraryTerms],
      caughtBy: /^$/,
      unknownKits:
        /^(?!tokio_test\.)(?:\w+_test(?:ing|kit|_\w+)?|snapbox|k9|rexpect|expectrl|cucumber|faux|mockers|test_?(?:utils?|support|helpers?|kit))\./,
      mustAwait: true,
      awaits: 'after',
    },
    importStatements: /^[ \t]*(?:pub )?use\s[^;]*;/gm,
    traits,
    libraries,
    frameworks: [{ id: 'cargo-test' }],
    drivers: /^(?:thirtyfour|fantoccini|headless_chrome|chromiumoxide|playwright)$/,
    inlineTests: /#!?\[(?:cfg(?:_attr)?\([^\]]*\btest\b|[\w:]*(?:test|test_case|quickcheck|bench)\b)/,
  };
}
