import type { ResultSet } from '../../model/results.js';
import { child, failureOf, readElements } from '../elements.js';
import { outcomeOf, runFault, testResult } from '../record.js';

const OUTCOMES = { passed: ['Passed', 'Warning'], failed: ['Failed'], skipped: ['Skipped', 'Inconclusive'] };

export function read(path: string): ResultSet {
  const { tests, faults }: ResultSet = { tests: [], faults: [] };
  readElements(path, {
    'test-case'(element, parents) {
      const { name = '', classname, methodname = '', result, duration, time } = element.attributes;
      const fixture =
        classname ?? parents.findLast(({ attributes }) => attributes.type === 'TestFixture')?.attributes.name;
      const { message = child(element, 'reason', 'message')?.text, detail } = failureOf(element);
      const suite = [fixture ?? '', name.startsWith(methodname) ? '' : methodname].filter(Boolean);
      tests.push(
        testResult({ name, suite, status: outcomeOf(result, OUTCOMES), duration: duration ?? time, message, detail }),
      );
    },
    'test-suite'(element) {
      const { name = '', fullname = name, result, site, type, runstate } = element.attributes;
      // Any other failure of a suite shows in its cases.
      const isOwn = site === 'TearDown' || (type === 'Assembly' && runstate === 'NotRunnable');
      if (result === 'Failed' && isOwn) {
        const { message = child(element, 'reason', 'message')?.text, detail } = failureOf(element);
        faults.push(runFault(fullname, { message, detail }));
      }
    },
  });
  return { tests, faults };
}
