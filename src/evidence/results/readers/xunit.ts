import type { ResultSet } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import { child, failureOf, readElements, withoutClass } from '../elements.js';
import { outcomeOf, runFault, testResult } from '../record.js';

const OUTCOMES = { passed: ['Pass'], failed: ['Fail'], skipped: ['Skip', 'NotRun'] };

export function read(path: string): ResultSet {
  return readElements(path, {
    test(element) {
      const { attributes } = element;
      const { type = '', method = '' } = attributes;
      const name = withoutClass(attributes.name ?? method, type);
      const reason = child(element, 'reason', 'message') ?? child(element, 'reason');
      const { message = reason?.text, detail } = failureOf(element);
      const test = testResult({
        name,
        suite: [type, name.startsWith(method) ? '' : method].filter(Boolean),
        status: outcomeOf(attributes.result, OUTCOMES),
        file: attributes['source-file'],
        line: attributes['source-line'],
        duration: attributes.time,
        message,
        detail,
      });
      return { tests: [test] };
    },
    error: (element) => ({
      faults: [runFault(element.attributes.name ?? element.attributes.type ?? 'assembly', failureOf(element))],
    }),
    assembly: ({ attributes: { name, failed, errors } }, inside) =>
      withDeclared(inside, { name, counts: [failed, errors] }),
  });
}
