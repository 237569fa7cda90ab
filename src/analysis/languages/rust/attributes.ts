/** An attribute is a chain of one link, `@path`, whose one argument is the rest of it as text. */
import type { Chain, Span } from '../../../model/code.js';
import { literal, named } from '../../syntax/build.js';

export interface Attribute extends Span {
  path: string;
  /** What follows the path: `(expected = "x")` or `= "reason"`. */
  input: string;
  /** It is applied by `cfg_attr`. */
  conditional: boolean;
}

const STRING = /"(?:[^"\\]|\\[^])*"/g;
const PATH_AND_INPUT = /^\s*(?:::)?([\w:$]*)([^]*)/;

export function lowerAttribute(at: Span, source: string): Chain {
  const written = source.slice(at.start, at.end);
  const [, path = '', input = ''] = PATH_AND_INPUT.exec(written.slice(written.indexOf('[') + 1, -1)) ?? [];
  return named(at, `@${path}`, [literal(at, input.trim())]);
}

/** The parts of `(a, b(c, d))`. */
function partsOf(input: string): string[] {
  const plain = input.replaceAll(STRING, (text) => ' '.repeat(text.length));
  const parts: string[] = [];
  let depth = 0;
  let from = 1;
  for (const { 0: token, index } of plain.matchAll(/[(),]/g)) {
    if (token !== ',') depth += token === '(' ? 1 : -1;
    if (token === ',' ? depth !== 1 : depth !== 0) continue;
    parts.push(input.slice(from, index).trim());
    from = index + 1;
  }
  return parts.filter(Boolean);
}

function expanded(attribute: Attribute): Attribute[] {
  if (attribute.path !== 'cfg_attr') return [attribute];
  const [condition, ...applied] = partsOf(attribute.input);
  const conditional = attribute.conditional || condition !== 'test';
  return applied.flatMap((text) => {
    const [, path = '', input = ''] = PATH_AND_INPUT.exec(text) ?? [];
    return expanded({ ...attribute, path, input, conditional });
  });
}

export function attributesOf(annotations: readonly Chain[]): Attribute[] {
  const attributes: Attribute[] = [];
  for (const { start, end, links } of annotations) {
    const link = links[0];
    const given = link?.args?.[0];
    if (!link?.name.startsWith('@') || given?.kind !== 'literal') continue;
    attributes.push(
      ...expanded({ start, end, path: link.name.slice(1), input: String(given.value), conditional: false }),
    );
  }
  return attributes;
}

export function firstString(input: string): string | undefined {
  return input
    .match(STRING)?.[0]
    .slice(1, -1)
    .replaceAll(/\\\n\s*/g, '');
}

/** Whether a `cfg` predicate names `test` other than under `not`. */
export function includesTest(predicate: string): boolean {
  if (!predicate.includes('test')) return false;
  const [, name, input = ''] = PATH_AND_INPUT.exec(predicate) ?? [];
  if (name === 'test') return true;
  return (name === '' || name === 'all' || name === 'any') && partsOf(input).some(includesTest);
}

const TEST_ATTRIBUTE =
  /(?:^|::)(?:test|\w+_test|rstest|test_case|test_matrix|quickcheck|proptest|parameterized|gtest|test_resources|test_each)$|^bench$/;
/** These go with a test attribute, and make no test. */
const COMPANION = /(?:^|::)(?:traced_test|serial_test|\w*(?:skip|ignore|cfg)_\w*test)$/;

export function isTestAttribute(path: string): boolean {
  return TEST_ATTRIBUTE.test(path) && !COMPANION.test(path);
}

export function isForTestsOnly(annotations: readonly Chain[]): boolean {
  return attributesOf(annotations).some(({ path, input }) =>
    path === 'cfg' ? includesTest(input) : isTestAttribute(path),
  );
}
