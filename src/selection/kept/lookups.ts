/**
 * Caches whose values lie outside the project's code, as in a library. None of its variables holds them, so they are told by
 * their calls: one that looks a value up, a choice that rests on the answer, and one that stores.
 */
import type { CallGraph, Callers, Routine } from './callers.js';
import { type Line, wordsIn } from './code.js';
import { callsBack } from './stores.js';

/** The names of calls that have one of these as a word. */
function callsOf(verbs: string): RegExp {
  const capitals = verbs.replaceAll(/\b\w/g, (letter) => letter.toUpperCase());
  return new RegExp(String.raw`\b(?:(?:\w*_)?(?:${verbs})|\w*(?:${capitals})|run)(?![a-z])\w*(?=\()`, 'g');
}

const SQL = 'execute|exec|query';
const LOOKS_UP = callsOf(`h?get|h?exists|has|find|select|filter|fetch|load|read|count|lookup|stat|access|${SQL}`);
const STORES = callsOf(`h?set|setex|put|save|store|write|insert|upsert|create|add|dump|post|check_call|${SQL}`);
const KEYWORD = /^(?:const|let|var|self|this|if|_)$/;
const CHOOSES = /\b(?:if|or)\b|\?|\|\|/;
/** It does all three, and computes the value with a function that it is handed. */
const DOES_ALL = /(?:cache|memo(?!ry)|remember|(?:get|find|fetch)_?or)[\w.]*\(/i;

export interface Lookup {
  asks: Line;
  /** Missing where the same call stores. */
  stores?: Line;
}

/** Whether such a call leads out of the project's own functions. What those keep is followed by its name. */
function callsOut({ text }: Line, calls: RegExp, graph: CallGraph, path: readonly Routine[]): boolean {
  return (text.match(calls) ?? []).some((name) => {
    const own = graph.named(name).filter((one) => !path.includes(one));
    if (own.length === 0 || path.length > 3) return true;
    return own.some((one) => one.lines.some((line) => callsOut(line, calls, graph, [...path, one])));
  });
}

/** The lines from the choice that rests on this one's answer. */
function missOf(asks: Line, lines: readonly Line[]): readonly Line[] {
  const answer = wordsIn(/^([^=(]*)=/.exec(asks.text)?.[1] ?? '').filter((word) => !KEYWORD.test(word));
  const decides = (line: Line): boolean =>
    /\b(?:except|catch)\b/.test(line.text) ||
    (CHOOSES.test(line.text) && (line === asks || line.words.some((word) => answer.includes(word))));
  const choice = lines.findIndex((line) => line.number >= asks.number && decides(line));
  return choice < 0 ? [] : lines.slice(choice);
}

export function lookupsIn(routine: Routine, callers: Callers, graph: CallGraph): Lookup[] {
  const { name, lines } = routine;
  const isCaller = callers.routines.has(routine);
  if (!isCaller && !graph.naming(name).some((one) => callers.routines.has(one))) return [];
  const computes = (line: Line): boolean =>
    line.words.some((word) => word !== name && callers.names.has(word)) || callsBack(routine, [line]);
  // A call's arguments may be on its next lines.
  const goesOn = ({ text }: Line): boolean => /\((?!.*\))|\(.*(?:=>|\{)\s*$/.test(text);
  return lines.flatMap((asks): Lookup[] => {
    if (isCaller && DOES_ALL.test(asks.text) && (computes(asks) || goesOn(asks))) return [{ asks }];
    const miss = callsOut(asks, LOOKS_UP, graph, [routine]) ? missOf(asks, lines) : [];
    const computed = miss.find(computes);
    const isLate = (line: Line): boolean => line.number >= computed!.number || goesOn(line);
    const stores = computed && miss.find((line) => isLate(line) && callsOut(line, STORES, graph, [routine]));
    return stores ? [{ asks, stores }] : [];
  });
}
