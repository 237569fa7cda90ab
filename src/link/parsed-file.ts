import type { Language } from '../languages/contract/language.js';
import type { CodeFile, Scope } from '../languages/contract/names.js';
import type { FileFacts, Import } from '../model/code.js';
import type { Layout } from '../model/layout.js';
import type { FileRole, LanguageId } from '../model/project.js';
import { walk } from '../model/traverse.js';
import { CodeScope } from './names/scope.js';

export class ParsedFile implements CodeFile {
  readonly scope: Scope;

  readonly imports: Import[] = [];
  readonly frameworks: string[];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly language: LanguageId,
    readonly role: FileRole,
    readonly facts: FileFacts,
    frontEnd: Language,
    layout: Layout,
  ) {
    this.scope = new CodeScope(this, undefined, undefined, facts.steps);

    for (const step of facts.steps) {
      walk(step, (code) => {
        if (code.kind === 'import') this.imports.push(code);
      });
    }
    const shown = frontEnd.frameworks.filter(({ imports }) => imports && importsAny(this, imports)).map(({ id }) => id);
    this.frameworks = [...new Set([...shown, ...(layout.projectOf(path)?.frameworks ?? [])])];
  }
}

export function importsAny(file: CodeFile, pattern: RegExp): boolean {
  return file.imports.some(({ module, names }) => pattern.test(module) || pattern.test([module, ...names].join('.')));
}
