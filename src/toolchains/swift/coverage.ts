import { basename, join, relative, sep } from 'node:path';
import { writeScratch } from '../../host/scratch.js';
import { readJson } from '../../host/stream.js';
import { object, objects, text, whole } from '../../model/values.js';
import type { Launch } from '../adapter.js';

/** A copy of SwiftPM's report without the tests, the runner that it generates, and the dependencies. */
export function ownCoverage(report: string, { layout, scratch }: Launch): string | undefined {
  const { data, ...header } = object(readJson(report));
  const files = objects(data)
    .flatMap((run) => objects(run.files ?? []))
    .filter(({ filename }) => {
      const path = relative(layout.root, text(filename)).replaceAll(sep, '/');
      return layout.has(path) && layout.roleOf(path) === 'source';
    });
  if (files.length === 0) return undefined;
  const sum = (key: string): number =>
    files.reduce((all, { summary }) => all + whole(object(object(summary).lines)[key]), 0);
  const totals = { lines: { count: sum('count'), covered: sum('covered') } };
  const own = join(scratch, basename(report));
  writeScratch(own, JSON.stringify({ data: [{ files, totals }], ...header }));
  return own;
}
