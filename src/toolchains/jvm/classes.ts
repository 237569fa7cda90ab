/** The class names by which a runner finds a file's tests. */
import { type Layout, parseAnew } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import { nameOf } from '../../model/paths.js';
import { textOf } from '../read.js';
import { codeIn } from './text.js';

export interface TestSource {
  file: string;
  tests: readonly { name: string; suite: readonly string[] }[];
}

export interface DeclaredClass {
  file: string;
  /** Its binary name: `shop.CartTest$WhenEmpty`. */
  type: string;
  /** Its simple name, after those of the classes around it. */
  chain: string[];
  isAbstract: boolean;
  /** The words between its name and its body, among which are its bases. */
  bases: string[];
}

const LITERAL = /(`[^`\n]+`)|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const TOKEN =
  /(?<![.:\w])((?:[a-z]+\s+){0,4}?(?:class|object|interface|record))\s+(`[^`\n]+`|[\p{L}\p{N}_$]+)|`[^`\n]+`|[(){}]|[\p{L}\p{N}_$]+/gu;

/** The classes of a Java or Kotlin file, nested ones included. */
export const classesIn = memoised((layout: Layout, file: string): DeclaredClass[] => {
  const text = textOf(layout, file);
  return (layout.parsed ?? parseAnew)(`classes of ${file}`, text, () => declaredIn(file, text));
});

function declaredIn(file: string, text: string): DeclaredClass[] {
  const code = codeIn(text).replace(LITERAL, '$1');
  const prefix = /^\s*package\s+([^\s;]+)/m.exec(code)?.[1]?.replaceAll('`', '').concat('.') ?? '';
  const classes: DeclaredClass[] = [];
  // For each open bracket, the class whose header it interrupts or whose body it is.
  const open: (DeclaredClass | undefined)[] = [];
  let heading: DeclaredClass | undefined;
  for (const [token, kind, name] of code.matchAll(TOKEN)) {
    if (kind && name) {
      const chain = [...(open.findLast(Boolean)?.chain ?? []), name.replaceAll('`', '')];
      heading = {
        file,
        type: prefix + chain.join('$'),
        chain,
        isAbstract: /\b(?:abstract|interface)\b/.test(kind),
        bases: [],
      };
      classes.push(heading);
    } else if (token === '(' || token === '{') {
      open.push(heading);
      heading = undefined;
    } else if (token === ')') heading = open.pop();
    else if (token === '}') {
      open.pop();
      heading = undefined;
    } else heading?.bases.push(token.replaceAll('`', ''));
  }
  return classes;
}

/** The classes that declare a test of a file with these classes. A Kotest group is no class, and gives all at the top. */
export function ownersOf(classes: readonly DeclaredClass[], suite: readonly string[]): DeclaredClass[] {
  const within = classes.filter(({ chain }) => chain.every((name, index) => name === suite[index]));
  const depth = Math.max(...within.map(({ chain }) => chain.length));
  if (within.length > 0) return within.filter(({ chain }) => chain.length === depth);
  return classes.filter(({ chain }) => chain.length === 1);
}

/** The binary names of the classes that declare its tests: `shop.CartTest`, `shop.CartTest$WhenEmpty`. */
export function classesOf(layout: Layout, { file, tests }: TestSource): { outer: string[]; exact: string[] } {
  const classes = classesIn(layout, file);
  const owners = [...new Set(tests.flatMap(({ suite }) => ownersOf(classes, suite)))];
  if (classes.length === 0) return { outer: [stemOf(file)], exact: [stemOf(file)] };
  return { outer: [...new Set(owners.map(outerOf))], exact: owners.map(({ type }) => type) };
}

export function stemOf(file: string): string {
  return nameOf(file).replace(/\.\w+$/, '');
}

/** The binary name of the top-level class that is, or holds, this one. */
export function outerOf({ type, chain }: DeclaredClass): string {
  return type.slice(0, type.length - chain.join('$').length) + chain[0]!;
}

/** These classes and, by simple name, all of `others` that inherit from them. */
export function withHeirs(bases: readonly DeclaredClass[], others: readonly DeclaredClass[]): DeclaredClass[] {
  const found = new Set(bases);
  for (const { chain } of found) for (const other of others) if (other.bases.includes(chain.at(-1)!)) found.add(other);
  return [...found];
}

/** Whether a file may hold a class that inherits tests. */
export function isTestCode(layout: Layout, path: string): boolean {
  return /\.(?:java|kt)$/.test(path) && (layout.roleOf(path) === 'test' || /(?:^|\/)src\/\w*[tT]est/.test(path));
}
