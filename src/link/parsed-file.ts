import type { Language } from '../languages/contract/language.js';
import type { CodeFile, Scope } from '../languages/contract/names.js';
import { PerScope } from '../languages/contract/per-scope.js';
import type { Code, FileFacts, Import } from '../model/code.js';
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

    const words = frontEnd.naming.importWords?.flatMap((word) => offsetsOf(word, text)).toSorted((a, b) => a - b);
    const visit = (code: Code): boolean => {
      const { kind, start, end } = code;
      if (kind === 'import') this.imports.push(code);
      if (!words || (kind !== 'chain' && kind !== 'routine' && kind !== 'type')) return true;
      return firstFrom(start, words) < end;
    };
    for (const step of facts.steps) walk(step, visit);
    const shown = frontEnd.frameworks.filter(({ imports }) => imports && importsAny(this, imports)).map(({ id }) => id);
    this.frameworks = [...new Set([...shown, ...(layout.projectOf(path)?.frameworks ?? [])])];
  }
}

function offsetsOf(word: string, text: string): number[] {
  const offsets = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) offsets.push(at);
  return offsets;
}

/** The first of the ascending offsets that is not before `start`. */
function firstFrom(start: number, offsets: readonly number[]): number {
  let low = 0;
  for (let high = offsets.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (offsets[middle]! < start) low = middle + 1;
    else high = middle;
  }
  return low < offsets.length ? offsets[low]! : Infinity;
}

const importSpellings = new PerScope<string[]>();

export function importsAny(file: CodeFile, pattern: RegExp): boolean {
  let spellings = importSpellings.get(file.scope);
  if (!spellings) {
    const all = new Set<string>();
    for (const { module, names } of file.imports)
      all.add(module).add(names.length > 0 ? `${module}.${names.join('.')}` : module);
    spellings = importSpellings.set(file.scope, [...all]);
  }
  return spellings.some((spelling) => pattern.test(spelling));
}
