import type { FileFacts } from '../../model/code.js';
import { parseScript } from '../../syntax/oxc-parser.js';
import type { Language } from '../contract/language.js';
import { conventions } from './conventions.js';
import { DRIVERS, FRAMEWORKS } from './frameworks.js';
import { lowerStatements } from './lower/statements.js';
import { naming } from './naming.js';
import { vocabulary } from './vocabulary/index.js';

function lower(text: string, path: string): FileFacts {
  const { program, comments, errors } = parseScript(text, path);
  return { steps: lowerStatements(program.body), comments, syntaxErrors: errors };
}

export async function load(): Promise<Language> {
  return {
    lower,
    naming,
    conventions,
    vocabulary,
    frameworks: FRAMEWORKS,
    drivers: DRIVERS,
    inlineTests: /\bif \(import\.meta\.vitest\)/,
  };
}
