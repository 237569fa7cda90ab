/**
 * Whether the arguments of a call are known to do nothing. Lowering drops what rules do not need, such as a cast or a
 * force unwrap, so each part must be of a listed kind and its written text must hold nothing else.
 */
import type { Scope } from '../../languages/contract/names.js';
import { type Chain, type Code, INDEX, type Link, SELF } from '../../../model/code.js';
import { forEachPart } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';

/** Stands for a part in the text of the code that holds it. */
const PART = '\n';
/** Brackets, commas, member access and `&` for an address. */
const CHAIN = /^(?:[\s(),&]|\??\.(?!\.)|::)*$/;
const COLLECTION = /^[\s()[\]{},]*$/;
const LABEL = /^(?:\w+\s*[:=]|(?::\w+|"[\w -]*"|'[\w -]*')\s*(?::|=>))?[\s()]*$/;
const OPERATOR = /^(?:[=!<>]=|[<>!+\-*/]|&&|\|\||sign)$/;
const WRITTEN_OPERATOR = /^[\s()]*(?:[=!]==?|[<>]=?|[!+\-*/]|&&|\|\||and|or|not)[\s()]*$/;
const STRING_PREFIX = /\b[fr]{1,2}(?=["'])/gi;
/** As in `{x=}`, `{x!r}`, `{x,5}` and `{x:.2f}`. */
const FORMAT = /^=?(?:![rsa])?(?:,-?\d+)?(?::[^{}()]*)?(?=\})/;
const DELIMITERS = /^[\s"'`$#@(){}]*$/;
/** The text around a `\(x)`. */
const TEXT = /^[")](?:(?!\\#*\()[^{}])*(?:\\\(|")$/;
/** A declaration whose value is worked out when it is read: `lazy var a`, `val a by b`, `int A => b`, `int A { get { b } }`. */
const COMPUTED = /^[^=]*(?:\blazy\s|\bLazy|\sby\s|=>|\bget\s*[({])/;

export function hasInertArguments(linker: Linker, call: Chain, scope: Scope): boolean {
  const { text } = scope.file;
  const { plainSubscripts } = linker.sources.frontEnd(scope.file).vocabulary;

  const isInert = (code: Code): boolean => {
    if (code.kind === 'literal') return true;
    const parts: Code[] = [];
    forEachPart(code, (part) => parts.push(part));
    const gaps = [...parts, undefined].map((part, at) =>
      text.slice(parts[at - 1]?.end ?? code.start, part?.start ?? code.end),
    );
    return isPlain(code, gaps) && parts.every(isInert);
  };

  const isPlain = (code: Code, gaps: string[]): boolean => {
    const written = gaps.join(PART);
    if (code.kind === 'labelled') return LABEL.test(written);
    if (code.kind === 'collection') return COLLECTION.test(written);
    if (code.kind === 'chain') {
      const rest = withoutNames(written, code.links);
      if (rest === undefined || !CHAIN.test(plainSubscripts ? rest.replaceAll(/[[\]]/g, '') : rest)) return false;
      if (code === call) return !code.head && code.links.slice(0, -1).every(hasNoArgumentList);
      return code.links.every(({ name, args }) => !args || name === INDEX) && !runsCode(linker, code, scope);
    }
    if (code.kind !== 'operation') return false;
    if (code.operator === 'template') {
      return gaps.every((gap) => TEXT.test(gap) || DELIMITERS.test(gap.replace(FORMAT, '').replace(STRING_PREFIX, '')));
    }
    const divisor = code.operator === '/' ? code.operands[1] : undefined;
    if (divisor && (divisor.kind !== 'literal' || !divisor.value)) return false;
    return OPERATOR.test(code.operator) && WRITTEN_OPERATOR.test(written);
  };

  return isInert(call);
}

/** The `binding` of `binding.pry` is a call too, but has nothing written after its name. */
function hasNoArgumentList({ name, start, end, args }: Link): boolean {
  return !args || end === start + name.length;
}

/** Missing where a link is not written out, as the one that stands for a `?`. */
function withoutNames(written: string, links: readonly Link[]): string | undefined {
  let rest = written.replace(/^(?:this|self)\b|^debugger;?$/, '');
  for (const { name } of links) {
    if (name === SELF || name === INDEX || name === '@debugger') continue;
    if (!rest.includes(name)) return undefined;
    rest = rest.replace(name, ' ');
  }
  return rest;
}

/** A getter or a lazy variable of the test code, which is read like a plain name. */
function runsCode({ names }: Linker, chain: Chain, from: Scope): boolean {
  if (names.resolve(chain, from).hops.some(({ target }) => target.kind === 'routine')) return true;
  const isComputed = ({ kind, start, end }: Code): boolean =>
    kind === 'binding' && COMPUTED.test(from.file.text.slice(start, end));
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    for (const { name } of chain.links) if (scope.declarations(name).some(isComputed)) return true;
  }
  return false;
}
