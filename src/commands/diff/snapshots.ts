/** Expectations that are kept in files of their own. */
import type { ChangeProblem, Location } from '../../model/diff.js';
import { Lines } from '../../model/lines.js';
import { type Change, textAt } from './change.js';

const SNAPSHOT = /\.(?:snap|ambr|golden)$|\.(?:approved|verified)\.\w+$|(?:^|\/)__[sS]napshots__\//;
/** Where a file holds many, each starts with its name. */
const ENTRY = /^(?=exports\[|# name: )/m;

export interface SnapshotEdit {
  before: Location;
  after: Location;
  count: number;
}

function entriesOf(text: string): Map<string, { start: number; value: string }> {
  const parts = text.split(ENTRY);
  let start = 0;
  return new Map(
    parts.map((part, index) => {
      const name = index === 0 && !ENTRY.test(part) ? '' : part.split(/\] = |\n/, 1)[0]!;
      start += part.length;
      return [
        name,
        {
          start: start - part.length,
          value:
            name === '' && parts.length > 1 ? '' : part.replaceAll(/\s+|\b(?:Object|Array) (?=[[{])|\\+(?=")/g, ''),
        },
      ];
    }),
  );
}

export function editedSnapshots({ base, head, paths }: Change): SnapshotEdit[] {
  return paths
    .filter((path) => SNAPSHOT.test(path))
    .flatMap((file) => {
      const [old, now] = [textAt(base, file), textAt(head, file)];
      if (old === undefined || now === undefined) return [];
      const entries = entriesOf(now);
      const edited = [...entriesOf(old)].filter(([name, { value }]) => (entries.get(name)?.value ?? value) !== value);
      if (!edited[0]) return [];
      const [name, { start }] = edited[0];
      const from = entries.get(name)!.start;
      let same = 0;
      while (start + same < old.length && old[start + same] === now[from + same]) same += 1;
      const placeIn = (text: string, at: number): Location => ({
        file,
        lines: new Lines(text),
        at: { start: at, end: at + 1 },
      });
      return { before: placeIn(old, start + same), after: placeIn(now, from + same), count: edited.length };
    });
}

export function snapshotProblem({ before, after, count }: SnapshotEdit, hasCause: boolean): ChangeProblem {
  return {
    rule: 'expectation-changed',
    before,
    after,
    message: count > 1 ? `${count} snapshots are rewritten` : 'a snapshot is rewritten',
    severity: hasCause ? 'info' : 'medium',
    identity: after.lines.text,
  };
}
