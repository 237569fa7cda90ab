/** Build scripts and test sources as text. */
import escapeRegExp from 'escape-string-regexp';

const STRING_OR_COMMENT = /("""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?\*\//g;

/** Java, Kotlin or Groovy without its comments. */
export function codeIn(text: string): string {
  return text.replace(STRING_OR_COMMENT, '$1');
}

/** The outermost `head { body }` blocks. The head is the rest of the line before the brace. */
export function blocksIn(code: string): { head: string; body: string }[] {
  const blocks: { head: string; body: string }[] = [];
  let depth = 0;
  let start = 0;
  let end = 0;
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (brace === '{') {
      if (depth++ === 0) start = index;
    } else if (--depth < 0) break;
    else if (depth === 0) {
      const head = code.slice(Math.max(end, code.lastIndexOf('\n', start) + 1), start).trim();
      blocks.push({ head, body: code.slice(start + 1, index) });
      end = index + 1;
    }
  }
  return blocks;
}

/** The `name { }` and `name(…) { }` blocks, at any depth. `names` is a pattern. */
export function blocksNamed(code: string, names: string): { head: string; body: string }[] {
  const starts = code.matchAll(new RegExp(`\\b(?:${names})\\s*(?:\\([^{}]*\\)\\s*)?\\{`, 'g'));
  return [...starts].flatMap(({ index }) => blocksIn(code.slice(index)).slice(0, 1));
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? '');
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function wildcard(pattern: string): RegExp {
  const parts = pattern.split('*').map(escapeRegExp);
  return new RegExp(`^${parts.join('.*')}$`);
}
