/** Where the tests that reach an edit may have left a value that rests on it. */
import type { Hits } from '../../model/reach.js';
import { CallGraph, type Callers, type Routine } from './callers.js';
import { type Code, wordsIn } from './code.js';
import { type Lookup, lookupsIn } from './lookups.js';
import { mayRun, reaches, surelyRuns } from './runs.js';
import { callsBack, memoisedName, parametersOf, type Store, storesOn } from './stores.js';

export interface Place {
  name: string;
  code: Code;
  /** Missing for a memoiser's, which cannot be seen. */
  store?: Store;
  /** For a place outside the program, which has its function's name. */
  lookup?: Lookup;
  /** The function whose results a decorator keeps. */
  memoised?: number;
  /** For a field, the functions that hand it out, since any number of objects have one of that name. */
  getters?: Routine[];
  /** No test is seen to fill it without reaching the edit. */
  isExclusive?: boolean;
}

interface Scene {
  graph: CallGraph;
  edited: readonly Routine[];
  /** Every function that may be a caller, and those that are one by a name that nothing else has. */
  far: Callers;
  near: Callers;
  /** With what ran at import or in shared set-up. */
  others: readonly Hits[];
  shared: Hits;
  testFiles: ReadonlySet<string>;
}

/** The names of the callers, and of the variables that the function sets from them. */
function taintedIn({ lines }: Routine, { names }: Callers): (words: readonly string[]) => boolean {
  const own = new Set<string>();
  const isTainted = (words: readonly string[]): boolean => words.some((word) => names.has(word) || own.has(word));
  for (const text of lines.flatMap((line) => line.text.split(/;|\) *\{/))) {
    const [, targets = '', value = ''] = /^([^=(]*)=(.*)/.exec(text) ?? [];
    if (!isTainted(wordsIn(value))) continue;
    for (const word of wordsIn(targets)) if (!/^(?:const|let|var|self|this|_)$/.test(word)) own.add(word);
  }
  return isTainted;
}

function placeOf(store: Store, routine: Routine, scene: Scene): Place | undefined {
  const { graph, edited, far, near, others, shared, testFiles } = scene;
  const { code, index, name, lines } = routine;
  const { line, scope, guard, value, isHidden } = store;
  const isField = scope === undefined;
  const isTestCode = testFiles.has(code.path);
  if (isField && isTestCode) return undefined;
  // Set-up comes before any test, so it is the one that fills a variable.
  const isPreset = store.isPlain && scope === 0 && mayRun(shared, line);
  const isExclusive = !isPreset && (isHidden ? !isField : !others.some((hits) => surelyRuns(hits, line)));
  const place = { name: store.name, code, store, isExclusive, getters: isField ? [routine] : undefined };
  if (edited.includes(routine) && (guard || !isField)) return place;
  // That only these tests fill it speaks for a tie to the edit. Otherwise the names have to.
  const callers = isExclusive ? far : near;
  if (guard) {
    const end = code.regions[line.regions.at(-1)!]!.endLine;
    const miss = lines.filter(({ number }) => guard <= number && number <= end);
    const isCaller = callers.routines.has(routine);
    if (isExclusive && far.isOpen) return place;
    if (isCaller && miss.some(({ words }) => words.some((word) => callers.names.has(word)))) return place;
    if (callsBack(routine, miss) && (isCaller || graph.naming(name).some((one) => callers.routines.has(one))))
      return place;
  } else if (!isField && callers.routines.has(routine)) {
    // A value that opens a bracket goes on in the next lines.
    if (taintedIn(routine, callers)(value) || /[([{]\s*$/.test(line.text)) return place;
  }
  if (!value.some((word) => parametersOf(code, index).includes(word))) return undefined;
  // A setter keeps what its caller computed.
  const givers = graph.naming(name).filter((one) => {
    if (!callers.routines.has(one) || (isField && testFiles.has(one.code.path))) return false;
    const isTainted = taintedIn(one, callers);
    return (
      edited.includes(one) ||
      one.lines.some(({ words }) => words.includes(name) && isTainted(words.slice(words.indexOf(name) + 1)))
    );
  });
  return givers.length > 0 ? { ...place, getters: isField ? givers : undefined } : undefined;
}

export function placesOf(
  all: readonly Routine[],
  given: Pick<Scene, 'edited' | 'others' | 'shared' | 'testFiles'>,
): Place[] {
  const { edited, others, testFiles } = given;
  const graph = new CallGraph(all, testFiles);
  const far = graph.callersOf(edited);
  const near = graph.callersOf(
    edited,
    ({ name, code }) => !testFiles.has(code.path) && (name === '' || graph.named(name).length === 1),
  );
  const scene = { ...given, graph, far, near };
  const stored = all.flatMap((routine) =>
    routine.lines.flatMap(storesOn).flatMap((store) => placeOf(store, routine, scene) ?? []),
  );
  const decorated = all.flatMap((routine): Place[] => {
    const { code, index } = routine;
    const name = memoisedName(code, index, (one) => testFiles.has(code.path) || graph.naming(`@${one}`).length > 0);
    const isExclusive = name && !others.some((hits) => reaches(hits, code, index));
    return name && (far.routines.has(routine) || (far.isOpen && isExclusive)) ? [{ name, code, memoised: index }] : [];
  });
  const outside = all.flatMap((routine) =>
    lookupsIn(routine, near, graph).map((lookup) => ({ name: routine.name, code: routine.code, lookup })),
  );
  return [...stored, ...decorated, ...far.wrappers, ...outside];
}
