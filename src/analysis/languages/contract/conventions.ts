/** How a language's frameworks declare tests. The linker walks a file and asks about each thing that it meets. */
import type { Code, Routine, TypeDefinition } from '../../../model/code.js';
import type { Layer } from '../../../model/project.js';
import type { Mark, Omission } from '../../../model/tests.js';
import type { Call, CodeFile, Resolver, Scope } from './names.js';

export type Role = 'test' | 'suite' | 'before-each' | 'after-each' | 'before-all' | 'after-all';

export interface Declaration {
  role: Role;
  name: string;
  nameStart: number;
  /** A display name beside the name, which may say what the point is. */
  title?: string;
  marks: Mark[];
  /** For a call: the function literal or name that it is given as its body. With none, a test is a todo. */
  body?: Code;
  /** Where the declaration shows it better than the file does. */
  framework?: string;
}

export interface Site {
  /** The scope that the thing is written in. */
  scope: Scope;
  /** The suites around it, from the outside in. */
  suites: readonly Declaration[];
  resolver: Resolver;
}

export interface Conventions {
  /** Marks on the whole file, such as `pytestmark` or a build tag. */
  fileMarks?(file: CodeFile, resolver: Resolver): Mark[];
  /** A type that is no suite is still searched for tests. */
  ofType?(type: TypeDefinition, site: Site): Declaration | undefined;
  /** Asked of named routines; also of a suite's inherited methods, for their hooks. */
  ofRoutine?(routine: Routine, site: Site): Declaration | undefined;
  /** Asked of each chain outside tests and hooks. */
  ofCall?(call: Call, site: Site): Declaration | undefined;
  /**
   * The fixtures that a test asks for. `teardown` holds the steps that run after the test, whose checks count.
   * Leave out those that every test gets.
   */
  fixturesOf?(test: Scope, resolver: Resolver): { scope: Scope; teardown: readonly Code[] }[];
  /** Whether the repository's own scripts run this skipped test all the same. */
  isOptIn?(test: Scope, resolver: Resolver): boolean;
  /** Why a named routine that `ofRoutine` turned down was meant as a test, and is not run. */
  uncollectedRoutine?(routine: Routine, site: Site): Omission | undefined;
  /** Why the runner never loads this file, in which tests were found. */
  uncollectedFile?(file: CodeFile, resolver: Resolver): Omission | undefined;
  /** A later test or suite of the same name in the same scope replaces this one. */
  replacedByName?(declared: Routine | TypeDefinition | Call): boolean;
}

export interface Framework {
  id: string;
  /** Matches a module that the file imports. */
  imports?: RegExp;
  /** What a focus marker keeps from running. Missing when the framework has none. */
  focus?: 'file' | 'run';
  /** The runner's flag without which focus markers do nothing. */
  focusNeeds?: string;
  layer?: Layer;
  /** Rules that mean nothing for it, where its language's tables would suggest that they do. */
  lacks?: readonly ('shadows' | 'catches' | 'floats')[];
}
