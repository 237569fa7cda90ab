/** The grammar trips on some newer syntax. A file that has errors is tried again with that rewritten, at the same offsets. */
import type { Parse, SyntaxTree } from '../../syntax/tree.js';

const REWRITES: [RegExp, (found: string) => string][] = [
  // `class Empty : Base;`
  [
    /^[ \t]*(?:\[.*\][ \t]*)?(?:[a-z]+[ \t]+)*(?:class|struct|interface)[ \t]+\w[^;{}"=/]*;\s/gm,
    (found) => `${found.slice(0, -2)}{}`,
  ],
  // `a?.B = c`
  [/\?(?=\.[\w.?]+\s*(?:[-+]|\?\?)?=[^=])/g, () => ' '],
  // `a ? [b] : c`, and a cast of a collection.
  [
    /\[(?<=(?:\s\?\s+|[\]>]\))\[)[^[\]]*\]/g,
    (found) => (found === '[]' ? '__' : `(${found.slice(1, -1).replace(/,(\s*)$/, ' $1')})`),
  ],
  // A doubled quote in a string that is both verbatim and interpolated.
  [/(?<=\$@"|@\$")(?:[^"{]|""|\{\{|\{[^{}\n]*\})*/g, (found) => found.replaceAll('""', '__')],
  // `[set: Attribute]`, `allows ref struct`
  [/(?<=\[)(?:get|set):|,\s*allows ref struct/g, (found) => found.replaceAll(/\S/g, ' ')],
  [/\ballows ref struct/g, (found) => 'class'.padEnd(found.length)],
  // Lambda parameters that have a modifier and no type.
  [/\b(?:out|ref|in)(?= \w+(?:,[\w, ]*)?\)\s*=>)/g, (found) => ' '.repeat(found.length)],
  // `nameof(List<>)`
  [/<(?<=\bnameof\([\w.]+<),*>/g, (found) => ' '.repeat(found.length)],
];

function unreadLength({ errors }: SyntaxTree): number {
  return errors.reduce((sum, { start, end }) => sum + end - start, 0);
}

export function parseLeniently(parse: Parse, text: string): SyntaxTree {
  const tree = parse(text);
  if (tree.errors.length === 0) return tree;
  const retried = parse(
    REWRITES.reduce((source, [pattern, rewrite]) => source.replaceAll(pattern, rewrite), `${text}\n`),
  );
  return unreadLength(retried) < unreadLength(tree) ? retried : tree;
}
