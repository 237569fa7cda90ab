/** Puts probes into code, without moving a line, and takes them out again. */
import type { Site } from './sites.cjs';

/** The function that a probe calls, with its script's key and its site's index. */
export const PROBE = '__testworth';
/** In place of an index: the module has loaded. */
export const LOADED = -1;

const CALL = new RegExp(String.raw`${PROBE}\("(\w+)", ?(-?\d+)\)`, 'g');
const INSERTED = /\/\*<tw\*\/.*?\/\*tw>\*\/|\/\*tw\*\/[)}]/g;
const RUNNER_CODE = /[\\/]node_modules[\\/](?:mocha|@?vitest|@jest|jest-\w+)[\\/]/;

export type Insertion = [offset: number, text: string];

/** In the order of the code. */
export function probesFor(key: string, sites: Site[], isWanted: (index: number) => boolean): Insertion[] {
  const opening: Insertion[] = [];
  const closing: Insertion[] = [];
  sites.forEach(({ form, entry, end }, index) => {
    if (!isWanted(index)) return;
    const call = `${PROBE}("${key}",${index})`;
    opening.push([entry, form === 'expression' ? `(${call},` : form === 'statement' ? `{${call};` : `;${call};`]);
    // The text of an arrow function ends with this bracket, so its mark comes first.
    if (form === 'expression') closing.push([end, '/*tw*/)']);
    else if (form === 'statement') closing.push([end, '/*tw*/}']);
  });
  // A declaration leaves the value of a script as it was.
  const loaded: Insertion = [sites[0]!.end, `;{const{}=[${PROBE}("${key}",${LOADED})]}`];
  const marked = [...opening, loaded].map(([offset, text]): Insertion => [offset, `/*<tw*/${text}/*tw>*/`]);
  return [...closing.toReversed(), ...marked].toSorted(([one], [other]) => one - other);
}

export function inserted(code: string, insertions: Insertion[]): string {
  const pieces = insertions.map(([offset, text], index) => code.slice(insertions[index - 1]?.[0] ?? 0, offset) + text);
  return pieces.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}

export function probesIn(code: string): [key: string, site: number][] {
  return Array.from(code.matchAll(CALL), ([, key, site]) => [key!, Number(site)]);
}

/** A compiler that ran after the probes went in has dropped the comments around them. */
export function withoutProbes(code: string): string {
  return code.replaceAll(INSERTED, '').replaceAll(CALL, '0');
}

/** For a stand-in of `Function.prototype.toString`. Runners read each test only to describe it. */
export function isReadByRunner(toString: (...args: never[]) => unknown): boolean {
  const { prepareStackTrace } = Error;
  const holder: { stack?: string } = {};
  Error.prepareStackTrace = (_, frames): string => frames[0]?.getFileName() ?? '';
  Error.captureStackTrace(holder, toString);
  const { stack = '' } = holder;
  Error.prepareStackTrace = prepareStackTrace;
  return RUNNER_CODE.test(stack);
}
