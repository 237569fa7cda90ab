/** A recorded file as lines of words. That is all that JavaScript, Python and Go need to have in common here. */
import { linePrints } from '../../evidence/record/edits.js';
import type { Outline } from '../../evidence/record/part.js';
import { append } from '../../model/group.js';
import type { Region } from '../../model/reach.js';

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const PYTHON_PROSE = new RegExp(String.raw`#.*|\b(?:fr?|rf)(?:${QUOTED})|"""[^]*?"""|'''[^]*?'''|${QUOTED}`, 'g');
const OTHER_PROSE = new RegExp(String.raw`\\.|//.*|/\*[^]*?\*/|\x60(?:\\.|[^\x60\\])*\x60|${QUOTED}`, 'g');
const INTERPOLATION = /^(?:fr?|rf|`)/;
const BRANCHING = /\b(?:if|else|case|for|while)\b|\?/;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export interface Line {
  code: Code;
  number: number;
  /** Without comments and strings. */
  text: string;
  words: string[];
  /** The innermost regions on it. It has surely run only where all of them have. */
  regions: number[];
}

export interface Code {
  path: string;
  regions: Region[];
  lines: Line[];
  /** For each region, the function or module that it is or lies in. */
  owners: number[];
  /** For each function or module, the lines outside the functions in it. */
  linesOf: Map<number, Line[]>;
  /** For each region, the one around it. */
  parents: number[];
}

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

function bareLines(path: string, bytes: Buffer): string[] {
  const blank = (prose: string): string =>
    prose.replaceAll(INTERPOLATION.test(prose) ? /\{([^}\n]*)\}|[^\n]/g : /()[^\n]/g, '$1 ');
  const text = bytes.toString().replaceAll(/\r\n?/g, '\n');
  return text.replaceAll(path.endsWith('.py') ? PYTHON_PROSE : OTHER_PROSE, blank).split('\n');
}

/** The record holds no text. A line that is gone from the versions gives way to the new ones, as does the end of the old. */
function textsOf(path: string, prints: readonly number[], versions: readonly Buffer[]): string[] {
  const recorded = new Set(prints);
  const texts = new Map<number, string>();
  const added = new Map<number | undefined, string[]>();
  for (const bytes of versions) {
    const own = linePrints(bytes);
    let last: number | undefined;
    for (const [index, text] of bareLines(path, bytes).entries()) {
      const print = own[index]!;
      if (!recorded.has(print)) append(added, last, text);
      else if (!texts.get((last = print))?.trim()) texts.set(print, text);
    }
  }
  return prints.map((print, index) => texts.get(print) ?? added.get(prints[index - 1])?.join(';') ?? '');
}

/** Recorders list a region after the one around it. */
export function codeOf(path: string, { lines: prints, regions }: Outline, versions: readonly Buffer[]): Code {
  const code: Code = { path, regions, lines: [], owners: [0], linesOf: new Map(), parents: [0] };
  const isPython = path.endsWith('.py');
  code.lines = textsOf(path, prints, versions).map((text, index) => ({
    code,
    number: index + 1,
    text,
    words: wordsIn(text),
    regions: [0],
  }));
  for (const [index, { kind, line, endLine, body }] of regions.entries()) {
    if (index === 0) continue;
    const parent = code.lines[line - 1]?.regions.findLast((one) => regions[one]!.endLine >= endLine) ?? 0;
    code.parents.push(parent);
    code.owners.push(kind === 'function' ? index : code.owners[parent]!);
    for (const one of code.lines.slice(line - 1, endLine)) {
      const isEdge = one.number < (body?.[0] ?? Infinity) || one.number > body![1];
      if (kind === 'function' && isEdge && body && (isPython || /\{\s*$|^\s*\}/.test(one.text))) continue;
      const isShared = kind === 'function' ? isEdge : one.number === line && !isPython && BRANCHING.test(one.text);
      one.regions = isShared ? [...one.regions, index] : [index];
    }
  }
  for (const line of code.lines)
    for (const owner of new Set(line.regions.map((one) => code.owners[one]!))) append(code.linesOf, owner, line);
  return code;
}

/** The functions around a region, innermost first, and the module. */
export function scopesOf({ owners, parents }: Code, region: number): number[] {
  const scopes = [owners[region]!];
  while (scopes.at(-1) !== 0) scopes.push(owners[parents[scopes.at(-1)!]!]!);
  return scopes;
}

/** The name that a function is called by: a constructor's is its class's. */
export function nameOf({ name = '' }: Region): string | undefined {
  return wordsIn(name).findLast((word) => !/^(?:constructor|__(?:init|new|post_init)__)$/.test(word));
}
