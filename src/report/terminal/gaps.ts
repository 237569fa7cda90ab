import type { Unanalysed } from '../../model/reports.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { digits, plural, wrap } from './text.js';

const MAX_UNANALYSED = 10;

export function noTests(view: View): string[] {
  const advice = 'If there are some, check the path and any ignores, or name their files under "tests" in the config.';
  return [palette(view.color).bold('No tests found.'), ...wrap(advice, view.width)];
}

export function unanalysedFiles(files: Unanalysed[], view: View): string[] {
  if (files.length === 0) return [];
  const shown = view.verbose ? files : files.slice(0, MAX_UNANALYSED);
  const cut = files.length - shown.length;
  return [
    palette(view.color).medium(`${plural(files.length, 'file')} could not be analysed`),
    ...shown.map(({ file, reason }) => `  ${escapeControls(`${file}: ${reason}`)}`),
    ...(cut > 0 ? [`  and ${digits(cut)} more (add --verbose to see them)`] : []),
  ];
}

export function warningLines(warnings: string[], view: View): string[] {
  return warnings.map((warning) => `${palette(view.color).medium('warning:')} ${escapeControls(warning)}`);
}
