/** What a double is told to answer, in the words of Jest, Vitest, Jasmine, Sinon and node:test. */
import type { Code, Link, Routine } from '../../../../model/code.js';
import type { Answer } from '../../../../model/doubles.js';
import { contains } from '../../../../model/traverse.js';
import { hasLink, resultOf } from './chains.js';

/** The usual names of an implementation that was put aside to be called later. */
const ORIGINAL =
  /^_*(?:orig(?:inal)?|actual|real|native)(?:[A-Z_]\w*)?$|^(?:(?:require|import)(?:Actual|Original)|wrappedMethod)$/;
const GIVES_A_VALUE =
  /^(?:mock(?:Return|Resolved)Value(?:Once)?|mockReturnThis|returnValues?|resolveTo|returns(?:This)?|resolves(?:This)?|yields\w*|callsArg\w*|value)$/;
const GIVES_A_FAULT = /^(?:mockRejectedValue(?:Once)?|mockThrow(?:Once)?|throwError|rejectWith|throws\w*|rejects)$/;
const GIVES_A_FUNCTION = /^(?:mockImplementation(?:Once)?|callFake|callsFake)$/;

const STRONGEST_FIRST = ['fault', 'real', 'computed', 'value', 'none'] as const;

function isFault(code: Code | undefined): boolean {
  if (code?.kind !== 'chain') return false;
  return code.links.some(
    ({ name, args, constructs }) =>
      args && (/^(?:reject|throwError)$/.test(name) || (constructs && name.endsWith('Error'))),
  );
}

function answerOfRoutine(routine: Routine): Answer {
  const result = resultOf(routine);
  const last = routine.steps?.at(-1);
  if (hasLink(routine, ORIGINAL)) return 'real';
  if (!last) return 'none';
  if ((last.kind === 'exit' && last.how === 'throw') || isFault(result)) return 'fault';
  if (last.kind === 'chain' && isFault(last.links.at(-1)?.args?.[0])) return 'fault';
  const reads = (part: Code): boolean =>
    part.kind === 'chain' && routine.parameters.some(({ name }) => name === part.links[0]?.name);
  return contains(routine, reads) ? 'computed' : 'value';
}

/** A function that is only named may be the real one, unless its name says otherwise. */
export function answerOfFunction(code: Code | undefined): Answer {
  if (!code) return 'none';
  if (code.kind === 'routine') return answerOfRoutine(code);
  if (code.kind !== 'chain') return 'value';
  const made = code.links.findIndex(({ name, args }) => args && /^(?:fn|stub|fake|spy|createSpy)$/.test(name));
  const maker = code.links[made];
  if (maker)
    return (
      answerTold(code.links.slice(made + 1)) ?? answerOfFunction(maker.args?.find(({ kind }) => kind !== 'literal'))
    );
  return code.links.some(({ name }) => /mock|fake|stub|noop/i.test(name)) ? 'value' : 'real';
}

function answerOfLink({ name, args }: Link): Answer | undefined {
  if (!args) return undefined;
  if (GIVES_A_VALUE.test(name))
    return args.some(isFault) ? 'fault' : args.some((given) => hasLink(given, ORIGINAL)) ? 'real' : 'value';
  if (GIVES_A_FAULT.test(name)) return 'fault';
  if (GIVES_A_FUNCTION.test(name)) return answerOfFunction(args[0]);
  if (/^(?:returns|resolves)Arg$/.test(name)) return 'computed';
  return name === 'callThrough' ? 'real' : undefined;
}

/** One fault among several answers is fault injection, as in a test of a retry. */
export function overall(answers: readonly (Answer | undefined)[]): Answer | undefined {
  return answers.length === 0 ? undefined : STRONGEST_FIRST.find((answer) => answers.includes(answer));
}

export function answerTold(links: readonly Link[]): Answer | undefined {
  return links.length === 0 ? undefined : overall(links.map(answerOfLink));
}
