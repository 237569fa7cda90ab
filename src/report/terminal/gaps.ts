import type { FindingsReport } from '../../model/mock-report.js';
import type { Unanalysed } from '../../model/reports.js';
import { firstOf, leftOutFilesText } from '../audit-text.js';
import type { Gaps } from '../selection.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { plural, wrap } from './text.js';

const MAX_UNANALYSED = 10;

export function noTests(view: View): string[] {
  const advice = 'If there are some, check the path and any ignores, or name their files under "tests" in the config.';
  return [palette(view.color).bold('No tests found.'), ...wrap(advice, view.width)];
}

export function noTestsIn({ changedSince }: FindingsReport, view: View): string[] {
  return changedSince === null ? noTests(view) : ['No tests in what changed.'];
}

export function gapBlocks({ unanalysed, leftOut = [], warnings, notes = [] }: Gaps, view: View): string[][] {
  return [
    unanalysedFiles(unanalysed, view),
    leftOutFiles(leftOut, view),
    [...warningLines(warnings, view), ...noteLines(notes, view)],
  ];
}

export function unanalysedFiles(files: Unanalysed[], view: View): string[] {
  if (files.length === 0) return [];
  const { first, rest } = firstOf(files, view.verbose ? Infinity : MAX_UNANALYSED);
  return [
    palette(view.color).medium(`${plural(files.length, 'file')} could not be analysed`),
    ...first.map(({ file, reason }) => `  ${escapeControls(`${file}: ${reason}`)}`),
    ...rest.map((text) => `  ${text}`),
  ];
}

export function leftOutFiles(files: string[], view: View): string[] {
  if (files.length === 0) return [];
  if (view.verbose) return [`${leftOutFilesText(files)}:`, ...files.map((file) => `  ${escapeControls(file)}`)];
  return [`${leftOutFilesText(files)}, such as ${escapeControls(files[0]!)} (add --verbose to see them).`];
}

export function warningLines(warnings: string[], view: View): string[] {
  return warnings.map((warning) => `${palette(view.color).medium('warning:')} ${escapeControls(warning)}`);
}

/** Not wrapped: a note may hold a command to copy. */
function noteLines(notes: string[], view: View): string[] {
  return notes.map((note) => `${palette(view.color).help('note:')} ${escapeControls(note)}`);
}
