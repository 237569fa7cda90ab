/** Tells a report's format from its content, and loads the reader of that format. */
import { parseJson, readJson, sniff } from '../../host/stream.js';
import { xcrun } from '../../host/xcrun.js';
import { UnreadableError } from '../../model/errors.js';
import { isObject } from '../../model/values.js';
import type { Sink } from './record.js';
import { isBundle } from './sources.js';

export class UnknownFormatError extends UnreadableError {}

interface Reader {
  format: string;
  read(sink: Sink): void;
}

interface Format<Sign, Input> {
  format: string;
  matches(sign: Sign): boolean;
  load(): Promise<{ read(input: Input, sink: Sink): void }>;
}

const LINE_FORMATS: Format<string, string>[] = [
  {
    format: 'go-cover',
    matches: (head) => /^mode: *(?:set|count|atomic)\b/.test(head),
    load: () => import('./readers/go.js'),
  },
  { format: 'lcov', matches: (head) => /^(?:#.*\s+)*(?:TN|SF):/.test(head), load: () => import('./readers/lcov.js') },
];

/** By the names of the first two elements. */
const XML_FORMATS: Format<string[], string>[] = [
  {
    format: 'clover',
    matches: ([root, first]) => root === 'coverage' && (first === 'project' || first === 'testproject'),
    load: () => import('./readers/clover.js'),
  },
  {
    format: 'cobertura',
    matches: ([root, first]) => root === 'coverage' && [undefined, 'sources', 'packages'].includes(first),
    load: () => import('./readers/cobertura.js'),
  },
  { format: 'jacoco', matches: ([root]) => root === 'report', load: () => import('./readers/jacoco.js') },
  {
    format: 'opencover',
    matches: ([root]) => root === 'CoverageSession',
    load: () => import('./readers/opencover.js'),
  },
];

/** Follows keys into JSON. `*` stands for the first value of an object or a list. */
function has(data: unknown, ...keys: string[]): boolean {
  const step = (value: unknown, key: string): unknown => {
    if (typeof value !== 'object' || value === null) return undefined;
    return key === '*' ? Object.values(value)[0] : (value as Record<string, unknown>)[key];
  };
  return keys.reduce(step, data) !== undefined;
}

const JSON_FORMATS: Format<unknown, unknown>[] = [
  {
    format: 'istanbul-final',
    matches: (data) =>
      has(data, '*', 'statementMap') || has(data, '*', 'data', 'statementMap') || has(data, 'coverageMap', '*'),
    load: () => import('./readers/istanbul-final.js'),
  },
  {
    format: 'simplecov',
    matches: (data) =>
      (has(data, 'meta') && has(data, 'coverage')) || (isObject(data) && has(data, '*', 'coverage', '*')),
    load: () => import('./readers/simplecov.js'),
  },
  {
    format: 'istanbul-summary',
    matches: (data) => has(data, 'total', 'lines', 'total'),
    load: () => import('./readers/istanbul-summary.js'),
  },
  {
    format: 'coveragepy-json',
    matches: (data) => has(data, 'totals', 'num_statements') || has(data, 'files', '*', 'summary', 'num_statements'),
    load: () => import('./readers/coveragepy.js'),
  },
  {
    format: 'llvm-cov',
    matches: (data) => has(data, 'data', '*', 'totals', 'lines'),
    load: () => import('./readers/llvm-cov.js'),
  },
  {
    format: 'tarpaulin',
    matches: (data) => has(data, 'files', '*', 'coverable'),
    load: () => import('./readers/tarpaulin.js'),
  },
  {
    format: 'xccov',
    matches: (data) => has(data, 'targets', '*', 'executableLines') || has(data, '0', 'executableLines'),
    load: () => import('./readers/xccov.js'),
  },
];

async function choose<Sign, Input>(formats: Format<Sign, Input>[], sign: Sign, input: Input): Promise<Reader> {
  const chosen = formats.find(({ matches }) => matches(sign));
  if (!chosen) throw new UnknownFormatError('it is in no known coverage format');
  const { read } = await chosen.load();
  return { format: chosen.format, read: (sink) => read(input, sink) };
}

function chooseJson(data: unknown): Promise<Reader> {
  if (!has(data, '*')) throw new UnreadableError('it is empty');
  return choose(JSON_FORMATS, data, data);
}

/** Undefined for an .xcresult bundle where there is no Xcode. Throws `UnreadableError`. */
export async function recognise(path: string): Promise<Reader | undefined> {
  if (isBundle(path)) {
    const text = xcrun(['xccov', 'view', '--report', '--json', path]);
    return text === undefined ? undefined : chooseJson(parseJson(text));
  }
  const { syntax, head } = sniff(path);
  if (syntax === 'json') return chooseJson(readJson(path));
  if (syntax === 'lines') return choose(LINE_FORMATS, head, path);
  const elements = (await import('../../host/xml.js')).firstElements(head);
  if (elements.length === 0) throw new UnreadableError('it is truncated: its XML has no element');
  return choose(XML_FORMATS, elements, path);
}
