import type { Code, FileFacts } from '../../../model/code.js';
import { parseScript } from '../../../syntax/oxc-parser.js';
import { lowerExpression } from './expressions.js';
import type { Lowering } from './lowering.js';
import { lowerStatement } from './statements.js';

const lowering: Lowering = {
  expression: (node) => lowerExpression(lowering, node),
  all(nodes) {
    const lowered: Code[] = [];
    for (const node of nodes) if (node) lowered.push(lowerExpression(lowering, node));
    return lowered;
  },
  statements(nodes) {
    const steps: Code[] = [];
    for (const node of nodes) {
      const lowered = lowerStatement(lowering, node);
      if (Array.isArray(lowered)) for (const step of lowered) steps.push(step);
      else steps.push(lowered);
    }
    return steps;
  },
};

export function lower(text: string, path: string): FileFacts {
  const { program, comments, errors } = parseScript(text, path);
  return { steps: lowering.statements(program.body), comments, syntaxErrors: errors };
}
