/** What responses, requests-mock, respx, pytest-httpx, aioresponses and HTTPretty do. */
import type { Code } from '../../../model/code.js';
import type { DoubleUse } from '../contract/doubles.js';
import type { Call } from '../contract/names.js';

const LIBRARY = /^(?:responses|~?requests_mock|respx|pytest_httpx|aioresponses|httpretty)\./;
const REGISTERS =
  /^(?:add|add_callback|add_response|add_exception|upsert|replace|register_uri|route|request|get|post|put|patch|delete|head|options)$/;
const RECORDS =
  /\.(?:calls|call_count|called\w*|last_request|latest_requests|request_history|get_requests?|assert_\w+)\b/;
const CONSTRAINTS = /^(?:match|match_\w+|additional_matcher|request_headers|\w+__\w+)$/;

function isFault(given: Code, call: Call): boolean {
  const value = given.kind === 'labelled' ? given.value : given;
  if (value.kind === 'chain') {
    const { name = '', args = [] } = value.links.at(-1) ?? {};
    return /(?:Error|Exception|Timeout)$/.test(name) || (name === 'Response' && args.some((one) => isFault(one, call)));
  }
  if (given.kind === 'labelled' && !given.label.startsWith('status')) return false;
  const status = call.evaluate(value);
  return typeof status === 'number' && status >= 400;
}

function addressIn(given: Code, call: Call): string[] {
  const value = given.kind === 'labelled' ? (given.label === 'url' ? given.value : undefined) : given;
  const text = call.evaluate(value);
  return typeof text === 'string' && text.includes('/') ? [text] : [];
}

export function httpUses(call: Call): DoubleUse[] | undefined {
  if (!LIBRARY.test(call.path) || RECORDS.test(call.path)) return undefined;
  const { links } = call.chain;
  const registers = links.find(({ name, args }) => args && REGISTERS.test(name));
  if (!registers) return links.at(-1)?.args ? [{ does: 'nothing' }] : undefined;
  if (links.some(({ name }) => name === 'pass_through')) return [{ does: 'nothing' }];
  const given = links.flatMap(({ args }) => args ?? []);
  const fails = registers.name === 'add_exception' || given.some((one) => isFault(one, call));
  return [
    {
      does: 'replace',
      what: {},
      family: 'HTTP',
      address: registers.args?.flatMap((one) => addressIn(one, call))[0],
      answer: fails ? 'fault' : registers.name === 'add_callback' ? 'computed' : 'value',
      constrained: given.some((one) => one.kind === 'labelled' && CONSTRAINTS.test(one.label)),
    },
  ];
}
