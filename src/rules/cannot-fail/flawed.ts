import type { Span } from '../../model/code.js';
import type { Behaviour, Check, Flaw, TestCase, TestFile } from '../../model/tests.js';
import type { Subject } from '../rule.js';
import { quoted, subjectOf } from '../subjects.js';

interface Flawed<K extends Flaw['kind']> {
  check: Check;
  flaw: Flaw & { kind: K };
  behaviour: Behaviour;
  about: Subject;
  /** `test "adds"`. */
  label: string;
}

function causeOf(check: Check, flaw: Flaw): Span {
  if (flaw.kind === 'swallowed') return flaw.handler;
  return 'cause' in flaw ? flaw.cause : check;
}

function hasAFlaw({ behaviour }: TestCase): boolean {
  return behaviour?.checks.some(({ flaw }) => flaw) ?? false;
}

/** The checks with one kind of flaw. Of those that share a cause, only the first. */
export function* flawed<K extends Flaw['kind']>(file: TestFile, kind: K): Iterable<Flawed<K>> {
  for (const test of file.tests.filter(hasAFlaw)) {
    const { behaviour } = test;
    if (!behaviour) continue;
    const causes = new Set<number>();
    for (const check of behaviour.checks) {
      const { flaw } = check;
      if (flaw?.kind !== kind || causes.has(causeOf(check, flaw).start)) continue;
      causes.add(causeOf(check, flaw).start);
      yield {
        check,
        flaw: flaw as Flaw & { kind: K },
        behaviour,
        about: subjectOf(test),
        label: `test ${quoted(test.name)}`,
      };
    }
  }
}
