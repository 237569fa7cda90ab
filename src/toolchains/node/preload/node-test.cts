import path = require('node:path');
import record = require('./record.cjs');

interface Event {
  type: string;
  data: {
    name: string;
    nesting: number;
    file?: string;
    line?: number;
    message?: string;
    skip?: boolean | string;
    todo?: boolean | string;
    details?: { type?: string; duration_ms?: number; error?: { failureType?: string; cause?: unknown } };
  };
}

const KEPT_OUTPUT = 8000;

function writeResult({ type, data }: Event, around: string[], printed: string | undefined): void {
  const { name, file, line, nesting, details } = data;
  const error = details?.error && record.thrown(details.error.cause ?? details.error);
  const isSkipped = [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false);
  const isWholeFile = nesting === 0 && path.resolve(name) === file;
  const isOwnFailure = error && !isSkipped && details?.error?.failureType !== 'subtestsFailed';
  if (isWholeFile && error) return record.write({ fault: printed ? { stack: printed } : error, file });
  if (details?.type === 'suite') return isOwnFailure ? record.write({ fault: error, file, line, name }) : undefined;
  const status = isSkipped ? 'skipped' : type === 'test:pass' ? 'passed' : 'failed';
  const test = {
    name: isWholeFile ? path.relative('.', name) : name,
    suite: around.slice(0, nesting),
    file,
    line,
    milliseconds: details?.duration_ms,
    error: isSkipped ? undefined : error,
  };
  record.write({ group: '', tests: [{ ...test, status }], replaces: false });
}

export = async function* report(events: AsyncIterable<Event>): AsyncGenerator<string> {
  const flags = process.execArgv.join(' ');
  const sharesModules = /test-isolation[= ]none/.test(flags);
  record.write({
    started: 'node:test',
    jobs: Number(/test-concurrency[= ](\d+)/.exec(flags)?.[1]) || undefined,
    sharesModules,
  });
  const around: string[] = [];
  // Why a file did not load is only in what it printed.
  const printed = new Map<string | undefined, string>();
  for await (const event of events) {
    const { type, data } = event;
    const file = data?.file && path.resolve(data.file);
    if (type === 'test:start') around[data.nesting] = data.name;
    else if (type === 'test:pass' || type === 'test:fail') writeResult(event, around, printed.get(file));
    else if (type === 'test:stderr')
      printed.set(file, `${printed.get(file) ?? ''}${data.message?.trimEnd()}\n`.slice(-KEPT_OUTPUT));
    else if (type === 'test:diagnostic' && data.message?.startsWith('Error:')) yield `${data.message}\n`;
  }
};
