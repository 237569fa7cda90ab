import type { Framework } from '../languages/contract/conventions.js';
import type { Language } from '../languages/contract/language.js';
import type { CodeFile, Scope } from '../languages/contract/names.js';
import { PerScope } from '../languages/contract/per-scope.js';
import { type Code, type FileFacts, type Import, WILDCARD } from '../../model/code.js';
import type { Layout } from '../../model/layout.js';
import type { FileRole, LanguageId } from '../../model/project.js';
import { countUpTo } from '../../model/sorted.js';
import { walk } from '../../model/traverse.js';
import { CodeScope } from './names/scope.js';

export class ParsedFile implements CodeFile {
  readonly scope: Scope;

  readonly imports: Import[] = [];
  readonly hasWildcards: boolean;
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
      const next = countUpTo(words, start - 1);
      return next < words.length && words[next]! < end;
    };
    for (const step of facts.steps) walk(step, visit);
    this.hasWildcards = this.imports.some(({ local }) => local === WILDCARD);
    const shown = frameworksShown(this, frontEnd.frameworks);
    this.frameworks = [...new Set([...shown, ...(layout.projectOf(path)?.frameworks ?? [])])];
  }
}

function offsetsOf(word: string, text: string): number[] {
  const offsets = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) offsets.push(at);
  return offsets;
}

const importSpellings = new PerScope<string[]>();

function spellingsIn({ scope, imports }: CodeFile): string[] {
  let spellings = importSpellings.get(scope);
  if (!spellings) {
    spellings = importSpellings.set(scope, []);
    let previous: string | undefined;
    for (const { module, names } of imports) {
      if (module !== previous) spellings.push((previous = module));
      if (names.length > 0) spellings.push(`${module}.${names.join('.')}`);
    }
  }
  return spellings;
}

export function importsAny(file: CodeFile, pattern: RegExp): boolean {
  return spellingsIn(file).some((spelling) => pattern.test(spelling));
}

const anyFramework = new WeakMap<readonly Framework[], RegExp>();

function frameworksShown(file: CodeFile, frameworks: readonly Framework[]): string[] {
  let any = anyFramework.get(frameworks);
  if (!any) {
    const sources = frameworks.flatMap(({ imports }) => imports?.source ?? []);
    anyFramework.set(frameworks, (any = new RegExp(sources.join('|'))));
  }
  const matching = spellingsIn(file).filter((spelling) => any.test(spelling));
  if (matching.length === 0) return matching;
  return frameworks.filter(({ imports }) => matching.some((spelling) => imports?.test(spelling))).map(({ id }) => id);
}
