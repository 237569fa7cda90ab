/** Tells a result file's format from its content, and reads it with the reader of that format. */
import { isObject, type JsonObject } from '../../model/values.js';
import { readJson, sniff } from '../../host/stream.js';
import { UnreadableError } from '../../model/errors.js';
import type { ResultSet } from '../../model/results.js';

export class UnknownFormatError extends UnreadableError {}

/** In no known format, and yet it may hold a failure: a report after console output, or one of NUnit 2. */
export class SuspectFormatError extends UnknownFormatError {}

interface Format<Sign, Input> {
  format: string;
  matches(sign: Sign): boolean;
  load(): Promise<{ read(input: Input): ResultSet }>;
}

/** Compiler errors can come before the first event. */
const GO: Format<string, string> = {
  format: 'go-test-json',
  matches: (head) => /^\{(?:"\w+": ?"[^"\n]*", ?)*"Action": ?"[a-z-]+"/m.test(head),
  load: () => import('./readers/go.js'),
};

/** By the name of the root. */
const XML_FORMATS: Format<string, string>[] = [
  { format: 'junit', matches: (root) => /^testsuites?$/.test(root), load: () => import('./readers/junit.js') },
  { format: 'trx', matches: (root) => root === 'TestRun', load: () => import('./readers/trx.js') },
  { format: 'nunit3', matches: (root) => /^test-(?:run|suite)$/.test(root), load: () => import('./readers/nunit3.js') },
  { format: 'xunit', matches: (root) => /^assembl(?:y|ies)$/.test(root), load: () => import('./readers/xunit.js') },
];

const JSON_FORMATS: Format<JsonObject, JsonObject>[] = [
  {
    format: 'testworth-json',
    matches: (data) => 'schemaVersion' in data && 'suites' in data && 'dryRun' in data,
    load: () => import('./readers/run.js'),
  },
  { format: 'jest-json', matches: (data) => 'testResults' in data, load: () => import('./readers/jest.js') },
  {
    format: 'mocha-json',
    matches: (data) => 'stats' in data && 'passes' in data,
    load: () => import('./readers/mocha.js'),
  },
  {
    format: 'rspec-json',
    matches: (data) => 'examples' in data && 'summary' in data,
    load: () => import('./readers/rspec.js'),
  },
  {
    format: 'playwright-json',
    matches: (data) => 'suites' in data && 'config' in data,
    load: () => import('./readers/playwright.js'),
  },
  {
    format: 'ctrf',
    matches: ({ results }) => isObject(results) && 'tests' in results,
    load: () => import('./readers/ctrf.js'),
  },
];

async function readAs<Sign, Input>(
  formats: Format<Sign, Input>[],
  sign: Sign,
  input: Input,
): Promise<ResultSet & { format: string }> {
  const chosen = formats.find(({ matches }) => matches(sign));
  if (!chosen) throw new UnknownFormatError('it is in no known result format');
  return { format: chosen.format, ...(await chosen.load()).read(input) };
}

/** Throws `UnreadableError`. */
export async function readByContent(path: string): Promise<ResultSet & { format: string }> {
  const { syntax, head } = sniff(path);
  if (syntax === 'xml') {
    const [root] = (await import('../../host/xml.js')).firstElements(head);
    if (root === undefined) throw new UnreadableError('it is truncated: its XML has no element');
    if (root === 'test-results' && /\s(?:failures|errors)="[1-9]/.test(head))
      throw new SuspectFormatError('it declares failures in the format of NUnit 2, which is not read');
    // Maven's assembly descriptors have the root of xUnit's first format.
    return readAs(root === 'assembly' && !/\stotal=/.test(head) ? [] : XML_FORMATS, root, path);
  }
  if (GO.matches(head)) return readAs([GO], head, path);
  if (syntax === 'lines')
    throw new SuspectFormatError('it is in no known result format: it starts as neither XML nor JSON');
  const data = readJson(path);
  const report = isObject(data) ? data : {};
  return readAs(JSON_FORMATS, report, report);
}
