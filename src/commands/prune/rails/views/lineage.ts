/** What a controller's ancestry decides: its layouts, and the folders in which its partials are sought. */
import { underscore } from '../../ruby/inflection.js';
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import type { Code, TypeDefinition } from '../../../../model/code.js';
import { entry, walk } from '../../../../model/traverse.js';
import { methodsOf } from '../../ruby/declarations.js';
import type { Project } from './project.js';

export interface Ancestor {
  /** `admin/vendors`. */
  name: string;
  file?: CodeFile;
  type?: TypeDefinition;
}

function classIn(file: CodeFile | undefined): TypeDefinition | undefined {
  const found: TypeDefinition[] = [];
  for (const step of file?.facts.steps ?? []) {
    walk(step, (code) => {
      if (code.kind === 'type' && code.name.endsWith('Controller')) found.push(code);
    });
  }
  return found[0];
}

/** The controller, then its base classes. */
export function lineageOf(controller: string, sources: Sources, folder: string): Ancestor[] {
  const pathOf = (name: string): string => `${folder}app/controllers/${name}_controller.rb`;
  const lineage: Ancestor[] = [];
  const isNew = (name: string): boolean => lineage.every((known) => known.name !== name);
  for (let name: string | undefined = controller; name !== undefined;) {
    const file = sources.layout.has(pathOf(name)) ? sources.file(pathOf(name)) : undefined;
    const type = classIn(file);
    lineage.push({ name, file, type });
    const base = underscore(type?.bases[0]?.links[0]?.name ?? '').replace(/_controller$/, '');
    const modules: string[] = name.split('/').slice(0, -1);
    const candidates = [
      ...modules.map((_, index) => [...modules.slice(0, modules.length - index), base].join('/')),
      base,
    ];
    name = candidates.find((one) => isNew(one) && sources.layout.has(pathOf(one)));
    if (name === undefined && base.startsWith('devise/')) lineage.push({ name: base });
  }
  return isNew('application') && controller !== 'application'
    ? [...lineage, ...lineageOf('application', sources, folder)]
    : lineage;
}

/** The controller's own `_path` and `_url` methods, which `helper_method` lends to its views. */
export function urlHelpersOf(lineage: readonly Ancestor[]): Project['helpers'] {
  const helpers: Project['helpers'] = new Map();
  for (const { file, type } of lineage.toReversed()) {
    for (const routine of type ? methodsOf(type) : []) {
      if (file && routine.name && /_(?:path|url)$/.test(routine.name)) helpers.set(routine.name, { routine, file });
    }
  }
  return helpers;
}

function stringsIn(code: Code | undefined): string[] {
  const strings: string[] = [];
  if (code) {
    walk(code, (part) => {
      if (part.kind === 'literal' && typeof part.value === 'string') strings.push(part.value);
    });
  }
  return strings;
}

/** The argument of the `layout` call that holds for the action. */
function declaredLayout({ type }: Ancestor, action: string): Code | undefined {
  const links = (type?.steps ?? []).flatMap((step) => (step.kind === 'chain' ? step.links.slice(0, 1) : []));
  const args = links.findLast(({ name }) => name === 'layout')?.args;
  const only = entry(args, 'only');
  const applies = (!only || stringsIn(only).includes(action)) && !stringsIn(entry(args, 'except')).includes(action);
  return applies ? args?.[0] : undefined;
}

/** The template of a Wicked wizard's first step. */
export function firstStepOf([own]: Ancestor[]): string[] {
  const links = (own?.type?.steps ?? []).flatMap((step) => (step.kind === 'chain' ? step.links.slice(0, 1) : []));
  return stringsIn(links.find(({ name }) => name === 'steps')?.args?.[0])
    .slice(0, 1)
    .map((step) => `${own!.name}/${step}`);
}

/** The paths of the layouts that an action may be rendered in. A method that chooses one gives all that it names. */
export function layoutsOf(lineage: Ancestor[], action: string, find: (name: string) => string | undefined): string[] {
  const existing = (names: string[]): string[] =>
    names.flatMap((name) => find(`layouts/${name.replace(/^layouts\//, '')}`) ?? []);
  for (const ancestor of lineage) {
    const declared = declaredLayout(ancestor, action);
    if (declared?.kind === 'literal' && declared.value === false) return [];
    const isMethod = declared?.kind === 'literal' && ancestor.file?.text[declared.start] === ':';
    const steps = isMethod ? lineage.flatMap(({ type }) => type?.steps ?? []) : [];
    const method = steps.find((step) => step.kind === 'routine' && stringsIn(declared).includes(step.name ?? ''));
    const found = existing(declared ? stringsIn(method ?? declared) : [ancestor.name]);
    // A layout for frames and scripts is not the one that a visit gets.
    const whole = found.filter((path) => !/(?:frame|xhr|ajax|modal)[^/]*$/.test(path));
    if (found.length > 0) return [...new Set(whole.length > 0 ? whole : found)];
  }
  return existing(['application']);
}
