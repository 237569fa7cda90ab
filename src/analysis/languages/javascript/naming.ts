import type { Naming } from '../contract/names.js';
import { cypressCommand } from './cypress-commands.js';
import { injected } from './fixtures.js';
import { globalHelper } from './globals.js';
import { moduleFiles } from './modules.js';

export const naming: Naming = {
  implicitSelf: false,
  overloads: false,
  closedTypes: true,
  importWords: ['import', 'require'],
  declares: /\b(?:function\*?|class|const|let|var)\s+([\w$]+)/g,
  testKit:
    /(?:from\s*|require\()['"](?:vitest|@jest\/globals|node:test|bun:test|chai|@playwright\/test|ava|supertest|@testing-library\/[\w-]+)['"]|expect\((?<=^[ \t]*(?:await |return )?expect\().*\)\.(?:to|not\.|re)|cy\.(?<=^[ \t]*(?:await |return )?cy\.)\w+\(/m,
  forwards: /\bexport\s*(?:\*|\{[^}]*\}\s*from\b)|\bmodule\.exports\s*=\s*require\(/,
  moduleFiles,
  injected,
  ambient: globalHelper,
  ambientIsGlobal: true,
  extension: cypressCommand,
};
