/** Which library calls give a test a trait. Plain sleeps are not listed: they are the vocabulary's waits. */
import type { TraitKind } from '../../../model/tests.js';
import { unlabelled } from '../../../model/traverse.js';
import type { Call } from './names.js';
import { argument, lastCall } from './terms.js';

export interface TraitTerm {
  kind: TraitKind;
  /** Tried on `Call.path`, also of a chain that calls nothing and of an annotation. */
  match: RegExp;
  /** Must match the chain as it is written too. */
  text?: RegExp;
  /** Must hold too. */
  when?(call: Call): boolean;
  /** Of a timed wait, in milliseconds. One whose limit is long or unknown is no trait. Of a sleep, its length. */
  limit?(call: Call): number | undefined;
  /** A sleep that a virtual clock shortens. */
  followsClock?: boolean;
}

export interface TraitTable {
  /** The first that applies wins. */
  terms: readonly TraitTerm[];
  /** Calls that take a kind away from the whole test: a frozen clock, a seed, a stubbed network. */
  remedies: readonly TraitTerm[];
  /** Calls that settle whether time is real, for themselves and for the functions that they are given. */
  clocks?: readonly (Pick<TraitTerm, 'match' | 'text'> & { real: boolean })[];
  /** Whether an argument is a real network client, which the code that is given it will use. */
  isLiveClient?(given: Call, label: string | undefined, receiver: Call): boolean;
  /** Paths of the language's own globals, which are shared state when they are assigned to. */
  globals?: RegExp;
}

/** Not one of the names that are reserved for examples, nor a name for this machine or an emulator's host. */
export const REAL_ADDRESS =
  /(?:^|")https?:\/\/(?!(?:[\w-]+\.)*(?:example(?:\.\w+)?|test|invalid|local)(?:[:/"]|$)|10\.0\.2\.2|127\.)[\w-]+\./;

/** Reads a time limit from an argument or option named like one, or else from a position of the last call. */
export function timeLimit(unit: number, position?: number): (call: Call) => number | undefined {
  return (call) => {
    const given = (lastCall(call)?.args ?? []).flatMap((code) => (code.kind === 'collection' ? code.items : code));
    const named = given.find((code) => code.kind === 'labelled' && /^(?:timeout\w*|wait)$/.test(code.label));
    const amount = call.evaluate(named ? unlabelled(named) : argument(call, position ?? -1));
    return typeof amount === 'number' ? amount * unit : undefined;
  };
}
