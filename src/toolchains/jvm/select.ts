/** From declared tests to the classes and methods that run them. */
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { SelectedTest } from '../adapter.js';
import { textOf } from '../read.js';
import { classesIn, type DeclaredClass, isTestCode, outerOf, ownersOf, stemOf, withHeirs } from './classes.js';

/** A class with its nested classes, or one method of a class. */
export interface Target {
  /** A binary name, in which `*` stands for any text. */
  type: string;
  method?: string;
}

export interface Runnable extends Target {
  /** The file of the class. */
  file: string;
  /** It inherits the test in a nested class, so the test is reported under another class's name. */
  inheritsNested?: boolean;
}

const BY_METHOD = new Set(['junit4', 'junit5', 'testng', 'kotlin-test']);
/** Tests that need others to run first, or whose cases are named in a way of their own. */
const INDIVISIBLE =
  /\bdependsOn(?:Methods|Groups)\b|@Burst\b|@RunWith\s*\((?!\s*(?:\w+\.)*(?:JUnit4|AndroidJUnit4|Parameterized|Enclosed|Robolectric|Mockito|Spring|TestParameterInjector))/;

/** Patterns for the class, and for the method if there is one. A runner puts its own separator between them. */
export function patternsOf({ type, method }: Target): [type: string, method?: string][] {
  if (method === undefined) return [[type], [`${type}$*`]];
  // JUnit 4 numbers the cases of a method, and Kotlin adds the module to the name of an internal one.
  return ['', '[*', '$*'].map((suffix) => [type, method + suffix]);
}

/** For each test, where it runs: in its own class unless that is abstract, and in each class that inherits it. */
export function runnablesOf(layout: Layout, tests: readonly SelectedTest[]): Runnable[][] {
  const files = new Set([...layout.files.filter((path) => isTestCode(layout, path)), ...tests.map(({ file }) => file)]);
  const all = [...files].flatMap((file) => classesIn(layout, file));
  const byFile = groupBy(all, ({ file }) => file);
  const named = groupBy(all, ({ chain }) => chain.at(-1));

  const isIndivisible = (runner: DeclaredClass): boolean => {
    const lineage = new Set([runner]);
    for (const { bases } of lineage)
      for (const base of bases.flatMap((name) => named.get(name) ?? [])) lineage.add(base);
    return [...lineage].some(({ file }) => INDIVISIBLE.test(textOf(layout, file)));
  };
  const whole = (runner: DeclaredClass): Runnable[] => {
    const type = outerOf(runner);
    // Burst makes a subclass for each case.
    const types = textOf(layout, runner.file).includes('@Burst') ? [type, `${type}_*`] : [type];
    return types.map((one) => ({ file: runner.file, type: one }));
  };
  const around = ({ file, chain }: DeclaredClass): DeclaredClass[] =>
    byFile
      .get(file)!
      .filter((other) => other.chain.length < chain.length && other.chain.every((name, at) => name === chain[at]));
  const isConcrete = ({ isAbstract }: DeclaredClass): boolean => !isAbstract;

  const known = new Map<DeclaredClass, { divisible: DeclaredClass[]; others: Runnable[] }>();
  const runnersOf = (owner: DeclaredClass): { divisible: DeclaredClass[]; others: Runnable[] } => {
    const family = withHeirs([owner], all).filter(isConcrete);
    const enclosing = family.flatMap(around);
    const heirs = withHeirs(enclosing, all).filter((heir) => isConcrete(heir) && !enclosing.includes(heir));
    const direct = family.filter((runner) => heirs.length === 0 || around(runner).every(isConcrete));
    const indivisible = direct.filter(isIndivisible);
    return {
      divisible: direct.filter((runner) => !indivisible.includes(runner)),
      others: [...indivisible.flatMap(whole), ...heirs.flatMap(whole).map((one) => ({ ...one, inheritsNested: true }))],
    };
  };

  return tests.map(({ file, name, suite, framework }) => {
    const owners = ownersOf(byFile.get(file) ?? [], suite);
    if (owners.length === 0) return [{ file, type: `*${stemOf(file)}` }];
    return owners.flatMap((owner) => {
      if (!known.has(owner)) known.set(owner, runnersOf(owner));
      const { divisible, others } = known.get(owner)!;
      const isMethod = BY_METHOD.has(framework) && owner.chain.length === suite.length;
      return [
        ...divisible.flatMap((runner) =>
          isMethod ? [{ file: runner.file, type: runner.type, method: name }] : whole(runner),
        ),
        ...others,
      ];
    });
  });
}
