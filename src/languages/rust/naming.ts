import type { Code } from '../../model/code.js';
import type { Naming, Resolver, Scope, Target } from '../contract/names.js';
import { fileOfModule, isTestOnly } from './module-files.js';

const STANDARD_MACRO =
  /^(?:e?print(?:ln)?|dbg|(?:debug_)?assert(?:_eq|_ne)?|panic|todo|unimplemented|vec|format|write(?:ln)?|matches)!$/;

const MACRO_RULES = /macro_rules! (\w+)/g;

/** The routines of this name in the scope, its inline modules and its macros' templates. */
function routinesNamed(name: string, scope: Scope, steps: readonly Code[] = scope.steps): Scope[] {
  return steps.flatMap((step): Scope[] => {
    if (step.kind === 'block') return routinesNamed(name, scope, step.arms.flat());
    if (step.kind !== 'routine' && step.kind !== 'type') return [];
    if (step.kind === 'routine' && step.name === name) return [scope.enter(step)];
    const isOpen = step.modifiers.includes('module') || step.modifiers.includes('macro');
    return isOpen ? routinesNamed(name, scope.enter(step)) : [];
  });
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/** `#[macro_use]` and `#[macro_export]` carry a macro far, so the nearest file that defines it is taken. */
function macroNamed(name: string, { file }: Scope, { repository }: Resolver): Scope[] {
  if (STANDARD_MACRO.test(name)) return [];
  const { layout } = repository;
  const paths = repository
    .filesDeclaring(name.slice(0, -1), file)
    .toSorted((a, b) => sharedLength(b, file.path) - sharedLength(a, file.path));
  for (const path of paths) {
    const isVisible =
      layout.projectOf(path) === layout.projectOf(file.path) || repository.matches(path, /macro_export/);
    const defines = isVisible && repository.captures(path, MACRO_RULES).some(([defined]) => `${defined}!` === name);
    const home = defines ? repository.file(path) : undefined;
    const found = home ? routinesNamed(name, home.scope) : [];
    if (found.length > 0) return found;
  }
  return [];
}

function ambient(name: string, scope: Scope, resolver: Resolver): Target | undefined {
  const { file } = scope;
  const root = fileOfModule(name, file.path, resolver.repository);
  if (root) return { kind: 'module', files: [root], module: name, from: file };
  const scopes = name.endsWith('!')
    ? macroNamed(name, scope, resolver)
    : routinesNamed(name, file.scope).filter(isInTemplate);
  return scopes.length > 0 ? { kind: 'routine', scopes } : undefined;
}

/** A macro that wraps tests may declare helpers for them. */
function isInTemplate({ parent }: Scope): boolean {
  return parent !== undefined && (parent.owner?.modifiers.includes('macro') || isInTemplate(parent));
}

export const naming: Naming = {
  implicitSelf: false,
  overloads: false,
  extensionTraits: true,
  implicitMethods: ['drop', 'poll'],
  // A test is left out: it is often named after the production method that it calls.
  declares: /\b(?:fn(?<!test\]\s+(?:async )?fn)|macro_rules!|struct|enum|trait)\s+(\w+)/g,
  testKit: /^\s*(?:pub )?use (?:pretty_assertions|similar_asserts|insta|assert_cmd|expect_test|snapbox|googletest)\b/m,
  forwards: /#!?\[cfg\([^\]]*\btest\b|#\[(?:\w+::)?test\b/,
  moduleFiles(module, _name, from, repository): string[] {
    const file = fileOfModule(module, from.path, repository);
    return file ? [file] : [];
  },
  submodule: (module, name): string => `${module}::${name}`,
  ambient,
  isTestOnly,
};
