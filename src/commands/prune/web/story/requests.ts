/** Requests that a test sends or watches, spelled so that the two meet. */
import {
  type Call,
  fieldOf,
  HOLE,
  spell,
  stepsOf,
  stringOf,
  textOf,
  type Trail,
  trailsIn,
  type Value,
} from '../run/values.js';

export interface Endpoint {
  /** Missing when any method will do. */
  method: string | undefined;
  /** `*` is one segment that varies. */
  path: string[];
  /** The path may start with more than is written. */
  open: boolean;
  /** The names of a GraphQL operation: its own, and its first field's. */
  operations?: string[];
}

export interface Request extends Endpoint {
  /** With its port, where the address names one. */
  host?: string;
  body?: Value;
  query?: string;
  stubbed?: boolean;
  /** What a stub answers, as it would be written. */
  reply?: string;
  /** What a predicate that waits for it demands. */
  status?: number;
  authorised?: boolean;
  /** The wait may begin before the click that sets it off. */
  early?: boolean;
}

const METHOD = /^(?:get|post|put|patch|delete|del|head|options)$/i;
const CLIENT = /^(?:supertest|axios|superagent|got|ky|chai-http|request|newContext)\b/;
const IDENTIFIER = /^(?:\d+|[\da-f]{8}-[\da-f-]{27}|:\w+|\[.+\])$/i;

export function endpointOf(method: string | undefined, url: Value | undefined): Request {
  const written =
    url?.kind === 'pattern'
      ? `**/${url.source.replaceAll(/(?:\\[dw]|\.|\[[^\]]*\])[*+]/g, '*').replaceAll(/[\\^$]/g, '')}`
      : textOf(url);
  const [address = '', query] = written.replace(/^\w+:\/\/[^/]*/, '').split('?');
  const open = /^(?:\*|…)/.test(address);
  const segments = address
    .replace(/^[*…]+/, '')
    .split('/')
    .filter(Boolean);
  const path = segments.map((segment) => {
    const fixed = segment.replace(/(?<=\w)\*+$/, '');
    return /[*…]/.test(fixed) || IDENTIFIER.test(fixed) ? '*' : fixed;
  });
  return {
    method: method?.toUpperCase().replace(/^DEL$/, 'DELETE'),
    path,
    open,
    query,
    host: /^\w+:\/\/([\w.:-]+)(?:\/|$)/.exec(written)?.[1],
  };
}

/** A varying segment meets only another: `/users/*` is not `/users/search`. */
export function sameEndpoint(a: Endpoint, b: Endpoint): boolean {
  if (a.operations || b.operations) {
    return Boolean(
      a.operations?.some((one) => b.operations?.some((other) => one.toLowerCase() === other.toLowerCase())),
    );
  }
  if (a.method && b.method && a.method !== b.method) return false;
  const [short, long] = a.path.length <= b.path.length ? [a, b] : [b, a];
  const extra = long.path.slice(0, long.path.length - short.path.length);
  if (extra.length > 0 && !(short.open && extra.every((segment) => /^(?:api|rest|v\d+)$/.test(segment)))) return false;
  const isSame = short.path.every(
    (segment, at) => segment.toLowerCase() === long.path[at + extra.length]?.toLowerCase(),
  );
  return isSame && short.path.some((segment) => segment !== '*');
}

export function nameOfEndpoint({ method, path, operations }: Endpoint): string {
  if (operations) return `the GraphQL operation ${operations[0]}`;
  return `${method ?? 'the request to'} /${path.map((segment) => (segment === '*' ? ':id' : segment)).join('/')}`;
}

/** The words of the path that say what it is about. */
export function topicOf({ path, operations }: Endpoint): string[] {
  return operations ?? path.filter((segment) => !/^(?:\*|api|rest|admin|trpc|v\d+)$/.test(segment));
}

export function changesState({ method, operations }: Endpoint): boolean {
  if (operations) return !/^(?:get|list|fetch|search|find|all|load)|query$/i.test(operations[0] ?? '');
  return method !== undefined && !/^(?:GET|HEAD|OPTIONS)$/.test(method);
}

export function signsIn({ path, operations }: Endpoint): boolean {
  return /log-?in|sign[-_]?in|sessions?$|authenticate|token$/i.test(operations?.[0] ?? path.join('/'));
}

export function withBody(request: Request, body: Value | undefined): Request {
  const document = /^\s*(?:(?:query|mutation)\s*(\w*)[^{]*)?\{\s*(\w+)/.exec(stringOf(fieldOf(body, 'query')) ?? '');
  if (!document) return { ...request, body };
  return { ...request, operations: document.slice(1).filter(Boolean), body: fieldOf(body, 'variables') };
}

/** The request that a call sends by itself, without a page. */
export function sentBy(trail: Trail): Request | undefined {
  const { name, from, args = [] } = trail;
  const [first, second, third] = args;
  const isCypress = from?.name === 'cy' && (name === 'request' || name === 'api');
  if (isCypress && second && METHOD.test(textOf(first))) return withBody(endpointOf(textOf(first), second), third);
  const isClient = from !== undefined && stepsOf(from).some((one) => CLIENT.test(one.name));
  const isGeneral =
    isCypress || name === 'inject' || (from ? isClient && name === 'fetch' : /^(?:fetch|axios)$/.test(name));
  if (!first || !(isGeneral || (isClient && METHOD.test(name)))) return undefined;
  const options = first.kind === 'record' ? first : second;
  const method = isGeneral ? textOf(fieldOf(options, 'method') ?? { kind: 'constant', value: 'GET' }) : name;
  const wrapped = ['body', 'data', 'form', 'json', 'payload'].map((key) => fieldOf(options, key)).find(Boolean);
  const isBare = !isGeneral && stepsOf(trail)[0]?.name.startsWith('axios');
  const request = withBody(endpointOf(method, fieldOf(first, 'url') ?? first), isBare ? second : wrapped);
  const headers = fieldOf(isBare ? args.at(-1) : options, 'headers');
  return { ...request, authorised: headers?.kind === 'record' && [...headers.fields.keys()].some(isCredential) };
}

export function isCredential(header: string): boolean {
  return /authorization|cookie|token|key/i.test(header);
}

/** The constants that conditions compare something of this name with. */
function compared(values: readonly Value[], subject: RegExp): string[] {
  return trailsIn(values).flatMap(({ name, from, args = [] }) => {
    if (!/^(?:==|includes|endsWith|startsWith|match|test)$/.test(name)) return [];
    const sides = from ? [from, ...args] : args;
    const isAbout = sides.some((side) => side.kind === 'trail' && subject.test(side.name));
    return isAbout ? sides.filter((side) => side.kind === 'constant').map(textOf) : [];
  });
}

function narrowed(request: Request, conditions: readonly Value[]): Request {
  const operations = compared(conditions, /^operationName$/);
  const method = compared(conditions, /^method$/)[0] ?? request.method;
  return { ...request, method, operations: operations.length > 0 ? operations : undefined };
}

function stubs({ trail: { name, from, args = [] } }: Call): boolean {
  if (name === '=') return Boolean(from && stepsOf(from).some((one) => /^(?:body|statusCode)$/.test(one.name)));
  return (
    /^(?:fulfill|abort|destroy|redirect|send)$/.test(name) ||
    (name === 'reply' && args.some(({ kind }) => kind !== 'function'))
  );
}

/** What `cy.intercept` or `page.route` watches, then the operations that its handler gives aliases of their own. */
export function watchedBy({ trail: { args = [] }, handled }: Call): { whole: Request; aliased: [string, Request][] } {
  const method = METHOD.test(textOf(args[0])) && args[1] ? textOf(args[0]) : undefined;
  const [matcher, ...rest] = method ? args.slice(1) : args;
  const url = ['url', 'pathname', 'path'].map((key) => fieldOf(matcher, key)).find(Boolean) ?? matcher;
  const request = endpointOf(method ?? stringOf(fieldOf(matcher, 'method')), url);
  const isStatic = rest.some(
    (given) => given.kind !== 'function' && !fieldOf(given, 'times') && !fieldOf(given, 'middleware'),
  );
  const stubbed = isStatic || handled.some(stubs);
  const aliased = handled
    .filter(({ trail }) => trail.name === '=' && trail.from?.name === 'alias')
    .map(({ trail, conditions }): [string, Request] => [
      textOf(trail.args?.[0]),
      { ...narrowed(request, conditions), stubbed },
    ]);
  const replies = isStatic ? rest : handled.filter(stubs).flatMap(({ trail }) => trail.args ?? []);
  return { whole: { ...request, stubbed, reply: replies.map((one) => spell(one)).join() }, aliased };
}

/** The request of Playwright's `waitForResponse`, which takes a URL or a predicate. */
export function awaitedBy({ trail: { args = [] }, results }: Call): Request {
  if (args[0]?.kind !== 'function') return endpointOf(undefined, args[0]);
  const url = `${HOLE}${compared(results, /^(?:url|pathname)$/)
    .join('/')
    .replace(/^\w+:\/\/[^/]*/, '')}`;
  const [status] = compared(results, /^status$/).map(Number);
  return { ...narrowed(endpointOf(undefined, { kind: 'constant', value: url }), results), status };
}
