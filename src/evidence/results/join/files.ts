import { groupBy } from '../../../model/group.js';
import { plainPath } from '../place.js';
import { sharedEnd } from './best.js';

/** Gives the listed files that a runner's path can mean: it may come from another machine, or start in a subfolder. */
export function fileFinder(files: string[]): (path: string) => string[] {
  const split = files.map((file) => ({ file, parts: file.split('/') }));
  const byName = groupBy(split, ({ parts }) => parts.at(-1)!);
  const known = new Map<string, string[]>();
  const find = (path: string): string[] => {
    const own = plainPath(path)
      .split('/')
      .filter((part) => part !== '..');
    const fitting = (byName.get(own.at(-1)!) ?? []).filter(
      ({ parts }) => sharedEnd(parts, own) === Math.min(parts.length, own.length),
    );
    const exact = fitting.filter(({ parts }) => parts.length === own.length);
    const longest = fitting.reduce((most, { parts }) => Math.max(most, Math.min(parts.length, own.length)), 0);
    return (exact.length > 0 ? exact : fitting.filter(({ parts }) => parts.length >= longest)).map(({ file }) => file);
  };
  return (path) => known.get(path) ?? known.set(path, find(path)).get(path)!;
}
