import { relative, resolve, sep } from 'node:path';
import { read } from '../../evidence/coverage/readers/cobertura.js';
import { writeScratch } from '../../host/scratch.js';
import type { Layout } from '../../model/layout.js';
import { wholeText } from '../read.js';

/** A deterministic build writes `/_/` for the top of the repository. */
function isOwn(layout: Layout, file: string, sourceRoots: readonly string[]): boolean {
  return [...sourceRoots, layout.root].some((base) => {
    const path = relative(
      layout.root,
      resolve(base, file).replace(/^(?:\w:)?[/\\]_(?=[/\\])/, () => layout.root),
    );
    const spelled = path.replaceAll(sep, '/');
    return layout.has(spelled) && layout.roleOf(spelled) === 'source';
  });
}

/** Takes tests, generated code and packages out of a Cobertura report of this launch. */
export function ownCoverage(report: string, layout: Layout): string | undefined {
  const kept: boolean[] = [];
  read(report, ({ path, sourceRoots }) => void kept.push(isOwn(layout, path, sourceRoots)));
  let index = 0;
  const own = wholeText(report)
    .replace(/<class\s[^>]*?(?:\/>|>[^]*?<\/class>)/g, (element) => (kept[index++] ? element : ''))
    // The totals are those of all the classes.
    .replace(/<(?:coverage|package)\s[^>]*>/g, (tag) => tag.replace(/ (?:line|branch)\w*-\w+="[^"]*"/g, ''));
  writeScratch(report, own);
  return kept.includes(true) ? report : undefined;
}
