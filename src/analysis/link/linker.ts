import type { Layout } from '../../model/layout.js';
import type { Ledger } from './ledger.js';
import { Lexicon } from './lexicon.js';
import { NameResolver } from './names/resolver.js';
import { Sources } from './sources.js';

/** What every step of linking needs: the files, their names and the meaning of their calls. */
export interface Linker {
  sources: Sources;
  names: NameResolver;
  lexicon: Lexicon;
}

export function createLinker(layout: Layout, assertionNames: readonly string[], ledger?: Ledger): Linker {
  const sources = new Sources(layout, ledger);
  const lexicon = new Lexicon(sources, assertionNames);
  return { sources, lexicon, names: new NameResolver(sources, (call) => lexicon.durationOf(call)) };
}
