/** Applies the rules that compare tests. */
import type { ChangeProblem, DiffSummary } from '../../model/diff.js';
import { groupBy } from '../../model/group.js';
import { plural } from '../../model/words.js';
import type { Change } from './change.js';
import { outcomeOf } from './claims.js';
import { disabledIn, type Grouped, isCollected, isRunning } from './disabled.js';
import { type Edit, isEdited, problemOf } from './edited.js';
import { bodyOf, meaningOf, type Pairing, placeOf, valuesOf } from './pairing.js';
import { Reach } from './reach.js';
import { removalsIn } from './removed.js';
import { editedSnapshots, snapshotProblem } from './snapshots.js';
import type { Pair, Version, Versions } from './versions.js';

function oncePerCause(problems: readonly Grouped[]): ChangeProblem[] {
  return [...groupBy(problems, (problem) => problem.cause ?? problem).values()].map(([first, ...rest]) => {
    const { cause: _cause, ...problem } = first!;
    return rest.length === 0
      ? problem
      : {
          ...problem,
          message: `${problem.message}, like ${plural(rest.length, 'more test')}`,
          identity: `${problem.identity} ${rest.length}`,
        };
  });
}

/** Without what a formatter adds or takes away. */
function unformatted(version: Version): string {
  return bodyOf(version).replaceAll(/[,;'"(){}\\]/g, '');
}

export function countsOf({
  pairs,
  added,
  removed,
}: Pairing): Pick<DiffSummary, 'added' | 'removed' | 'changed' | 'moved'> {
  const isChanged = ({ before, after }: Pair): boolean =>
    before.test!.status !== after.test!.status ||
    (unformatted(before) !== unformatted(after) && (meaningOf(before) ?? 0) !== meaningOf(after)) ||
    (before.code !== after.code && before.content?.rows.length !== after.content?.rows.length);
  const same = pairs.filter((pair) => !isChanged(pair));
  const moved = same.filter(({ before, after }) => placeOf(before) !== placeOf(after)).length;
  return { added: added.length, removed: removed.length, changed: pairs.length - same.length, moved };
}

export async function testProblems(change: Change, versions: Versions, pairing: Pairing): Promise<ChangeProblem[]> {
  const problems: Grouped[] = [];
  const edits: Edit[] = [];
  for (const pair of [...pairing.pairs, ...versions.helpers]) {
    const { before, after } = pair;
    const disabled = disabledIn(pair, change);
    // A test is not also counted for the helper that skips it.
    const isByHelper =
      after.test &&
      before.code === after.code &&
      versions.helpers.some((helper) => after.code.includes(helper.after.name) && disabledIn(helper, change));
    if (disabled && !isByHelper) problems.push(disabled);
    else if (before.content && after.content && isRunning(before) && isCollected(before))
      edits.push({ ...pair, outcome: outcomeOf(before.content, after.content) });
  }
  const edited = edits.filter(isEdited);
  const snapshots = editedSnapshots(change);
  // Most changes only add, and so never pay for reading production code.
  if (edited.length + pairing.removed.length + snapshots.length === 0) return oncePerCause(problems);

  const reach = await Reach.of(change);
  const added = pairing.added.filter((version) => isRunning(version) && isCollected(version));
  const grown = edits.flatMap(({ before, after }) => {
    const had = valuesOf(before);
    return [...valuesOf(after)].filter((key) => !had.has(key));
  });
  const elsewhere = {
    reach,
    claims: [
      ...added.flatMap(({ content }) => content?.claims ?? []),
      ...edits.flatMap(({ outcome }) => outcome.gained),
    ],
    values: new Set([...added.flatMap((version) => [...valuesOf(version)]), ...grown]),
  };
  return [
    ...oncePerCause([
      ...problems,
      ...edited.flatMap((edit) => problemOf(edit, elsewhere) ?? []),
      ...removalsIn(change, versions, pairing, elsewhere),
    ]),
    ...snapshots.map((edit) =>
      snapshotProblem(edit, reach.hasAnyCause || pairing.pairs.some(({ before, after }) => before.code !== after.code)),
    ),
  ];
}
