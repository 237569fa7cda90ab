/** Tells known findings from new ones, and records them. */
import { join } from 'node:path';
import { exists } from '../../host/exists.js';
import { losesNothing, writeFiles } from '../../host/write.js';
import { InputError } from '../../model/errors.js';
import { BASELINE_FILE, isAsSevereAs, isAsSureAs, type FixableFinding } from '../../model/findings.js';
import type { AuditReport, Unanalysed } from '../../model/reports.js';
import type { Settings } from '../../model/settings.js';
import { plural } from '../../model/words.js';
import { RULES } from '../../rules/index.js';
import { unusedSuppression } from '../../rules/suite/unused-suppression.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import { isDerived } from '../findings.js';
import { shownPath } from '../../host/shown-path.js';
import { baselineText, type Entry, readBaseline } from './file.js';
import { followMoves } from './moves.js';

/** Coverage differs by a few lines from run to run. */
const TOLERATED_GROWTH = 0.5;

interface BaselineOptions {
  /** An absolute path. */
  file?: string;
  update?: boolean;
  force?: boolean;
  unanalysed: Unanalysed[];
  /** The rules that ran. */
  measured: ReadonlySet<string>;
}

export function applyBaseline(
  workspace: Workspace,
  findings: FixableFinding[],
  options: BaselineOptions,
): { findings: FixableFinding[]; baseline: AuditReport['baseline']; notes: string[] } {
  const { layout, settings } = workspace;
  const { root } = layout;
  const path = options.file ?? join(root, BASELINE_FILE);
  const file = shownPath(root, path);
  const read = storedEntries(path, options);
  if (!read) return { findings, baseline: null, notes: [] };

  const missing = new Set(read.map((entry) => entry.file).filter((it) => !layout.has(it) && !exists(join(root, it))));
  const elsewhere = new Set(layout.omitted.sparse);
  const stored = followMoves(read, findings, (it) => missing.has(it) && !elsewhere.has(it));
  const wasSeen = visibilityOf(workspace, options, elsewhere);
  const today = findings.map((finding) => entryOf(finding, settings));
  const entries = byFingerprint(options.update ? [...today, ...stored.filter((entry) => !wasSeen(entry))] : stored);
  if (options.update) {
    // A part of the suite can look worse than the whole did, and today's findings must all be known.
    for (const entry of today)
      if (isWorse(entry, entries.get(entry.fingerprint)!)) entries.set(entry.fingerprint, entry);
    // Reading it has shown that the file is a baseline, or else it is forced.
    writeFiles([{ path, content: baselineText([...entries.values()]), refusal: losesNothing }], { root });
  }

  const marked = findings.map((finding, index) => {
    const entry = entries.get(finding.fingerprint);
    return { ...finding, baselined: entry !== undefined && !isWorse(today[index]!, entry) };
  });
  const present = byFingerprint(today);
  // The counts are of what an audit shows. The file also holds the less certain findings.
  const isSure = ({ confidence = 'high' }: Partial<Pick<FixableFinding, 'confidence'>>): boolean =>
    isAsSureAs(confidence, settings.minConfidence);
  const absent = [...entries.values()].filter((entry) => isSure(entry) && !present.has(entry.fingerprint));
  const gone = absent.filter(wasSeen).length;
  const known = marked.filter((finding) => finding.baselined && isSure(finding)).length;
  const kept = absent.length > 0 ? `, and kept ${absent.length} that this run could not see` : '';
  const notes = options.update ? [`Recorded ${plural(known, 'finding')} in ${file}${kept}.`] : [];
  return { findings: marked, baseline: { file, known, gone }, notes };
}

function storedEntries(path: string, { file, update, force }: BaselineOptions): Entry[] | undefined {
  let entries: Entry[] | undefined;
  try {
    entries = readBaseline(path);
  } catch (error) {
    if (!(update && force)) throw error;
  }
  if (update) return entries ?? [];
  if (!entries && file !== undefined) {
    throw new InputError(`There is no baseline ${path}. Check the path, or record one with --update-baseline.`);
  }
  return entries;
}

function byFingerprint(entries: readonly Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [entry.fingerprint, entry]));
}

/** Whether this run would have found an entry's finding, if it were still there. */
function visibilityOf(
  workspace: Workspace,
  { unanalysed, measured }: BaselineOptions,
  elsewhere: ReadonlySet<string>,
): (entry: Entry) => boolean {
  const { scope, layout, inScope, settings } = workspace;
  const unread = new Set([...unanalysed.map(({ file }) => file), ...elsewhere]);
  const isWhole = scope.length === 0 && elsewhere.size === 0 && layout.files.every((path) => inScope(path));
  const derived = new Set(RULES.filter(isDerived).map(({ id }) => id));
  // These run on every test file, also when nothing is left that they apply to.
  const onTests = RULES.filter((rule) => rule.checkFile || rule.checkSuite || rule === unusedSuppression);
  const ran = new Set([...measured, ...onTests.map(({ id }) => id)]);
  return ({ file, rule }) => {
    if (!ran.has(rule) || settings.rules[rule] === 'off' || unread.has(file)) return false;
    return isWhole || (file !== '.' && !derived.has(rule) && inScope(file));
  };
}

function entryOf(finding: FixableFinding, settings: Settings): Entry {
  const { file, rule, test, severity, confidence, extent, fingerprint } = finding;
  // A severity that the config sets, or that follows from the rest of the suite, is not the finding's own.
  const isOwn = settings.rules[rule] === undefined && !RULES.some(({ id, checkSuite }) => id === rule && checkSuite);
  return {
    file,
    rule,
    test: test ?? undefined,
    severity: isOwn ? severity : undefined,
    confidence: confidence === 'low' ? confidence : undefined,
    extent,
    fingerprint,
  };
}

function isWorse(now: Entry, then: Entry): boolean {
  if (then.confidence === 'low' && now.confidence !== 'low') return true;
  if ((now.extent ?? 0) > (then.extent ?? Infinity) + TOLERATED_GROWTH) return true;
  return now.severity !== undefined && then.severity !== undefined && !isAsSevereAs(then.severity, now.severity);
}
