/** A name or title as lower-case words with single spaces: `testDoesNotThrow` is `test does not throw`. */
export function wordsOf(name: string): string {
  if (/^[a-z]*$/.test(name)) return name;
  // The Unicode classes are slow to compile and to run.
  if (/^[ -&(-~]*$/.test(name)) {
    const apart = /[A-Z]/.test(name) ? name.replace(/[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z])/g, '$& ').toLowerCase() : name;
    return apart.replace(/[^a-z\d]{2,}|[^a-z\d ]/g, ' ').trim();
  }
  return name
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll(/['’]/g, '')
    .replaceAll(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function plural(count: number, noun: string): string {
  return `${String(count).replaceAll(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Orders by code unit, so that no locale changes an output. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A share from 0 to 1. Only all is 100%, and only none is 0%. */
export function percentText(share: number): string {
  return share > 0 && share < 0.01 ? 'under 1%' : `${Math.floor(share * 100 + 1e-9)}%`;
}
