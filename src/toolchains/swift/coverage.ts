import { join, relative, sep } from 'node:path';
import { writeScratch } from '../../host/scratch.js';
import { readJson } from '../../host/stream.js';
import { object, objects, text } from '../../model/values.js';
import type { Launch } from '../adapter.js';

/** SwiftPM's report also holds the tests, the runner that it generates, and every dependency. */
export function ownCoverage(reports: readonly string[], { layout, scratch }: Launch): string[] {
  return reports.flatMap((report, index) => {
    const { data, ...header } = object(readJson(report));
    const files = objects(data)
      .flatMap((run) => objects(run.files ?? []))
      .filter(({ filename }) => {
        const path = relative(layout.root, text(filename)).replaceAll(sep, '/');
        return layout.has(path) && layout.roleOf(path) === 'source';
      });
    if (files.length === 0) return [];
    const own = join(scratch, `coverage-${index}.json`);
    writeScratch(own, JSON.stringify({ ...header, data: [{ files }] }));
    return own;
  });
}
