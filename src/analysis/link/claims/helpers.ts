/** The functions of a file that are no tests, each read as if it were one. */
import type { CodeFile } from '../../languages/contract/names.js';
import type { Content } from '../../../model/claims.js';
import { type Span, spanOf } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { marksIn } from '../behaviour/body-marks.js';
import { traceOf } from '../behaviour/trace.js';
import type { Linker } from '../linker.js';
import { isTestCode, walkScoped } from '../names/scope.js';
import { holds } from './around.js';
import { contentOf } from './index.js';

export interface Helper extends Span {
  name: string;
  nameStart: number;
  /** Worked out when asked for. */
  read(): { marks: Mark[]; content: Content };
}

export function helpersIn(linker: Linker, file: CodeFile, tests: readonly Span[]): Helper[] {
  const helpers: Helper[] = [];
  walkScoped(file.scope.steps, file.scope, (code, outer) => {
    if (code.kind !== 'routine' || !code.name || !code.steps || (outer.owner?.name && outer.owner.kind === 'routine'))
      return;
    const scope = outer.enter(code);
    if (!isTestCode(scope) || tests.some((test) => holds(test, code) || holds(code, test))) return;
    helpers.push({
      ...spanOf(code),
      name: code.name,
      nameStart: code.nameStart,
      read: () => ({
        marks: marksIn(linker, traceOf(linker, scope)),
        content: contentOf(linker, { scope, hooks: [], marks: [] }),
      }),
    });
  });
  return helpers;
}
