/** Example groups and test classes, as they stand once a file's declarations have run. */
import type { Closure, Instance, Invocation, Value } from '../../ruby/values.js';

export interface Hook {
  when: 'before-all' | 'before' | 'after';
  /** A `let!` or `setup :name` names a method. */
  body: Closure | string;
}

export interface Group {
  parent?: Group;
  /** The first argument of `describe`. */
  subject?: Value;
  metadata: Map<string, Value>;
  lets: Map<string, Closure>;
  methods: Map<string, Closure>;
  modules: Instance[];
  hooks: Hook[];
  shared: Map<string, Closure>;
  /** Its `driven_by`. */
  driver?: Invocation;
  /** It is the base class of all the tests of a type. */
  isAppWide?: boolean;
  /** Its declarations that were not understood, as clauses that follow "it". */
  unread: string[];
}

/** One expansion of a test. */
export interface Example {
  body: Closure;
  group: Group;
  metadata: Map<string, Value>;
  /** The attribute of the subject that `its` names. */
  its?: string;
  /** It is declared under a condition, or in a loop over values that are not known. */
  assumed: boolean;
}

export function newGroup(parent?: Group, subject?: Value): Group {
  return {
    parent,
    subject,
    metadata: new Map(),
    lets: new Map(),
    methods: new Map(),
    modules: [],
    hooks: [],
    shared: new Map(),
    unread: [],
  };
}

/** The group and those around it, nearest first. */
export function lineage(group: Group | undefined): Group[] {
  return group ? [group, ...lineage(group.parent)] : [];
}

export function nearest<T>(group: Group, pick: (group: Group) => T | undefined): T | undefined {
  for (let current: Group | undefined = group; current; current = current.parent) {
    const found = pick(current);
    if (found !== undefined) return found;
  }
  return undefined;
}

export function methodIn(group: Group, name: string): Closure | undefined {
  return nearest(
    group,
    ({ methods, modules }) => methods.get(name) ?? modules.findLast((module) => module.method(name))?.method(name),
  );
}

export function metadataOf({ group, metadata }: Pick<Example, 'group' | 'metadata'>, key: string): Value | undefined {
  return metadata.get(key) ?? nearest(group, (around) => around.metadata.get(key));
}
