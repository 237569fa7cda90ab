import type { Layout } from '../../model/layout.js';
import type { CodeFile } from '../languages/contract/names.js';
import type { DependencyLog } from './cache/dependency-log.js';
import { TermLookup } from './term-lookup.js';
import { NameResolver } from './names/resolver.js';
import { Sources } from './sources.js';

/** What every step of linking needs: the files, their names and the meaning of their calls. */
export interface Linker {
  sources: Sources;
  names: NameResolver;
  termLookup: TermLookup;
  /** Whether the build keeps the code at `path` from a file. Only a command that has read the build can tell. */
  isHiddenFrom?(from: CodeFile, path: string): boolean;
}

export function createLinker(layout: Layout, assertionNames: readonly string[], dependencyLog?: DependencyLog): Linker {
  const sources = new Sources(layout, dependencyLog);
  const termLookup = new TermLookup(sources, assertionNames);
  return { sources, termLookup, names: new NameResolver(sources, (call) => termLookup.durationOf(call)) };
}
