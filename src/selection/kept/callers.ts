/** Who may have called a function, told by name among the functions that ran. */
import escapeRegExp from 'escape-string-regexp';
import { append, groupBy } from '../../model/group.js';
import type { Hits } from '../../model/reach.js';
import { type Code, type Line, nameOf, scopesOf } from './code.js';
import { mayRun } from './runs.js';
import { decoratorsOf, wrapperOn } from './stores.js';

/** A function, with the lines that ran of it. */
export interface Routine {
  code: Code;
  index: number;
  /** Empty where it has none. */
  name: string;
  lines: Line[];
}

export interface Callers {
  /** The first functions too. */
  routines: Set<Routine>;
  /** The names that a memoiser's result may go by, where it was handed one of them. */
  wrappers: { name: string; code: Code }[];
  /** The names of both. */
  names: Set<string>;
  /** No caller was found for one of them, so any function may be. */
  isOpen: boolean;
}

export function routinesIn(hits: Hits, open: (path: string) => Code): Routine[] {
  return [...hits].flatMap(([path, regions]) => {
    const code = open(path);
    return [...new Set(regions.map((region) => code.owners[region]!))]
      .filter((index) => index > 0)
      .map((index) => ({
        code,
        index,
        name: nameOf(code.regions[index]!) ?? '',
        lines: (code.linesOf.get(index) ?? []).filter((line) => mayRun(hits, line)),
      }));
  });
}

export class CallGraph {
  /** By each word that it ran; by `@` and the name of the outermost function around it; and by its place. */
  readonly #mentions = new Map<string, Routine[]>();
  readonly #named: Map<string, Routine[]>;
  readonly #wrapping = new Map<string, Line[]>();

  constructor(
    all: readonly Routine[],
    private readonly testFiles: ReadonlySet<string>,
  ) {
    this.#named = groupBy(all, ({ name }) => name);
    for (const routine of all) {
      const { code, index, lines } = routine;
      const outer = nameOf(code.regions[scopesOf(code, index).at(-2)!]!);
      const keys = [...lines.flatMap(({ words }) => words), `@${outer}`, `${code.path}:${index}`];
      for (const key of new Set(keys)) append(this.#mentions, key, routine);
    }
    for (const line of [...new Set(all.map(({ code }) => code))].flatMap(({ lines }) => lines))
      if (wrapperOn(line)) for (const word of line.words) append(this.#wrapping, word, line);
  }

  named(name: string): Routine[] {
    return this.#named.get(name) ?? [];
  }

  naming(name: string): Routine[] {
    return this.#mentions.get(name) ?? [];
  }

  #wrappersOf({ code, index, name }: Routine): Callers['wrappers'] {
    const lines = name ? (this.#wrapping.get(name) ?? []) : [code.lines[code.regions[index]!.line - 1]!];
    return lines.flatMap((line) => {
      const wrapper = wrapperOn(line);
      // As an argument, or as a function that is written there.
      const handed = new RegExp(
        String.raw`(?:^|[(,]) *(?:[\w.]*\.)?${escapeRegExp(name)} *[,)]|\(.*function ${escapeRegExp(name)}\(`,
      );
      return wrapper && (!name || handed.test(line.text)) ? [{ name: wrapper, code: line.code }] : [];
    });
  }

  /** Goes on upwards from each function that `follows` accepts. */
  callersOf(first: readonly Routine[], follows: (routine: Routine) => boolean = () => true): Callers {
    const callers: Callers = { routines: new Set(first), wrappers: [], names: new Set(), isOpen: false };
    // These are called by the name of the function that they decorate.
    const standIns = new Set<Routine>();
    for (const routine of callers.routines) {
      if (!first.includes(routine) && !follows(routine)) continue;
      const { code, index, name } = routine;
      const wrappers = this.#wrappersOf(routine);
      const names = [name, ...wrappers.map((one) => one.name)];
      const found = [...names, `${code.path}:${scopesOf(code, index)[1]}`].flatMap((key) => this.naming(key));
      const decorators = decoratorsOf(code, index).flatMap((one) => this.naming(`@${one}`));
      callers.wrappers.push(...wrappers);
      callers.isOpen ||=
        found.every((one) => one === routine) && !standIns.has(routine) && !this.testFiles.has(code.path);
      for (const one of decorators) standIns.add(one);
      for (const one of names) callers.names.add(one);
      for (const one of [...found, ...decorators]) callers.routines.add(one);
    }
    return callers;
  }
}
