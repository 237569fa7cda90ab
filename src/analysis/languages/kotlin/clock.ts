/** Whether `delay` takes real time in a test. */
import type { Code } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import type { CodeFile } from '../contract/names.js';
import { mark } from '../contract/terms.js';

function calls(body: Code, names: RegExp): boolean {
  return contains(body, (code) => code.kind === 'chain' && code.links.some(({ name }) => names.test(name)));
}

/**
 * A test that cannot suspend by itself needs a builder, and only `runBlocking` is known to keep real time:
 * a project's own builder usually wraps `runTest`.
 */
export function clockMarks(body: Code, { text }: CodeFile, suspendsInRealTime: boolean): Mark[] {
  const blocks = (): boolean =>
    text.slice(body.start, body.end).includes('runBlocking') && calls(body, /^runBlocking$/);
  const isReal = (suspendsInRealTime || blocks()) && !calls(body, /^run(?:Blocking)?Test$/);
  return isReal ? [] : [mark({ start: body.start, end: body.start }, 'virtual-clock')];
}
