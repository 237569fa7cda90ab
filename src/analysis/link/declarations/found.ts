/** Tests, suites and hooks as they are found in a file, with the scopes that their code runs in. */
import type { Declaration, Role } from '../../languages/contract/conventions.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Chain, Code, Span } from '../../../model/code.js';
import type { Layer } from '../../../model/project.js';
import type { Mark, ShadowedTest, UncollectedTest } from '../../../model/tests.js';

export interface Hook {
  role: Exclude<Role, 'test' | 'suite'>;
  scope: Scope;
}

/** A suite, or with no declaration the file itself. */
export interface Group extends Span {
  declaration: Declaration | undefined;
  parent: Group | undefined;
  /** The type that it is, where it is one. */
  type: Scope | undefined;
  marks: Mark[];
  hooks: Hook[];
}

export interface FoundTest extends Span {
  declaration: Declaration;
  group: Group;
  /** Its body; missing when it has none that is written in place. */
  scope: Scope | undefined;
  /** Its declaration turns it off, even if that declaration is made only sometimes. */
  isOff: boolean;
  /** Decorators, and calls that wrap its body. */
  wrappers: Chain[];
  /** What else its declaration is given, such as a table of cases. */
  inputs: Code[];
}

export interface Found {
  file: Group;
  suites: Group[];
  tests: FoundTest[];
  shadowed: ShadowedTest[];
  uncollected: UncollectedTest[];
}

/** A test that runs, with all that surrounds it. */
export interface Runnable extends Pick<FoundTest, 'wrappers' | 'inputs'> {
  name: string;
  /** The names of its suites, then its own. */
  titles: string[];
  scope: Scope;
  /** Its own, its suites' and its file's. */
  marks: Mark[];
  hooks: Hook[];
  comments: Span[];
  layer: Layer;
}

/** The group and those around it, from the outside in. */
export function groupsAround(group: Group): Group[] {
  return group.parent ? [...groupsAround(group.parent), group] : [group];
}
