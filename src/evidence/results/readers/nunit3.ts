import type { ResultSet } from '../../../model/results.js';
import { withDeclared } from '../declared.js';
import { child, failureOf, readElements, type Taker } from '../elements.js';
import { outcomeOf, runFault, testResult } from '../record.js';

const OUTCOMES = { passed: ['Passed', 'Warning'], failed: ['Failed'], skipped: ['Skipped', 'Inconclusive'] };

const group: Taker = (element, inside) => {
  const { name = '', fullname = name, result, failed, site, type, runstate } = element.attributes;
  const { message = child(element, 'reason', 'message')?.text, detail } = failureOf(element);
  // Any other failure of a suite shows in its cases.
  const isOwn = site === 'TearDown' || (type === 'Assembly' && runstate === 'NotRunnable');
  if (result === 'Failed' && isOwn) inside.faults.push(runFault(fullname, { message, detail }));
  return withDeclared(inside, { name: fullname, counts: [failed], isFailed: result === 'Failed' && site !== 'Parent' });
};

export function read(path: string): ResultSet {
  return readElements(path, {
    'test-case'(element, _inside, parents) {
      const { name = '', classname, methodname = '', result, duration, time } = element.attributes;
      const fixture =
        classname ?? parents.findLast(({ attributes }) => attributes.type === 'TestFixture')?.attributes.name;
      const { message = child(element, 'reason', 'message')?.text, detail } = failureOf(element);
      const suite = [fixture ?? '', name.startsWith(methodname) ? '' : methodname].filter(Boolean);
      const status = outcomeOf(result, OUTCOMES);
      return { tests: [testResult({ name, suite, status, duration: duration ?? time, message, detail })] };
    },
    'test-suite': group,
    'test-run': group,
  });
}
