import type { Routine } from '../../../model/code.js';
import { readBinary } from '../../../host/binary.js';
import { loadWasmParser } from '../../syntax/wasm-parser.js';
import type { Declaration, Site } from '../contract/conventions.js';
import type { Language } from '../contract/language.js';
import { memoByOwner } from '../contract/memo.js';
import type { Repository } from '../contract/names.js';
import { JVM_DRIVERS, jvmConventions, jvmFrameworks, jvmNaming, jvmVocabulary } from '../jvm/index.js';
import { libraries } from '../jvm/libraries.js';
import { clockMarks } from './clock.js';
import { kotlinDoubleTable } from './doubles.js';
import { focusSearch } from './focus-search.js';
import { specCall, specMethod, specOf } from './kotest.js';
import { memberOfReceiver, passedReceiver } from './lambdas.js';
import { libraryTerms } from './library-terms.js';
import { IGNORED_KINDS, lowerFile } from './lower.js';
import { standardTerms } from './standard-terms.js';
import { traits } from './traits.js';

const DECLARES =
  /\b(?:class|interface|object|typealias|fun(?: interface)?|va[lr])\s+(?:<.*?>\s+)?(?:[\w.]+(?:<[^(=\n]*>)?\??\.)?(?:`([^`\n]+)`|([\p{L}\w]+))/gu;

/** One that other files can call. The name is empty for an anonymous function. */
const EXTENSION =
  /\bfun\b(?<!\bprivate (?:\w+ ){0,3}fun) ?(?:<[^={}]{0,200}?>)?[^(){}=<]*(?:<[^={}]{0,200}?>)?\??\.\s*(?:`([^`\n]+)`|([\p{L}\w]*))\s*\(/gu;

const extensions = memoByOwner<Set<string>>();

function mayExtend(path: string, name: string, repository: Repository): boolean {
  const names = extensions(
    repository,
    path,
    () => new Set(repository.captures(path, EXTENSION).map(([quoted, plain = '']) => quoted ?? plain)),
  );
  return names.has(name) || names.has('');
}

function ofRoutine(routine: Routine, site: Site): Declaration | undefined {
  if (site.suites.at(-1)?.framework === 'kotest') return specMethod(routine, site);
  const declaration = jvmConventions.ofRoutine?.(routine, site);
  if (declaration?.role === 'test')
    declaration.marks.push(...clockMarks(routine, site.scope.file, routine.modifiers.includes('suspend')));
  return declaration;
}

export async function load(): Promise<Language> {
  const parse = await loadWasmParser('kotlin', readBinary, { ignored: IGNORED_KINDS, keepsErrors: true });
  return {
    lower: (text) => lowerFile(text, parse),
    naming: {
      ...jvmNaming(DECLARES),
      mayExtend,
      ambient: memberOfReceiver,
      injected: passedReceiver,
      returnsReceiver: ['apply', 'also'],
    },
    conventions: {
      ...jvmConventions,
      ofType: (type, site) => specOf(type, site) ?? jvmConventions.ofType?.(type, site),
      ofRoutine,
      ofCall: specCall,
    },
    vocabulary: { ...jvmVocabulary, terms: [...libraryTerms, ...standardTerms, ...jvmVocabulary.terms] },
    doubleTable: kotlinDoubleTable,
    traits,
    libraries,
    focusSearch,
    frameworks: [{ id: 'kotest', imports: /^io\.kot(?:est\.core|lintest\.specs)\b/, focus: 'file' }, ...jvmFrameworks],
    drivers: JVM_DRIVERS,
  };
}
