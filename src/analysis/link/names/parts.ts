/** What the parts of name resolution know of each other. */
import type { Ancestry, Call, CodeFile, Resolver, Scope, Target } from '../../languages/contract/names.js';
import type { Chain, Constant, Link } from '../../../model/code.js';
import type { Sources } from '../sources.js';
import type { Scoped } from './scope.js';

/** Parameter values by name; undefined where the caller's value is not constant. */
export type Arguments = Pick<ReadonlyMap<string, Constant | undefined>, 'has' | 'get'>;

/** `production` is set when a base type is project code that stayed closed. */
export type Lineage = Ancestry & { production: boolean };

/** One link of a chain, resolved. */
export interface Hop {
  link: Link;
  /** What it is a member of; missing for a first name. */
  receiver: Target | undefined;
  /** What it names, before it is called. */
  target: Target;
  /** The chain's path up to and including it, and how much of that came before it. */
  path: string;
  from: number;
}

export interface LinkedCall extends Call {
  readonly hops: readonly Hop[];
  /** Where the chain's own links start in `path`. */
  readonly ownFrom: number;
  /** The same call, as it runs for a caller that passes these values. */
  givenValues(given: Arguments | undefined): LinkedCall;
  /** The project routines that a link runs or names. */
  routinesAt(hop: Hop): readonly Scope[];
}

export interface Names extends Resolver {
  readonly sources: Sources;
  /** The same, and it reads production code too. */
  readonly thorough: Names;
  opens(path: string): boolean;
  /** The milliseconds of a call that is a length of time. */
  durationOf(call: LinkedCall): number | undefined;
  call(chain: Chain, scope: Scope): LinkedCall;
  /** Like `call`, for a chain that is unlikely to be asked about again: the result is not kept. */
  resolve(chain: Chain, scope: Scope): LinkedCall;
  /** `at` is where the name is used, which picks among several bindings. */
  lookup(name: string, from: Scope, at?: number, called?: boolean): Target | undefined;
  member(of: Target, name: string, called?: boolean): Target | undefined;
  /** What the scope itself declares under the name. */
  declared(name: string, scope: Scope, at?: number, called?: boolean): Target | undefined;
  ancestry(type: Scope): Lineage;
  /** The target of the first value that tells something; a placeholder such as null does not. */
  firstKnown(values: readonly Scoped[]): Target;
  /** Works an answer about a part of the file out once. While it does, the same question has no answer, which ends every cycle. */
  once(file: CodeFile, subject: object, question: string, answer: () => Target | undefined): Target | undefined;
}
