const PLAIN = /^[\w@%+=:,./-]+$/;
/** In single quotes these cannot be written, or look like mistakes to ShellCheck. */
const NEEDS_ESCAPES = /['`]|\$.|\\$/s;

function quoted(word: string): string {
  if (PLAIN.test(word)) return word;
  if (!NEEDS_ESCAPES.test(word)) return `'${word}'`;
  // GitHub fills in `${{ }}` before the shell sees any quote.
  return `"${word.replaceAll(/["$\\`]/g, '\\$&').replaceAll('${{', '$""{{')}"`;
}

/** A command for a workflow's `run`, which bash reads back as exactly these words. */
export function shellLine(words: string[]): string {
  return words.map(quoted).join(' ');
}
