import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Language } from '../contract/language.js';
import { doubleTableOf } from '../jvm/double-calls.js';
import { JVM_DRIVERS, jvmConventions, jvmFrameworks, jvmNaming, jvmVocabulary } from '../jvm/index.js';
import { libraries } from '../jvm/libraries.js';
import { mockitoUses } from '../jvm/mockito.js';
import { lowerFile } from './lower.js';
import { traits } from '../jvm/traits.js';

/** A type, or a method: a name between its return type and its parameters. */
const DECLARES = /\b(?:class|interface|enum|record)\s+([\w$]+)|[\w\]>](?<!\bnew|\breturn|\belse|->)[ \t]+([\w$]+) ?\(/g;

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('java', readBinary);
  return {
    lower: (text) => lowerFile(parse(text)),
    naming: { ...jvmNaming(DECLARES), methodsApart: true, closedTypes: true },
    conventions: jvmConventions,
    vocabulary: jvmVocabulary,
    doubleTable: doubleTableOf(mockitoUses, false),
    traits,
    libraries,
    frameworks: jvmFrameworks,
    drivers: JVM_DRIVERS,
  };
}
