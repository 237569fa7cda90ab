import { InputError } from '../../../model/errors.js';

/** Reads `all`, or numbers and ranges such as `1,4-6`, out of a list of `count`. The result is in order. */
export function parseSelection(text: string, count: number): number[] {
  const every = Array.from({ length: count }, (_, index) => index + 1);
  if (text.trim().toLowerCase() === 'all') return every;
  const parts = text.replaceAll(/\s*-\s*/g, '-').match(/[^\s,]+/g) ?? [text];
  const ranges = parts.map((part) => {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first <= last))
      throw new InputError(`Cannot select "${part}". Give numbers and ranges, as in 1,4-6, or all.`);
    if (first < 1 || last > count) {
      const listed = count > 0 ? `the findings are numbered 1 to ${count}` : 'there is no finding from medium up';
      throw new InputError(`Cannot select ${part}: ${listed}.`);
    }
    return { first, last };
  });
  return every.filter((number) => ranges.some(({ first, last }) => first <= number && number <= last));
}
