/** Edits that turn one word into the other, where swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(last[j]! + 1, row[j - 1]! + 1, replace, swapped ? beforeLast[j - 2]! + 1 : Infinity));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length]!;
}

/** The candidate that `word` is most likely a slip for, if any is close enough. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let least = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best ?? candidates.find((candidate) => typed.length > 3 && candidate.toLowerCase().includes(typed));
}

/** The remedy for a word that is none of the candidates. */
export function suggest(word: unknown, candidates: readonly string[], otherwise?: string): string {
  const match = typeof word === 'string' ? nearest(word, candidates) : undefined;
  return match === undefined ? (otherwise ?? `Use one of: ${candidates.join(', ')}.`) : `Did you mean "${match}"?`;
}
