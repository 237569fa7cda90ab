/** What routines give back, and which ones a file holds. */
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import { walk } from '../../../model/traverse.js';
import { append } from '../../../model/group.js';
import { routineOf, type Scoped, walkScoped } from './scope.js';

export function returnedValues(scope: Scope): Scoped[] {
  const values: Scoped[] = [];
  for (const step of scope.steps) {
    walk(step, (code) => {
      const yielded = code.kind === 'operation' && code.operator === 'yield' ? code.operands[0] : undefined;
      const value = code.kind === 'exit' && code.how === 'return' ? code.value : yielded;
      if (value) values.push({ code: value, scope });
      return code.kind !== 'routine' && code.kind !== 'type';
    });
  }
  const last = routineOf(scope)?.returnsLast ? scope.steps.at(-1) : undefined;
  if (last && last.kind !== 'exit') values.push({ code: last, scope });
  return values;
}

const routineIndexes = new PerScope<Map<string, Scope[]>>();

export function routinesIn(file: CodeFile): Map<string, Scope[]> {
  const known = routineIndexes.get(file.scope);
  if (known) return known;
  const index = new Map<string, Scope[]>();
  walkScoped(file.scope.steps, file.scope, (code, scope) => {
    const routine = code.kind === 'labelled' || code.kind === 'binding' ? code.value : code;
    if (routine?.kind !== 'routine') return;
    const bound = code.kind === 'binding' ? code.names[0]?.name : routine.name;
    const name = code.kind === 'labelled' ? code.label : bound;
    if (name) append(index, name, scope.enter(routine));
  });
  routineIndexes.set(file.scope, index);
  return index;
}
