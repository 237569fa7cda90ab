import { escapeControls } from '../terminal/escape.js';
import { columns, plural } from '../terminal/text.js';

/** One line for each running suite. None wraps, as a line that wraps cannot be erased. */
export function liveLines(
  suites: readonly { name: string; run: number; seconds: number }[],
  { finished, repeat, width }: { finished: number; repeat: number; width: number },
): string[] {
  const rows = suites.map(({ name, run, seconds }) => [
    'running',
    escapeControls(name).replaceAll(/[^ -\u052F]/gu, '?'),
    `${Math.floor(seconds)} s`,
    repeat > 1 ? `run ${run} of ${repeat}` : '',
  ]);
  const lines = [...(finished > 0 ? [`${plural(finished, 'suite')} finished`] : []), ...columns(rows)];
  return lines.map((line) => line.slice(0, width - 1));
}
