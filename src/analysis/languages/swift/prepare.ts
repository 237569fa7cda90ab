/** Rewrites what the grammar trips on. Offsets are kept, so names and strings are read from the original text. */
import type { Span } from '../../../model/code.js';

/** An `#if` with its `#elseif` and `#else` parts. */
export interface Conditional extends Span {
  arms: Span[];
}

export interface Prepared {
  text: string;
  /** In source order. */
  conditionals: Conditional[];
}

export const STRING_OR_COMMENT =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<!#)(?<fence>#+)"[^]*?(?:"\k<fence>|$)|"""(?:[^\\]|\\[^])*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?/;
const STRUCTURE = new RegExp(
  `${STRING_OR_COMMENT.source}|[{}]|(?<directive>#(?:if|elseif|else|endif))\\b(?:[^/\\n]|(?<=&&|\\|\\|)\\n)*`,
  'g',
);

function blank(text: string): string {
  return text.replaceAll(/[^\n]/g, ' ');
}

function asName(text: string): string {
  return 'x'.repeat(text.length);
}

function typeArguments(depth: number): string {
  return String.raw`<(?:[\w ,.?:()[\]]|->${depth > 1 ? `|${typeArguments(depth - 1)}` : ''})+>`;
}

const REWRITES: [RegExp, (found: string) => string][] = [
  // The grammar gives `nil` no node, and knows neither raw identifiers nor the newer source literals.
  [/\bnil\b|#(?:_sourceLocation|isolation|fileID|filePath)\b/g, asName],
  [/`(?<=\b(?:func|struct|class|enum|actor|extension) `)[^`\n]+`/g, asName],
  [/^[ \t]*#(?:warning|error|sourceLocation)\(.*\)[ \t]*$/gm, blank],
  [/\bnonisolated\((?:unsafe|nonsending)\)|@(?:unchecked|retroactive|preconcurrency)\b/g, blank],
  [/\((?<=\bthrows\()[\w. ]+\)|throws\b(?<=\bdo throws)/g, blank],
  [/ (?<=(?::|->) )(?:(?:sending|isolated|consuming|borrowing|_const) )+(?=[\w(@[])/g, blank],
  [/\b(?:consume|copy|unsafe)(?<=(?:^[ \t]*|[=(,:] ?|\b(?:try|return) )\w+)(?= (?!in\b|as\b|is\b)[a-zA-Z])/gm, blank],
  [/@convention\(\w+\)|\b\w+::(?=\w)/g, blank],
  [/\$(?<=\w.)|\(\)(?<=^[ \t]*..)(?=[ \t]*$)/gm, asName],
  // `Box<Int>.make()` is sometimes taken for two comparisons.
  [new RegExp(String.raw`(?=<)(?<=\b[A-Z]\w*)${typeArguments(3)}(?=[.(])`, 'g'), blank],
  // A case path, `/Action.child`, is taken for the start of a regular expression.
  [/\/(?<=[(:,=] ?\/)(?=[A-Z][\w.]*[\s,()\]])/g, blank],
  // After `await`, the block of an `if` is taken for a trailing closure.
  [
    /^[ \t]*(?:\} else )?(?:if|while|switch) [^{\n]*\bawait\b/gm,
    (head) => head.replaceAll(/\bawait\b|\btry\b[?!]?/g, blank),
  ],
];

/** The `#if` blocks, and what to blank: their own lines, and the later arms of one that splits a declaration. */
function readDirectives(text: string): { conditionals: Conditional[]; hidden: Span[] } {
  const conditionals: Conditional[] = [];
  const hidden: Span[] = [];
  const open: { conditional: Conditional; depth: number; splits: boolean }[] = [];
  let depth = 0;
  for (const { 0: token, index: start, groups } of text.matchAll(STRUCTURE)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    if (!groups?.directive) continue;
    const end = start + token.length;
    hidden.push({ start, end });
    if (groups.directive === '#if') {
      const conditional = { start, end, arms: [] };
      conditionals.push(conditional);
      open.push({ conditional, depth, splits: false });
      continue;
    }
    const current = open.at(-1);
    if (!current) continue;
    const arm = { start: current.conditional.end, end: start };
    if (current.splits) {
      hidden.push(arm);
      depth = current.depth;
    } else current.splits = depth !== current.depth;
    current.depth = depth;
    current.conditional.arms.push(arm);
    current.conditional.end = end;
    if (groups.directive === '#endif') open.pop();
  }
  return { conditionals, hidden };
}

export function prepare(original: string): Prepared {
  const { conditionals, hidden } = readDirectives(original.includes('#if') ? original : '');
  let text = '';
  for (const { start, end } of hidden.toSorted((a, b) => a.start - b.start)) {
    text += original.slice(text.length, start);
    text += blank(original.slice(text.length, end));
  }
  text += original.slice(text.length);
  for (const [pattern, rewrite] of REWRITES) text = text.replaceAll(pattern, rewrite);
  return { text, conditionals };
}
