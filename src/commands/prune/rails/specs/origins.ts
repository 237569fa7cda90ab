/** Where in a test's code an event comes from. */
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Code } from '../../../../model/code.js';
import type { Run } from '../../ruby/host.js';

function holds({ closure: outer }: Run, { closure: inner }: Run): boolean {
  return (
    outer.frame.file === inner.frame.file &&
    outer.routine.start <= inner.routine.start &&
    inner.routine.end <= outer.routine.end
  );
}

/** The first run and the methods that it is in the middle of. A block that a helper yields to is the code of whoever wrote it. */
export function callersAmong(running: readonly Run[]): Run[] {
  const runs = running.slice(0, 1);
  for (const run of running.slice(1)) {
    if (run.closure.routine.name) runs.push(run);
    else runs.length = runs.findLastIndex((outer) => holds(outer, run)) + 1 || runs.length;
  }
  return runs;
}

/** A check as it is written, less a `do` block at its end. */
export function writtenAt([code, { text }]: [Code, CodeFile]): string {
  const last = code.kind === 'chain' ? code.links.at(-1)?.args?.at(-1) : undefined;
  return text
    .slice(code.start, last?.kind === 'routine' && text.startsWith('do', last.start) ? last.start : code.end)
    .trim();
}
