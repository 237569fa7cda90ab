import type { FileFacts } from '../../../model/code.js';
import type { Parse } from '../../syntax/tree.js';
import type { ParseSnippet } from './context.js';
import { lowerExpression } from './expressions.js';
import { lowerModuleBody, lowerSteps } from './items.js';
import { withReadableTemplates } from './token-trees.js';

const RENAMED_ASSERTION = /\b(assert\w*) as (\w+)/g;

function namesIn(text: string, pattern: RegExp): Set<string> {
  return new Set(Array.from(text.matchAll(pattern), ([, name = '']) => name));
}

export function lowerFile(text: string, parse: Parse, parseSnippet: ParseSnippet): FileFacts {
  const { root, comments, errors } = parse(text);
  const steps = lowerModuleBody(root, {
    parse: parseSnippet,
    readable: withReadableTemplates(root),
    modules: [],
    moduleNames: namesIn(text, /mod (?<=^[ \t]*(?:pub\S* )?mod )(\w+)/gm),
    unitStructs: namesIn(text, /\bstruct (\w+);/g),
    renamed: new Map(Array.from(text.matchAll(RENAMED_ASSERTION), ([, name = '', alias = '']) => [alias, name])),
    inFunction: false,
    expression: lowerExpression,
    steps: lowerSteps,
  });
  return { steps, comments, syntaxErrors: errors };
}
