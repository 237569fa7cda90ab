/** Calls that assert nothing, and yet can be the very thing that a test is there to see succeed. */
import { bareName, contains } from '../../../../model/traverse.js';
import type { Call, Scope } from '../../contract/names.js';
import type { Term } from '../../contract/vocabulary.js';
import { receiverOf } from '../receivers.js';

const ENDS_THE_WAIT = /^(?:done\w*|resolve)$/;
const AWAITS_EVENT = 'the test fails unless the event comes';
const REJECTS = 'a rejection fails the test';
const RUNS_COMMAND = 'the test fails unless the command succeeds';

function endsTheWait({ chain }: Call): boolean {
  return contains(chain, (part) => part.kind === 'chain' && ENDS_THE_WAIT.test(part.links[0]?.name ?? ''));
}

function promisifiesCommand({ links }: Call): boolean {
  return links.some(({ name, args: [given] = [] }) => {
    const last = bareName(given) ?? (given?.kind === 'chain' ? given.links.at(-1)?.name : undefined);
    return name === 'promisify' && /^(?:exec|execFile|spawn)$/.test(last ?? '');
  });
}

/** Whether the name is the second parameter of a `new Promise(…)` around the scope. */
function isRejecter(name: string | undefined, scope: Scope | undefined): boolean {
  if (!scope?.owner) return false;
  const isSecond = scope.owner.kind === 'routine' && scope.owner.parameters[1]?.name === name;
  return isSecond ? receiverOf(scope)?.links[0]?.name === 'Promise' : isRejecter(name, scope.parent);
}

export const OUTCOME_TERMS: Term[] = [
  {
    match: /^~\w+\(\)$/,
    when: ({ chain, scope }) => isRejecter(chain.links[0]?.name, scope),
    is: 'possible-check',
    why: REJECTS,
  },
  { match: /^~reject\(\)$/, is: 'possible-check', why: REJECTS },
  {
    match: /^Promise\.reject\(\)$/,
    when: ({ scope }) => receiverOf(scope)?.links.some(({ name }) => name === 'then') ?? false,
    is: 'possible-check',
    why: REJECTS,
  },
  {
    match: /\.(?:on|once|subscribe|addEventListener|pipe)\(\)$/,
    when: endsTheWait,
    is: 'possible-check',
    why: AWAITS_EVENT,
  },
  {
    match: /^(?:(?:node:)?events\.once|p-event(?:\.pEvent)?|rxjs\.(?:first|last)ValueFrom)\(\)/,
    is: 'possible-check',
    why: AWAITS_EVENT,
  },
  {
    match: /^(?:(?:node:)?child_process\.exec(?:File)?Sync|execa(?:\.\w+|\.\$)?)\(\)/,
    is: 'possible-check',
    why: RUNS_COMMAND,
  },
  { match: /promisify\(\)\.?\(\)$/, when: promisifiesCommand, is: 'possible-check', why: RUNS_COMMAND },
];
