import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, sep } from 'node:path';
import type * as Oxc from 'oxc-resolver';
import { mounts } from './mounts.js';

/** Gives the file that a specifier names from a folder, by a tsconfig's paths where one is given. Paths are relative. */
export type ResolveModule = (directory: string, specifier: string, tsconfig?: string) => string | undefined;

const OPTIONS: Oxc.NapiResolveOptions = {
  extensions: ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json'],
  extensionAlias: {
    '.js': ['.ts', '.tsx', '.js', '.jsx'],
    '.jsx': ['.tsx', '.jsx'],
    '.mjs': ['.mts', '.mjs'],
    '.cjs': ['.cts', '.cjs'],
  },
  conditionNames: ['source', 'development', 'test', 'node', 'import', 'require'],
  // What is installed must not change the result.
  modules: [],
  nodePath: false,
  symlinks: false,
};

export function moduleResolver(givenRoot: string): ResolveModule {
  const root = realpathSync(givenRoot);
  // Loaded here, so that other languages do not wait for it.
  const { ResolverFactory } = createRequire(import.meta.url)('oxc-resolver') as typeof Oxc;
  const plain = new ResolverFactory(OPTIONS);
  const configured = new Map<string, Oxc.ResolverFactory>();

  function resolverFor(tsconfig: string): Oxc.ResolverFactory {
    const resolver =
      configured.get(tsconfig) ??
      plain.cloneWithOptions({ ...OPTIONS, tsconfig: { configFile: join(root, tsconfig) } });
    configured.set(tsconfig, resolver);
    return resolver;
  }

  return (directory, specifier, tsconfig) => {
    if (mounts.get(root)?.reveal(specifier)) plain.clearCache();
    const { path } = (tsconfig ? resolverFor(tsconfig) : plain).sync(join(root, directory), specifier);
    return path && relative(root, path).replaceAll(sep, '/');
  };
}
