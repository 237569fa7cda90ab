/**
 * Divides a module by the names of its top-level tests. Each part runs `./...`, since only Go knows what that holds, so
 * namesakes in several packages stay together.
 */
import escapeRegExp from 'escape-string-regexp';
import type { Layout } from '../../model/layout.js';
import type { Launch, Suite } from '../adapter.js';
import { type Division, isIn } from '../parts.js';
import { fitsOneCommand } from '../selection.js';
import { declaredIn } from './declared.js';

const OWN_FILTER = /(?:^|\s)--?(?:test\.)?(?:run|skip)\b/;
const PACKAGE = /^\.\.?(?:\/|$)/;
const PATH_FLAG = /^--?(?:\w*profile|coverpkg|o|outputdir|trace|exec|toolexec|overlay|modfile|pgo|pkgdir)$/;

interface Names {
  /** Names are cut to this length, so that all fit one command. */
  length: number;
  /** The first file that declares each. */
  homes: Map<string, string>;
}

function namesOf({ testFiles }: Suite, layout: Layout): Names {
  const declared = testFiles
    .filter((file) => file.endsWith('_test.go'))
    .toSorted()
    .flatMap((file) => declaredIn(layout, file).functions.map(({ name }) => ({ name, file })))
    .filter(({ name }) => name.startsWith('Test'))
    .toReversed();
  for (let length = 256; ; length = Math.floor(length * 0.8)) {
    const homes = new Map(declared.map(({ name, file }) => [name.slice(0, length), file]));
    if (fitsOneCommand([[...homes.keys()].join('$|')])) return { length, homes };
  }
}

export function divide(suite: Suite, layout: Layout, args: readonly string[]): Division | undefined {
  if (OWN_FILTER.test([process.env.GOFLAGS ?? '', ...args].join(' '))) return undefined;
  const { length, homes } = namesOf(suite, layout);
  return ({ file, suite: groups, name: own }) => {
    const name = own.slice(0, length);
    const home = groups.length === 0 ? homes.get(name) : undefined;
    return home === undefined ? { file } : { file: home, name };
  };
}

function filterOf(suite: Suite, { layout, part }: Launch): string[] {
  if (!part) return [];
  const { length, homes } = namesOf(suite, layout);
  const isRest = part.files.only === undefined;
  const named = [...homes]
    .filter(([name, file]) => isRest !== (isIn(part.files, file) && (!part.names || isIn(part.names, name))))
    .map(([name]) => escapeRegExp(name) + (name.length < length ? '$' : ''));
  if (named.length === 0) return isRest ? [] : ['-run', '^$'];
  return [isRest ? '-skip' : '-run', `^(${named.join('|')})`];
}

/** The packages and filter of a launch that names no single tests. The user's own packages replace `./...`. */
export function targetsOf(suite: Suite, launch: Launch): string[] {
  const { args = [] } = launch;
  const namesPackage = args.some((word, index) => PACKAGE.test(word) && !PATH_FLAG.test(args[index - 1] ?? ''));
  return [...filterOf(suite, launch), ...(namesPackage ? [] : ['./...'])];
}
