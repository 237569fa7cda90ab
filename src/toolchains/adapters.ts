import type { Layout } from '../model/layout.js';
import type { LanguageId, StackId } from '../model/project.js';
import type { Adapter } from './adapter.js';

const FAMILIES: { signs: (StackId | LanguageId)[]; load(): Promise<{ ADAPTERS: Adapter[] }> }[] = [
  { signs: ['node-ts', 'node-js', 'javascript', 'typescript'], load: () => import('./node/index.js') },
  { signs: ['python'], load: () => import('./python/index.js') },
  { signs: ['go'], load: () => import('./go/index.js') },
  { signs: ['rust'], load: () => import('./cargo/index.js') },
  { signs: ['swift'], load: () => import('./swift/index.js') },
  { signs: ['kotlin', 'java'], load: () => import('./jvm/index.js') },
  { signs: ['dotnet', 'csharp'], load: () => import('./dotnet/index.js') },
  { signs: ['ruby'], load: () => import('./ruby/index.js') },
];

/** Loads the adapters of the stacks and languages that the repository has. */
export async function adaptersFor(layout: Layout): Promise<Adapter[]> {
  const present = new Set([...layout.projects.map(({ stack }) => stack), ...layout.files.map(layout.languageOf)]);
  const needed = FAMILIES.filter(({ signs }) => signs.some((sign) => present.has(sign)));
  return (await Promise.all(needed.map(({ load }) => load()))).flatMap(({ ADAPTERS }) => ADAPTERS);
}
