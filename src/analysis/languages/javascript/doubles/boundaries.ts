/** Libraries that stand in for the network or the disk as a whole. */
import type { Code } from '../../../../model/code.js';
import type { Answer } from '../../../../model/doubles.js';
import { contains } from '../../../../model/traverse.js';
import type { DoubleUse } from '../../contract/doubles.js';
import type { Call } from '../../contract/names.js';
import { titleOf } from '../../contract/terms.js';
import { hasLink, NOTHING } from './chains.js';

const FIRST_ERROR_STATUS = 400;
const FAILS = /^(?:replyWithError|networkError\w*|timeout\w*|abort\w*|destroy|error|mock(?:Reject|Abort)(?:Once)?)$/;
const REPLIES =
  /^(?:reply\w*|networkError\w*|timeout\w*|mock(?:Response|Reject|Abort)\w*|intercept|route|get|post|put|patch|delete|all|query|mutation|mock|once)$/;
const CANNED =
  /^(?:nock\b|axios-mock-adapter\b|undici\.MockAgent\b).*\.(?:reply\w*|networkError\w*|timeout(?:Once)?)\(\)|(?:^|[.~])(?:fetch|fetchMock|(?:jest|vitest)-fetch-mock(?:\(\))?)\.mock(?:Response(?:s|Once)?|Reject(?:Once)?|Abort(?:Once)?)\(\)$|^fetch-mock\b.*\.(?:get|post|put|patch|delete|route|mock|once)\(\)$/;
const MSW_HANDLER = /^msw\.(?:http|rest|graphql)\.\w+\(\)$/;

function isErrorStatus(code: Code | undefined, call: Call): boolean {
  const status = call.evaluate(code);
  return typeof status === 'number' && status >= FIRST_ERROR_STATUS && status < 600;
}

function injectsAFault(given: readonly Code[], call: Call): boolean {
  const fails = (part: Code): boolean =>
    part.kind === 'labelled'
      ? /^(?:forceNetworkError|throws)$/.test(part.label) ||
        (/^status(?:Code)?$/.test(part.label) && isErrorStatus(part.value, call))
      : part.kind === 'chain' &&
        part.links.some(({ name, args }) => args && (FAILS.test(name) || isErrorStatus(args[0], call)));
  return given.some((code) => isErrorStatus(code, call) || contains(code, fails));
}

function http(answer: Answer, address: Code | undefined, call: Call): DoubleUse[] {
  return [{ does: 'replace', what: {}, answer, family: 'HTTP', address: address && titleOf(address, call) }];
}

/** A route that only watches, delays or alters the real exchange is no double. */
function ofRoute(address: Code | undefined, reply: Code | undefined, answers: boolean, call: Call): DoubleUse[] {
  if (!reply || !answers || injectsAFault([reply], call)) return NOTHING;
  return http('value', address, call);
}

function ofCypress(args: readonly Code[], call: Call): DoubleUse[] {
  const hasMethod = /^(?:[A-Z]+|get|post|put|patch|delete)$/.test(String(call.evaluate(args[0])));
  const [address, ...rest] = args.slice(hasMethod ? 1 : 0);
  const reply = rest.at(-1);
  const isCanned = (part: Code): boolean =>
    part.kind === 'chain' &&
    part.links.some(({ name, args: [first] = [] }) => name === 'reply' && first && first.kind !== 'routine');
  const onlyDelays =
    reply?.kind === 'collection' &&
    reply.shape === 'record' &&
    reply.items.length > 0 &&
    reply.items.every((item) => item.kind === 'labelled' && /^(?:log|middleware|times|method)$/.test(item.label));
  const answers = reply?.kind === 'routine' ? contains(reply, isCanned) : reply?.kind !== 'chain' && !onlyDelays;
  const method = hasMethod ? `${String(call.evaluate(args[0])).toUpperCase()} ` : '';
  return ofRoute(address, reply, answers, call).map((use) =>
    use.does === 'replace' ? Object.assign(use, { address: `${method}${use.address ?? ''}` }) : use,
  );
}

export function ofBoundary(call: Call): DoubleUse[] | undefined {
  const { path, chain } = call;
  if (path === 'mock-fs()') return [{ does: 'replace', what: {}, answer: 'value', family: 'file system' }];
  const link = chain.links.findLast(({ name, args }) => args && REPLIES.test(name));
  if (!link) return undefined;
  const args = link.args ?? [];
  const [first, second] = args;
  if (path.startsWith('cy.intercept()'))
    return ofCypress(chain.links.find(({ name }) => name === 'intercept')?.args ?? [], call);
  if (link.name === 'route' && second && hasLink(second, /^(?:fulfill|abort)$/))
    return ofRoute(first, second, !hasLink(second, /^fetch$/), call);
  if (MSW_HANDLER.test(path))
    return ofRoute(first, second, second !== undefined && !hasLink(second, /^(?:passthrough|bypass)$/), call);
  if (!CANNED.test(path)) return undefined;
  if (FAILS.test(link.name) || injectsAFault(args, call)) return NOTHING;
  const address = call.links.find(
    ({ name, args: given }) => given?.length && /^(?:nock|on[A-Z]\w+|get|post)$/.test(name),
  );
  return http('value', address?.args?.[0], call);
}
