import type { Code } from '../../../model/code.js';
import { type Kept, remembered } from '../contract/memo.js';
import type { CodeFile, Naming, Resolver, Scope, Target } from '../contract/names.js';
import { nearestFirst } from '../contract/nearness.js';
import { PerScope } from '../contract/per-scope.js';
import { fileOfModule, isTestOnly } from './module-files.js';
import { mayReach, mayShare, TEST_KIT } from './sharing.js';

const STANDARD_MACRO =
  /^(?:e?print(?:ln)?|dbg|(?:debug_)?assert(?:_eq|_ne)?|panic|todo|unimplemented|vec|format|write(?:ln)?|matches)!$/;

const MACRO_RULES = /macro_rules! (\w+)/g;

function addRoutines(scope: Scope, steps: readonly Code[], byName: Map<string, Scope[]>): void {
  for (const step of steps) {
    if (step.kind === 'block') addRoutines(scope, step.arms.flat(), byName);
    if (step.kind !== 'routine' && step.kind !== 'type') continue;
    const isMacro = step.modifiers.includes('macro');
    if (step.kind === 'routine' && step.name && (isMacro || isTemplate(scope))) {
      byName.set(step.name, [...(byName.get(step.name) ?? []), scope.enter(step)]);
    }
    if (isMacro || step.modifiers.includes('module')) addRoutines(scope.enter(step), scope.enter(step).steps, byName);
  }
}

/** A macro that wraps tests may declare helpers for them. */
function isTemplate({ owner, parent }: Scope): boolean {
  return owner?.modifiers.includes('macro') || (parent !== undefined && isTemplate(parent));
}

const routines = new PerScope<Map<string, Scope[]>>();

/** The macros of this name in the file and its inline modules, or the functions in their templates. */
function routinesNamed(name: string, file: CodeFile): Scope[] {
  let byName = routines.get(file.scope);
  if (!byName) {
    routines.set(file.scope, (byName = new Map()));
    addRoutines(file.scope, file.scope.steps, byName);
  }
  return byName.get(name) ?? [];
}

/** `#[macro_use]` and `#[macro_export]` carry a macro far, so the nearest file that defines it is taken. */
function macroNamed(name: string, { file }: Scope, { repository }: Resolver): Scope[] {
  if (STANDARD_MACRO.test(name)) return [];
  const { layout } = repository;
  for (const path of nearestFirst(repository.filesDeclaring(name.slice(0, -1), file), file.path)) {
    const isVisible =
      layout.projectOf(path) === layout.projectOf(file.path) || repository.matches(path, /macro_export/);
    const defines = isVisible && repository.captures(path, MACRO_RULES).some(([defined]) => `${defined}!` === name);
    const home = defines ? repository.file(path) : undefined;
    const found = home ? routinesNamed(name, home) : [];
    if (found.length > 0) return found;
  }
  return [];
}

const macros = new PerScope<Map<string, Kept<Scope[]>>>();

function ambient(name: string, scope: Scope, resolver: Resolver): Target | undefined {
  const { file } = scope;
  const root = fileOfModule(name, file.path, resolver.repository);
  if (root) return { kind: 'module', files: [root], module: name, from: file };
  const scopes = name.endsWith('!')
    ? remembered(macros.get(file.scope) ?? macros.set(file.scope, new Map()), name, () =>
        macroNamed(name, scope, resolver),
      )
    : routinesNamed(name, file);
  return scopes.length > 0 ? { kind: 'routine', scopes } : undefined;
}

export const naming: Naming = {
  implicitSelf: false,
  overloads: false,
  importWords: ['use', 'mod', 'extern'],
  extensionTraits: true,
  implicitMethods: ['drop', 'poll'],
  // A test is left out: it is often named after the production method that it calls.
  declares: /\b(?:fn(?<!test\]\s+(?:async )?fn)|macro_rules!|struct|enum|trait)\s+(\w+)/g,
  testKit: TEST_KIT,
  mayShare,
  mayReach,
  forwards: /#!?\[cfg\([^\]]*\btest\b|#\[(?:\w+::)?test\b/,
  moduleFiles(module, _name, from, repository): string[] {
    const file = fileOfModule(module, from.path, repository);
    return file ? [file] : [];
  },
  submodule: (module, name): string => `${module}::${name}`,
  ambient,
  isTestOnly,
};
