/** Version catalogs. */
import { memoised } from '../../../model/memo.js';
import { pathIn } from '../../../model/paths.js';
import { type Manifests, recordOf, stringsOf } from '../../manifests.js';

export interface CatalogEntry {
  /** `libraries`, `plugins`, `versions` or `bundles`. */
  section: string;
  /** As a script spells it, with dots. */
  alias: string;
  /** `group:name`, or a plugin's id, without its version. */
  id: string;
}

export function aliasOf(written: string): string {
  return written.replace(/[-_]/g, '.').replace(/(?:\.asProvider|\.get)+$/, '');
}

function entriesIn(catalog: unknown): CatalogEntry[] {
  return Object.entries(recordOf(catalog)).flatMap(([section, entries]) =>
    Object.entries(recordOf(entries)).map(([alias, entry]) => {
      const { id, module, group, name } = recordOf(entry);
      const parts = stringsOf([entry, id, module, group, name]).flatMap((part) => part.split(':'));
      return { section, alias: aliasOf(alias), id: parts.slice(0, section === 'plugins' ? 1 : 2).join(':') };
    }),
  );
}

/** The entries of the catalogs in a build's `gradle` folder. Those of `libs` come first. */
export const catalogOf = memoised((manifests: Manifests, build: string): CatalogEntry[] => {
  const folder = pathIn(build, 'gradle');
  const paths = new Set([`${folder}/libs.versions.toml`, ...manifests.tree.namedIn(folder, /\.versions\.toml$/)]);
  return [...paths].flatMap((path) => entriesIn(manifests.toml(path)));
});
