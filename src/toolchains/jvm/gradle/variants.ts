/** The variants of an Android module, and how sure it is that each has a test task. */
import { blocksIn, blocksNamed, captures, capitalised } from '../text.js';
import { declaredIn, flavourSetsIn } from './flavours.js';

export interface Variant {
  /** Such as `DemoDebug`. */
  name: string;
  /** Such as `Demo`. Empty in a module without flavours. */
  flavour: string;
  /** Whether it has the module's `testBuildType`. From Android's plugin 9, only those have unit tests by default. */
  isTested: boolean;
  /** The build has code that may switch it off. */
  mayBeOff: boolean;
}

const SWITCH = /\b(?:(?:set)?[iI]gnore|\w*[eE]nabled?\w*)\b\s*(?:=(?!=)|\(|true|false)/;
const PLAINLY_OFF = /[iI]gnore\W+true|[eE]nable\w*\W+false/;
const NEGATED = /!|\belse\b|\bnot\b|\breturn\b|[iI]gnore\W+false|[eE]nable\w*\W+true/;

/** A filter that plainly switches off what it names spares the rest. One that names no variant treats all alike. */
function mayBeOff(code: string, variant: string): boolean {
  return blocksNamed(code, 'beforeVariants|variantFilter').some(({ head, body }) => {
    const filter = head + body;
    if (!SWITCH.test(body) || !/buildType|flavou?r|name\b/i.test(filter)) return false;
    const named = captures(filter, /["']([^"'\n]*)["']/g).map((word) => word.toLowerCase());
    if (named.length === 0 || !PLAINLY_OFF.test(body) || NEGATED.test(body)) return true;
    return named.some((word) => /\W/.test(word) || variant.toLowerCase().includes(word));
  });
}

export function buildTypesIn(code: string): string[] {
  const own = blocksNamed(code, 'buildTypes').flatMap(({ body }) => declaredIn(body));
  return [...new Set(['debug', 'release', ...own.map(({ name }) => name)])].map(capitalised);
}

/** `undefined` when the build works it out, or sets it under a condition. */
export function testBuildTypeIn(code: string): string | undefined {
  const set = captures(code, /\btestBuildType\b(?!["'])\s*=?(.*)/g);
  if (set.length === 0) return 'Debug';
  const literal = /^[\s(]*["'](\w+)["'][\s);}]*$/.exec(set[0]!)?.[1];
  const isConditional = (text: string): boolean =>
    blocksIn(text).some(
      ({ head, body }) => body.includes('testBuildType') && (/^(?:if|else)\b/.test(head) || isConditional(body)),
    );
  return literal === undefined || isConditional(code) ? undefined : capitalised(literal);
}

/** The variants that compile a source set with this suffix, as far as their names can be read. */
export function variantsIn(code: string, suffix: string, buildTypes: string[], tested: string[]): Variant[] {
  return flavourSetsIn(code)
    .map((set) => set.map(capitalised))
    .flatMap((set) =>
      [...new Set([...tested, ...buildTypes])]
        .filter((type) => ['', type, set.join(''), set.join('') + type, ...set].includes(suffix))
        .map((type) => {
          const name = set.join('') + type;
          return { name, flavour: set.join(''), isTested: tested.includes(type), mayBeOff: mayBeOff(code, name) };
        }),
    );
}
