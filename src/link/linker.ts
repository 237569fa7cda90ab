import type { Layout } from '../model/layout.js';
import { Lexicon } from './lexicon.js';
import { NameResolver } from './names/resolver.js';
import { Sources } from './sources.js';

/** What every step of linking needs: the files, their names and the meaning of their calls. */
export interface Linker {
  sources: Sources;
  names: NameResolver;
  lexicon: Lexicon;
}

export function createLinker(layout: Layout, assertionNames: readonly string[]): Linker {
  const sources = new Sources(layout);
  const lexicon = new Lexicon(sources, assertionNames);
  return { sources, lexicon, names: new NameResolver(sources, (call) => lexicon.durationOf(call)) };
}
