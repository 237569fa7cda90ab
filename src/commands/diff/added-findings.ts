/** The audit's findings that a change adds, and how many it mends. */
import { join } from 'node:path';
import type { ReadFile } from '../../analysis/workspace/index.js';
import { readBaseline } from '../../findings/baseline/file.js';
import { outcomeOfRead } from '../../findings/outcome.js';
import { directivesIn } from '../../findings/suppression/directives.js';
import { Suppressions } from '../../findings/suppression/index.js';
import { BASELINE_FILE, type Finding, type FixableFinding, isAsSureAs } from '../../model/findings.js';
import { groupBy } from '../../model/group.js';
import type { Change } from './change.js';
import type { Pairing } from './pairing.js';
import type { Versions } from './versions.js';

/** The head's file, with only the suppressions that the base had too. */
function withOldSuppressions({ file, lines }: ReadFile, before: ReadFile | undefined): ReadFile['file'] {
  const known = new Set(
    before && directivesIn(before.file, before.lines).map(({ at }) => before.lines.text.slice(at.start, at.end)),
  );
  const fresh = directivesIn(file, lines).filter(({ at }) => !known.has(lines.text.slice(at.start, at.end)));
  return {
    ...file,
    comments: file.comments.filter(({ start, end }) => !fresh.some(({ at }) => start <= at.start && at.start < end)),
  };
}

export function addedFindings(
  { base, head, inScope }: Change,
  { files }: Versions,
  { pairs }: Pairing,
): { added: Finding[]; mended: number } {
  const { settings } = base;
  const renamed = new Map(pairs.map(({ before, after }) => [`${before.file}\0${before.name}`, after.name]));
  const old = files.flatMap(({ before }) => (before && outcomeOfRead(base, before).findings?.flat()) ?? []);
  const suppressions = new Suppressions(settings);
  const today = files.flatMap(({ before, after }) => {
    if (after) suppressions.read(withOldSuppressions(after, before), after.lines);
    return (after && outcomeOfRead(head, after).findings) ?? [];
  });
  // Without the file, and by the test's new name, so that a move adds nothing.
  const waiting = groupBy(old, ({ rule, file, test }) => `${rule}\0${renamed.get(`${file}\0${test}`) ?? test}`);
  const isOld = (finding: FixableFinding, isExact: boolean): boolean => {
    const same = waiting.get(`${finding.rule}\0${finding.test}`) ?? [];
    const at = same.findIndex(({ place }) => !isExact || place?.evidence === finding.place?.evidence);
    return at >= 0 && same.splice(at, 1).length > 0;
  };
  const fresh = today
    .map((ofRule) => ofRule.filter((finding) => !isOld(finding, true)))
    .map((ofRule) => ofRule.filter((finding) => !isOld(finding, false)));
  const known = new Set(readBaseline(join(base.layout.root, BASELINE_FILE))?.map(({ fingerprint }) => fingerprint));
  const added = fresh
    .flatMap((ofRule) => suppressions.filter(ofRule))
    .map(({ edit: _edit, place: _place, extent: _extent, ...finding }) => ({
      ...finding,
      baselined: known.has(finding.fingerprint),
    }));
  const mended = [...waiting.values()]
    .flat()
    .filter(
      ({ file, confidence, severity }) =>
        inScope(file ?? '') && severity !== 'info' && isAsSureAs(confidence, settings.minConfidence),
    );
  return { added, mended: mended.length };
}
