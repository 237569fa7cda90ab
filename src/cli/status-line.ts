/** One line on stderr that is redrawn in place. Only for a terminal. */
import { print, screenOf } from '../host/process.js';
import { escapeControls } from '../report/terminal/escape.js';

const CLEAR_LINE = '\r\u001B[K';

export function drawStatus(text: string): Promise<void> {
  // A line that wraps cannot be cleared, so characters that may be wide are left out.
  const line = escapeControls(text).replaceAll(/[^ -\u052F]/gu, '?');
  return print('stderr', CLEAR_LINE + line.slice(0, screenOf('stderr').width - 1));
}
