import type { Layout } from '../../model/layout.js';
import type { Hits, TestRecord } from '../../model/reach.js';

/** Numbers the functions and branches of production code. Loading a module reaches none. */
export function numbering(record: TestRecord, layout: Layout): { of(hits: Hits): number[]; count(): number } {
  const starts = new Map<string, number | undefined>();
  let next = 0;
  const startOf = (file: string): number | undefined => {
    if (!starts.has(file)) {
      const regions = layout.has(file) && layout.roleOf(file) === 'source' ? record.regionsOf(file) : undefined;
      starts.set(file, regions && next);
      next += regions?.length ?? 0;
    }
    return starts.get(file);
  };
  return {
    of(hits) {
      return [...hits].flatMap(([file, regions]) => {
        const start = startOf(file);
        return start === undefined ? [] : regions.filter((index) => index > 0).map((index) => start + index);
      });
    },
    count: () => next,
  };
}
